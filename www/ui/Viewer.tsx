import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../core/session.ts";
import { Stage } from "../core/stage.ts";
import type { Controls } from "../input/controls.ts";
import { listenToPointer } from "../input/pointer.ts";
import type { Theme } from "../pkg/footwork.js";
import { Chips, DriverHint, OverlayToggles } from "./Hud.tsx";
import { Crash, NoPicture, Problems } from "./Notices.tsx";

interface Props {
  session: Session;
  controls: Controls;
  theme: Theme;
}

export function Viewer({ session, controls, theme }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useRef<Stage>(null);
  const [trouble, setTrouble] = useState<string>();

  useLayoutEffect(() => {
    if (stage.current) stage.current.setTheme(theme);
    else if (canvas.current) {
      stage.current = new Stage(session, canvas.current, theme, setTrouble);
      listenToPointer(canvas.current, controls, () => stage.current?.wake());
    }
  }, [session, controls, theme]);

  return (
    <section class="viewer" aria-label="Viewer">
      <canvas
        ref={canvas}
        hidden={Boolean(session.crash ?? trouble)}
        role="img"
        aria-label="The character. Drag to orbit; click the body to shove it."
      />
      {!session.crash && (
        <div class="hud">
          <Chips session={session} />
          {!trouble && <OverlayToggles session={session} />}
          <DriverHint session={session} />
        </div>
      )}
      <div class="notices">
        <Problems session={session} />
        {session.crash ? <Crash session={session} /> : trouble && <NoPicture session={session} reason={trouble} />}
      </div>
    </section>
  );
}
