import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

/** A tab's content stays in the document while hidden. One given as a function is rendered only while shown. */
type Content = ComponentChildren | (() => ComponentChildren);

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props {
  tabs: Record<string, Content>;
  open: string;
  onOpen: (title: string) => void;
}

/** The right-hand panel, with a tab for each title. */
export function Panel({ tabs, open, onOpen }: Props): JSX.Element {
  const titles = Object.keys(tabs);
  const shown = titles.indexOf(open);
  const id = useId();
  const move = (event: KeyboardEvent & { currentTarget: HTMLElement }): void => {
    const step = ARROWS[event.code];
    if (!step) return;
    const next = (shown + step + titles.length) % titles.length;
    onOpen(titles[next] ?? open);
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
            onClick={() => onOpen(title)}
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
