import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import { colourOf } from "../core/theme.ts";
import { Parameter } from "../ui/Parameters.tsx";

/** Takes only HTML that the core made from Markdown, in which a teacher's own HTML and script links are text. */
export function Prose({ html }: { html: string }): JSX.Element {
  return <div class="prose" dangerouslySetInnerHTML={{ __html: html }} />;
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
