// The timeline: a close view to scrub and, once the recording outgrows it, a bar for all of it.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Session } from "../core/session.ts";
import type { Theme } from "../pkg/footwork.js";
import { useReadings, useRenderer } from "../ui/hooks.ts";
import { penFor } from "../ui/pen.ts";
import { fixed, titled } from "../ui/text.ts";
import { dragging, keying, place, playheadKeys } from "./scrubbing.ts";
import { Strip } from "./strip.ts";
import { clamp, fitted, type Span, TimeWindow } from "./window.ts";

/** The most seconds in the close view, and in one that is under this many pixels wide. */
const LONGEST = 30;
const NARROW = { pixels: 480, seconds: 10 };

export function Timeline({ session, theme }: { session: Session; theme: Theme }): JSX.Element | null {
  useReadings(session);
  const render = useRenderer();
  const view = useMemo(() => ({ window: new TimeWindow(), held: false, longest: LONGEST }), []);
  const { time, span: whole, looped } = session.status;
  const root = useRef<HTMLDivElement>(null);
  const scroll = (): void => {
    // Under a finger it must not scroll away.
    if (!view.held) view.window.around(session.status, fitted(session.status, view.longest));
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      view.longest = (root.current?.clientWidth || NARROW.pixels) < NARROW.pixels ? NARROW.seconds : LONGEST;
      render();
    });
    if (root.current) observer.observe(root.current);
    // The loop's ends must keep up with the bands that scroll under them.
    const stop = session.on("tick", () => session.status.looped && render());
    return () => {
      stop();
      observer.disconnect();
    };
  }, [session]);
  scroll();
  const { span } = view.window;
  const scrub = (to: number): void => session.attempt(() => session.rewind.scrub(to));
  const hold = (held: boolean): void => {
    view.held = held;
  };
  const wholeHandlers = { ...dragging(whole, scrub), onKeyDown: playheadKeys(session) };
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
          onKeyDown={playheadKeys(session)}
        >
          <Bands session={session} span={span} theme={theme} scroll={scroll} />
          {looped && <div class="looped" style={place(span, ...looped)} />}
        </div>
        {looped && <LoopEnds session={session} span={span} looped={looped} hold={hold} />}
      </div>
      {whole[1] - whole[0] > view.longest && (
        // It can take focus so that a browser does not hand a finger's tap to the focusable track beside it.
        <div class="whole" title="The whole recording" data-testid="whole" tabIndex={-1} {...wholeHandlers}>
          <div class="shown" style={place(whole, ...span)} />
          {looped && <div class="looped" style={place(whole, ...looped)} />}
          <div class="playhead" style={place(whole, time)} />
        </div>
      )}
    </div>
  );
}

interface BandsProps {
  session: Session;
  span: Span;
  theme: Theme;
  /** Brings `span` up to date. */
  scroll: () => void;
}

/** These move on every frame, so they are painted and placed with no rendering. */
function Bands({ session, span, theme, scroll }: BandsProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const playhead = useRef<HTMLDivElement>(null);
  const update = useRef(() => {});

  useLayoutEffect(() => {
    const context = penFor(canvas.current);
    if (!context) return;
    const strip = new Strip(session, context, span);
    let left = -1;
    const paint = (): void => {
      scroll();
      strip.paint();
      const now = Math.round(strip.across(clamp(session.status.time, ...span)));
      if (now !== left && playhead.current) playhead.current.style.translate = `${now}px`;
      left = now;
    };
    update.current = () => session.attempt(paint);
    const reset = (): void => {
      strip.resize();
      update.current();
    };
    const observer = new ResizeObserver(reset);
    context.canvas.oncontextrestored = reset;
    observer.observe(context.canvas);
    const stop = session.on("tick", () => session.playing && update.current());
    return () => {
      stop();
      observer.disconnect();
    };
  }, [session, span, theme]);
  useLayoutEffect(() => update.current());
  return (
    <>
      <canvas ref={canvas} />
      <div class="playhead" ref={playhead} />
    </>
  );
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
