import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";

/** A tab's content stays in the document while hidden. One given as a function is rendered only while shown. */
type Content = ComponentChildren | (() => ComponentChildren);

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** The right-hand panel, with a tab for each title. */
export function Panel({ tabs }: { tabs: Record<string, Content> }): JSX.Element {
  const titles = Object.keys(tabs);
  const [shown, setShown] = useState(0);
  const id = useId();
  const move = (event: KeyboardEvent & { currentTarget: HTMLElement }): void => {
    const step = ARROWS[event.code];
    if (!step) return;
    const next = (shown + step + titles.length) % titles.length;
    setShown(next);
    event.currentTarget.querySelectorAll("button")[next]?.focus();
    event.stopPropagation();
  };
  return (
    <aside class="panel" aria-label="Panel">
      <div role="tablist" aria-label="Panel" onKeyDown={move}>
        {titles.map((title, index) => (
          <button
            key={title}
            type="button"
            role="tab"
            aria-selected={index === shown}
            aria-controls={`${id}.${index}`}
            tabIndex={index === shown ? 0 : -1}
            onClick={() => setShown(index)}
          >
            {title}
          </button>
        ))}
      </div>
      {Object.values(tabs).map((content, index) => (
        <div
          key={titles[index]}
          id={`${id}.${index}`}
          role="tabpanel"
          aria-label={titles[index]}
          hidden={index !== shown}
        >
          {typeof content === "function" ? index === shown && content() : content}
        </div>
      ))}
    </aside>
  );
}
