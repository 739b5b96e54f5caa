import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import { type Controls, DROP, KNOCK_DOWN, SHOVE } from "../input/controls.ts";
import type { Theme } from "../pkg/footwork.js";
import { useReadings } from "../ui/hooks.ts";
import { IconButton } from "../ui/Icon.tsx";
import { fixed } from "../ui/text.ts";
import { Timeline } from "./Timeline.tsx";

const SPEEDS = [1, 0.5, 0.25, 0.1];

interface Props {
  session: Session;
  controls: Controls;
  theme: Theme;
}

export function Transport({ session, controls, theme }: Props): JSX.Element {
  return (
    <section class="transport" aria-label="Playback" inert={Boolean(session.crash)}>
      <div class="group">
        <IconButton icon="reset" label="Restart" onClick={() => session.restart()} />
        <IconButton icon="back" label="Step back" shortcut="comma" onClick={() => session.step(-1)} />
        {session.playing ? (
          <IconButton icon="pause" label="Pause" shortcut="P" onClick={() => session.pause()} />
        ) : (
          <IconButton icon="play" label="Play" shortcut="P" onClick={() => session.play()} />
        )}
        <IconButton icon="forward" label="Step forward" shortcut="full stop" onClick={() => session.step(1)} />
        <IconButton
          icon="loop"
          label="Loop a range"
          shortcut="O"
          pressed={Boolean(session.status.looped)}
          onClick={() => session.rewind.toggleLoop()}
        />
        <select
          aria-label="Playback speed"
          title="Slow motion"
          value={session.speed}
          onChange={(event) => session.setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((speed) => (
            <option key={speed} value={speed}>
              {speed}×
            </option>
          ))}
        </select>
        <Clock session={session} />
      </div>
      <div class="group actions" inert={Boolean(session.status.creature)}>
        <button type="button" title={`${SHOVE} N·s to the chest`} onClick={() => controls.shove(SHOVE)}>
          Shove
        </button>
        <button type="button" title={`${KNOCK_DOWN} N·s to the chest`} onClick={() => controls.shove(KNOCK_DOWN)}>
          Knock down
        </button>
        <button type="button" title={`Lift by ${DROP} m and let go`} onClick={() => controls.drop()}>
          Drop
        </button>
      </div>
      <Timeline session={session} theme={theme} />
    </section>
  );
}

function Clock({ session }: { session: Session }): JSX.Element {
  useReadings(session);
  return (
    <span class="clock">
      <b>{fixed(session.status.time, 2)} s</b> tick {session.status.tick}
    </span>
  );
}
