import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import { colourOf } from "../core/theme.ts";
import { later } from "../ui/later.tsx";
import { Parameter } from "../ui/Parameters.tsx";

const useMarkdown = later(() => import("./markdown.ts"));

/** Until the Markdown reader has arrived, the text stands as it was written. */
export function Prose({ text }: { text: string }): JSX.Element {
  const markdown = useMarkdown();
  if (!markdown || markdown === "missing") return <p class="prose">{text}</p>;
  return <div class="prose" dangerouslySetInnerHTML={{ __html: markdown.toHtml(text) }} />;
}

/** Second handles on the panel's parameters. */
export function Sliders({ session, ids }: { session: Session; ids: string[] }): JSX.Element {
  const specs = ids.flatMap((id) => session.catalogue.parameters.find((spec) => spec.id === id) ?? []);
  return (
    <div class="lesson-sliders">
      {specs.map((spec) => (
        <div key={spec.id} style={{ "--colour": `var(${colourOf(spec.id)})` }}>
          <Parameter session={session} spec={spec} nameless />
        </div>
      ))}
    </div>
  );
}
