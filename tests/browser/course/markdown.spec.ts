import { expect, test } from "@playwright/test";
import { toHtml } from "../../../www/course/markdown.ts";

test("HTML and script links in a lesson stay text", () => {
  const html = toHtml(
    "<script>a()</script>\n\nA <img src=x onerror=b()> [c](javascript:c()) [d]( JaVa&#x53;cript:d() ) " +
      "<javascript:e()> ![f](data:text/html,f) [g](<java\tscript:g()>) [fine](https://example.com/a:b) [here](#v=1)",
  );
  expect(html).toContain("&lt;script&gt;a()");
  expect(html).toContain("[c](javascript:c())");
  const tags = [...html.matchAll(/<([^>]*)>/g)].map((tag) => tag[1]);
  expect(tags).toEqual(["p", "/p", "p", 'a href="https://example.com/a:b"', "/a", 'a href="#v=1"', "/a", "/p"]);
});
