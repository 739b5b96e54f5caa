// `<footwork-sandbox link="#v=1&...">`: the sandbox in a shadow root, with the API of `window.footwork`.

import { render } from "preact";
import type { Footwork } from "../package/footwork-sandbox.d.ts";
import { createApi } from "./core/api.ts";
import type { Session } from "./core/session.ts";
import { Shell } from "./core/shell.ts";
import { start } from "./core/start.tsx";
import { App } from "./ui/App.tsx";
import { followElement } from "./workspace/embedded.ts";

const TAG = "footwork-sandbox";

/** The host keeps its size while the rest of the styles load. */
const HOST_STYLE = ":host { display: block; height: 640px } :host([hidden]) { display: none }";

function sheet(text: string): CSSStyleSheet {
  const styles = new CSSStyleSheet();
  styles.replaceSync(text);
  return styles;
}

export class FootworkSandbox extends HTMLElement {
  static readonly observedAttributes = ["link"];

  readonly #root = Object.assign(document.createElement("div"), { className: "footwork", tabIndex: -1 });
  #parts: { session: Session; shell: Shell } | undefined;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet(HOST_STYLE)];
    shadow.append(this.#root);
    const show = async (session: Session): Promise<void> => {
      const styles = await import("./index.css?inline");
      shadow.adoptedStyleSheets.push(sheet(styles.default));
      const shell = new Shell(this.#root, true);
      session.tell = (notice) => shell.update({ notice });
      const link = this.getAttribute("link");
      await followElement(session, this);
      this.#parts = { session, shell };
      if (this.getAttribute("link") !== link) this.attributeChangedCallback();
      this.connectedCallback();
    };
    this.#offer(start(this.#root, show, (retry) => this.#offer(retry)));
  }

  /** Takes on the API of one try at starting. */
  #offer(starting: Promise<Session>): void {
    const { link, ...rest }: Footwork = createApi(starting);
    // A framework sets `link` as a property if there is one, which would replace the method.
    const set = (text: string): void => this.setAttribute("link", text);
    Object.assign(Object.defineProperty(this, "link", { get: () => link, set, configurable: true }), rest);
    // The element says why it could not start. `ready` still rejects for whoever waits on it.
    rest.ready.catch(console.error);
  }

  /** Focuses the picture, so that the keys move the character. */
  override focus(options?: FocusOptions): void {
    (this.#root.querySelector<HTMLElement>(".viewer canvas:not([hidden])") ?? this.#root).focus(options);
  }

  attributeChangedCallback(): void {
    const session = this.#parts?.session;
    session?.study.courses.whenWhole(() => session.attempt(() => session.visit(this.getAttribute("link") ?? "")));
  }

  connectedCallback(): void {
    if (this.#parts && this.isConnected) render(<App {...this.#parts} />, this.#root);
  }

  /** Gives back the WebGL context and the listeners. The run is kept, in case the element is only being moved. */
  disconnectedCallback(): void {
    if (this.#parts) render(null, this.#root);
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, FootworkSandbox);
