// The timeline: a close view to scrub and, once the recording outgrows it, a bar for all of it.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Session } from "../core/session.ts";
import type { Theme } from "../pkg/footwork.js";
import { useTopic } from "../ui/hooks.ts";
import { fixed, titled } from "../ui/text.ts";
import { dragging, keying, place } from "./scrubbing.ts";
import { Strip } from "./strip.ts";
import { fitted, type Span, TimeWindow } from "./window.ts";

/** The most seconds in the close view, and in one that is under this many pixels wide. */
const LONGEST = 30;
const NARROW = { pixels: 480, seconds: 10 };

export function Timeline({ session, theme }: { session: Session; theme: Theme }): JSX.Element | null {
  useTopic(session, "tick");
  const view = useMemo(() => ({ window: new TimeWindow(), span: [0, 1] as Span, held: false }), []);
  const { status } = session;
  const { time, span: whole, looped } = status;
  const root = useRef<HTMLDivElement>(null);
  const longest = (root.current?.clientWidth || NARROW.pixels) < NARROW.pixels ? NARROW.seconds : LONGEST;
  // Under a finger it must not scroll away.
  if (!view.held) view.span = view.window.around(status, fitted(status, longest));
  const { span } = view;
  const scrub = (to: number): void => session.attempt(() => session.rewind.scrub(to));
  const hold = (held: boolean): void => {
    view.held = held;
  };
  if (session.crash) return null;

  return (
    <div class="timeline" ref={root}>
      <div class="lanes" aria-hidden="true">
        <span>State</span>
        <span>Feet</span>
      </div>
      <div class="close">
        <div
          class="track"
          role="slider"
          tabIndex={0}
          aria-label="Timeline"
          aria-valuemin={Number(whole[0].toFixed(3))}
          aria-valuemax={Number(whole[1].toFixed(3))}
          aria-valuenow={Number(time.toFixed(3))}
          aria-valuetext={session.playing ? "Playing" : `${fixed(time, 2)} seconds, ${titled(session.state())}`}
          title="Drag to rewind"
          {...dragging(span, scrub, hold)}
          onKeyDown={keying(session, time, scrub, (direction) =>
            session.attempt(() => session.rewind.nudge(direction)),
          )}
        >
          <Bands session={session} span={span} theme={theme} />
          {looped && <div class="looped" style={place(span, ...looped)} />}
          <div class="playhead" style={place(span, time)} />
        </div>
        {looped && <LoopEnds session={session} span={span} looped={looped} hold={hold} />}
      </div>
      {whole[1] - whole[0] > longest && (
        // It can take focus so that a browser does not hand a finger's tap to the focusable track beside it.
        <div class="whole" title="The whole recording" data-testid="whole" tabIndex={-1} {...dragging(whole, scrub)}>
          <div class="shown" style={place(whole, ...span)} />
          {looped && <div class="looped" style={place(whole, ...looped)} />}
          <div class="playhead" style={place(whole, time)} />
        </div>
      )}
    </div>
  );
}

function Bands({ session, span, theme }: { session: Session; span: Span; theme: Theme }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const strip = useRef<Strip>(null);
  const paint = useRef(() => {});
  paint.current = () => {
    const timeline = (twin: boolean) => session.use((core) => core.timeline(twin, ...span));
    session.attempt(() => strip.current?.paint(span, timeline(false), session.status.twin && timeline(true)));
  };

  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    strip.current = new Strip(context, session.catalogue.signals.find(({ id }) => id === "state")?.names ?? []);
    const observer = new ResizeObserver(() => paint.current());
    observer.observe(context.canvas);
    return () => observer.disconnect();
  }, [session, theme]);
  useLayoutEffect(() => paint.current());
  return <canvas ref={canvas} />;
}

interface LoopProps {
  session: Session;
  span: Span;
  looped: Span;
  hold: (held: boolean) => void;
}

function LoopEnds({ session, span, looped, hold }: LoopProps): JSX.Element {
  const handle = (end: 0 | 1): JSX.Element => {
    const time = looped[end];
    const move = (to: number): void => session.attempt(() => session.rewind.moveLoopEnd(end, to));
    return (
      <div
        class={time < span[0] || time > span[1] ? "loop-end away" : "loop-end"}
        role="slider"
        tabIndex={0}
        aria-label={end === 0 ? "Start of the loop" : "End of the loop"}
        aria-valuemin={session.status.span[0]}
        aria-valuemax={session.status.span[1]}
        aria-valuenow={Number(time.toFixed(3))}
        aria-valuetext={`${fixed(time, 2)} seconds`}
        style={place(span, time)}
        {...dragging(span, move, hold, (element) => element.parentElement)}
        onKeyDown={keying(session, time, move)}
      />
    );
  };
  return (
    <>
      {handle(0)}
      {handle(1)}
    </>
  );
}
