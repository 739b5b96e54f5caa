import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Session } from "../core/session.ts";
import { applyTheme, systemDark } from "../core/theme.ts";
import { Controls } from "../input/controls.ts";
import { listenToKeys } from "../input/keyboard.ts";
import { Plots } from "../plots/Plots.tsx";
import { Why } from "../why/Why.tsx";
import { Header } from "./Header.tsx";
import { Help } from "./Help.tsx";
import { useTopic } from "./hooks.ts";
import { Panel } from "./Panel.tsx";
import { Parameters } from "./Parameters.tsx";
import { Share } from "./Share.tsx";
import { Transport } from "./Transport.tsx";
import { Viewer } from "./Viewer.tsx";

interface Props {
  session: Session;
  /** The element of class `footwork` that it is rendered into, in the page or in a shadow root. */
  root: HTMLElement;
}

export function App({ session, root }: Props): JSX.Element {
  useTopic(session, "change");
  const [theme, setTheme] = useState(() => applyTheme(root));
  const [dialog, setDialog] = useState<"help" | "share">();
  const controls = useMemo(() => new Controls(session), [session]);
  const close = (): void => setDialog(undefined);

  useLayoutEffect(() => {
    listenToKeys(session, controls, () => setDialog("help"));
    systemDark.addEventListener("change", () => setTheme(applyTheme(root)));
  }, [session, controls, root]);

  return (
    <div class="app">
      <Header session={session} theme={theme} onTheme={(next) => setTheme(applyTheme(root, next))} onOpen={setDialog} />
      {/* The lesson column goes here: an element of class `lesson-column`, which sets its own width. */}
      <main class="main">
        <Viewer session={session} controls={controls} theme={theme} />
        <Transport session={session} controls={controls} />
        <Plots session={session} theme={theme} />
      </main>
      <Panel tabs={{ Sliders: <Parameters session={session} />, Why: () => <Why session={session} theme={theme} /> }} />
      {dialog === "help" && <Help onClose={close} />}
      {dialog === "share" && <Share session={session} onClose={close} />}
    </div>
  );
}
