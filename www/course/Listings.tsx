// Our own functions, as they stand in the source.

import type { JSX } from "preact";
import type { Excerpt } from "../pkg/footwork.js";
import { later } from "../ui/later.tsx";
import { fetchExcerpts } from "./excerpts.ts";

const useFunctions = later(fetchExcerpts);

export function Listings({ names }: { names: string[] }): JSX.Element {
  const functions = useFunctions();
  const listing = (name: string, index: number): JSX.Element => {
    if (!functions) return <p key={index}>Loading {name}…</p>;
    if (functions === "missing") return <p key={index}>{name} could not be downloaded.</p>;
    const excerpt = functions.find((found) => found.name === name);
    if (!excerpt) return <p key={index}>{name} is not in this release of Footwork, so its listing is left out.</p>;
    return <Code key={index} excerpt={excerpt} />;
  };
  return <>{names.map(listing)}</>;
}

function Code({ excerpt }: { excerpt: Excerpt }): JSX.Element {
  return (
    <figure class="code">
      <figcaption>
        <b>{excerpt.name}</b> {excerpt.file}:{excerpt.line}
      </figcaption>
      <pre>
        {excerpt.source.split("\n").map((line, index) => (
          <code
            key={index}
            class={line.trim().startsWith("//") ? "comment" : undefined}
            style={{ "--indent": line.search(/\S|$/) }}
          >
            {`${line}\n`}
          </code>
        ))}
      </pre>
    </figure>
  );
}
