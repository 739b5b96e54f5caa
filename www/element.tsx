// `<footwork-sandbox link="#v=1&...">`: the sandbox in a shadow root, with the API of `window.footwork`.

import { render } from "preact";
import type { Footwork } from "../package/footwork-sandbox.d.ts";
import { createApi } from "./core/api.ts";
import type { Session } from "./core/session.ts";
import { Shell } from "./core/shell.ts";
import { start } from "./core/start.tsx";
import { App } from "./ui/App.tsx";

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
    const starting = start(this.#root, async (session) => {
      const styles = await import("./styles/index.css?inline");
      shadow.adoptedStyleSheets.push(sheet(styles.default));
      this.#parts = { session, shell: new Shell(this.#root, true) };
      this.attributeChangedCallback();
      this.connectedCallback();
    });
    const api: Footwork = createApi(starting);
    // A framework sets `link` as a property if there is one, which would replace the method.
    Object.defineProperty(this, "link", { get: () => api.link, set: (text) => this.setAttribute("link", text) });
    const { link: _, ...rest } = api;
    Object.assign(this, rest);
  }

  /** Focuses the picture, so that the keys move the character. */
  override focus(options?: FocusOptions): void {
    (this.#root.querySelector<HTMLElement>(".viewer canvas:not([hidden])") ?? this.#root).focus(options);
  }

  attributeChangedCallback(): void {
    const session = this.#parts?.session;
    session?.attempt(() => session.visit(this.getAttribute("link") ?? ""));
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
