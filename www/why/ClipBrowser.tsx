// Plays one clip on its own, with any additive over it.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../core/session.ts";
import { type Anatomy, ClipPainter, type Theme } from "../pkg/footwork.js";
import { Dialog } from "../ui/Dialog.tsx";
import { IconButton } from "../ui/Icon.tsx";
import { fixed } from "../ui/text.ts";

interface Props extends Pick<Anatomy, "clips" | "additives"> {
  theme: Theme;
  onClose: () => void;
}

export function ClipBrowser({ clips, additives, theme, onClose }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [painter, trouble] = usePainter(canvas);
  const [choice, setChoice] = useState({ clip: "run_cycle", additive: "", weight: 1, yaw: 110 });
  const [playing, setPlaying] = useState(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  const [time, setTime] = useClock(playing);
  const choose = (change: Partial<typeof choice>): void => setChoice({ ...choice, ...change });
  const seconds = clips.find(([name]) => name === choice.clip)?.[1] ?? 1;

  useLayoutEffect(() => {
    if (!canvas.current || !painter) return;
    const scaled = (size: number): number => Math.max(1, Math.ceil(size * Math.min(devicePixelRatio, 2)));
    const [width, height] = [scaled(canvas.current.clientWidth), scaled(canvas.current.clientHeight)];
    if (canvas.current.width !== width || canvas.current.height !== height) {
      Object.assign(canvas.current, { width, height });
    }
    painter.draw({ ...choice, time, width, height, theme });
  }, [painter, choice, time, theme]);

  const scrub = (to: number): void => {
    setPlaying(false);
    setTime(to);
  };
  return (
    <Dialog title="Clips" onClose={onClose}>
      <div class="clip-browser">
        <canvas ref={canvas} role="img" aria-label={`The clip ${choice.clip}`} hidden={Boolean(trouble)} />
        {trouble && <p role="alert">{trouble}</p>}
        <label>
          Clip
          <select value={choice.clip} onChange={(event) => choose({ clip: event.currentTarget.value })}>
            {clips.map(([name]) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <label>
          Additive
          <select value={choice.additive} onChange={(event) => choose({ additive: event.currentTarget.value })}>
            <option value="">none</option>
            {additives.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <Range label="Weight" unit="" max={2} value={choice.weight} onInput={(weight) => choose({ weight })} />
        <Range label="Camera" unit="°" max={360} value={choice.yaw} onInput={(yaw) => choose({ yaw })} />
        <Range label="Time" unit=" s" max={seconds} value={time % seconds} onInput={scrub} />
        <IconButton
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause the clip" : "Play the clip"}
          onClick={() => setPlaying(!playing)}
        />
        <p>There is no foot lock here, so an additive may push the feet through the ground.</p>
      </div>
    </Dialog>
  );
}

/** A painter for the canvas while it is mounted, or why there is none. */
function usePainter(canvas: { current: HTMLCanvasElement | null }): [ClipPainter | undefined, string | undefined] {
  const [state, setState] = useState<[ClipPainter | undefined, string | undefined]>([undefined, undefined]);
  useEffect(() => {
    const context = canvas.current?.getContext("webgl2", { antialias: true, alpha: false });
    try {
      if (!context) throw new Error("WebGL2 is not available in this browser");
      const painter = new ClipPainter(context);
      setState([painter, undefined]);
      return () => {
        painter.free();
        // A page may hold only a few contexts, and the oldest, the viewer's, would be the one to go.
        context.getExtension("WEBGL_lose_context")?.loseContext();
      };
    } catch (error) {
      setState([undefined, `The clip cannot be drawn: ${messageOf(error)}.`]);
      return undefined;
    }
  }, [canvas]);
  return state;
}

/** Seconds that pass while `running`. */
function useClock(running: boolean): [number, (time: number) => void] {
  const [time, setTime] = useState(0);
  useEffect(() => {
    if (!running) return undefined;
    let last: number | undefined;
    let request = requestAnimationFrame(function frame(now: number): void {
      const elapsed = Math.min((now - (last ?? now)) / 1000, 0.1);
      setTime((before) => before + elapsed);
      last = now;
      request = requestAnimationFrame(frame);
    });
    return () => cancelAnimationFrame(request);
  }, [running]);
  return [time, setTime];
}

interface RangeProps {
  label: string;
  unit: string;
  max: number;
  value: number;
  onInput: (value: number) => void;
}

function Range({ label, unit, max, value, onInput }: RangeProps): JSX.Element {
  return (
    <label>
      {label} {fixed(value, max > 100 ? 0 : 2)}
      {unit}
      <input
        type="range"
        aria-label={label}
        min={0}
        max={max}
        step={max > 100 ? 5 : 0.01}
        value={value}
        style={{ "--filled": value / max }}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}
