// Runs the present scenario once for each of a slider's values, and plots a metric against them.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../core/session.ts";
import { Sliders } from "../parameters/Parameter.tsx";
import { type Experiment, experiment_on, type Metrics, type ParamInfo, run_length } from "../pkg/footwork.js";
import { saveFile } from "../share/download.ts";
import { short } from "../ui/text.ts";
import type { Props } from "./Class.tsx";
import { type Metric, MetricSelect, metricLabel, NumberField, Progress, SliderSelect, sliderLabel } from "./fields.tsx";
import { kept, type Update } from "./kept.ts";
import { SweepChart } from "./sweep-chart.ts";
import { finish } from "./trials.ts";

const USUAL_POINTS = 13;
const MOST_POINTS = 200;

interface Result {
  spec: ParamInfo;
  values: number[];
  /** Of the values that have been run so far. Every metric is kept, so choosing another needs no new run. */
  metrics: Metrics[];
  seconds: number;
  /** The scenario as it was when the sweep began. */
  experiment: Experiment;
}

interface State {
  id?: string;
  metric?: Metric;
  from?: number;
  to?: number;
  points?: number;
  seconds?: number;
  result?: Result;
  job?: AbortController;
  share: number;
}

const useSweep = kept<State>(() => ({ share: 0 }));

/** Evenly spaced within the slider's range, in rising order. A switch is 0 and 1. */
function valuesOf(
  { kind, min = 0, max = 1 }: ParamInfo,
  { from = min, to = max, points = USUAL_POINTS }: State,
): number[] {
  if (kind === "switch") return [0, 1];
  const within = (value: number): number => Math.min(max, Math.max(min, value));
  const [low, high] = [within(Math.min(from, to)), within(Math.max(from, to))];
  const length = Math.min(MOST_POINTS, Math.max(2, Math.round(points)));
  const values = Array.from({ length }, (_, index) => low + ((high - low) * index) / (length - 1));
  return [
    ...new Set(
      values.map((value) => within(kind === "integer" ? Math.round(value) : short(Number(value.toFixed(9)), 4))),
    ),
  ];
}

async function sweep(session: Session, plan: Result, update: Update<State>): Promise<void> {
  const job = new AbortController();
  let result = plan;
  update({ result, job, share: 0 });
  for (const [index, value] of plan.values.entries()) {
    const trial = session.use(() => plan.experiment.trial(plan.spec.id, value));
    const ended = await finish(session, trial, job.signal, (part) =>
      update({ share: (index + part) / plan.values.length }),
    );
    const metrics = ended ? trial.grade().metrics : undefined;
    trial.free();
    if (!metrics) break;
    result = { ...result, metrics: [...result.metrics, metrics] };
    update({ result });
  }
  update({ job: undefined });
}

function csvOf({ spec, values, metrics }: Result): string {
  const rows = metrics.map((all, index) => [values[index], ...Object.values(all).map((value) => short(value))]);
  return [[spec.id, ...Object.keys(metrics[0] ?? {})], ...rows].map((row) => `${row.join()}\r\n`).join("");
}

export function Sweep({ session, shell }: Props): JSX.Element {
  const [state, update] = useSweep(session);
  const { locked, targets } = session.layout;
  const specs = session.catalogue.parameters.filter(({ id }) => !locked?.includes(id));
  const spec = specs.find(({ id }) => id === (state.id ?? "lean.gain")) ?? specs[0];
  if (!spec) return <p class="empty">This link locks every slider.</p>;
  const metric = state.metric ?? (targets?.[0]?.metric as Metric | undefined) ?? "lean_deg";
  const length = session.use(run_length);
  const { result, job } = state;

  const start = (): void => {
    const seconds = Math.min(3600, Math.max(0.1, state.seconds ?? session.use(run_length)));
    const experiment = session.use((core) => experiment_on(core, seconds));
    void sweep(session, { spec, values: valuesOf(spec, state), metrics: [], seconds, experiment }, update);
  };
  const field = (key: "from" | "to" | "points" | "seconds", label: string, usual = 0): JSX.Element => (
    <NumberField label={label} value={state[key]} placeholder={usual} onChange={(value) => update({ [key]: value })} />
  );
  return (
    <div class="form">
      <div class="pair">
        <span>Plot</span>
        <MetricSelect session={session} label="Plot" value={metric} onChange={(metric) => update({ metric })} />
        <span>against</span>
        <SliderSelect
          specs={specs}
          label="Against"
          value={spec.id}
          onChange={(id) => update({ id, from: undefined, to: undefined })}
        />
      </div>
      <div class="fields" key={spec.id}>
        {spec.kind !== "switch" && field("from", "From", spec.min)}
        {spec.kind !== "switch" && field("to", "To", spec.max)}
        {spec.kind !== "switch" && field("points", "Points", USUAL_POINTS)}
        {field("seconds", "Seconds", length)}
      </div>
      {job ? (
        <Progress label="Sweeping" share={state.share} job={job} />
      ) : (
        <div class="buttons">
          <button type="button" class="primary" onClick={() => session.attempt(start)}>
            Sweep
          </button>
          {result && result.metrics.length > 0 && (
            <button type="button" onClick={() => saveFile("sweep.csv", csvOf(result))}>
              Save as CSV
            </button>
          )}
        </div>
      )}
      {result ? (
        <Plot session={session} shell={shell} result={result} metric={metric} />
      ) : (
        <p>Each point is the whole run on screen, simulated again with that value.</p>
      )}
    </div>
  );
}

function Plot({ session, shell, result, metric }: Props & { result: Result; metric: Metric }): JSX.Element {
  const { spec, values, metrics, seconds } = result;
  const [host, chart] = [useRef<HTMLDivElement>(null), useRef<SweepChart>(null)];
  const labels: [string, string] = [sliderLabel(spec) + (spec.unit && ` (${spec.unit})`), metricLabel(metric)];
  useLayoutEffect(() => {
    const take = (value: number): void => {
      const refusal = session.set(spec.id, value);
      if (refusal) shell.update({ notice: refusal });
      else if (session.driver !== "player" || session.hasPlayed) session.restart();
    };
    if (host.current)
      chart.current = new SweepChart(host.current, spec, labels, (value) => session.attempt(() => take(value)));
    return () => chart.current?.destroy();
  }, [spec, metric, shell.theme, shell.presenting]);

  const present = Number(session.values.get(spec.id));
  const targets = session.layout.targets;
  useLayoutEffect(() => {
    const figures = values.map((_, index) => metrics[index]?.[metric] ?? null);
    chart.current?.show(
      values,
      figures,
      present,
      targets?.find((target) => target.metric === metric),
    );
  }, [result, metric, present, targets, shell.theme, shell.presenting]);

  const isStale =
    metrics.length === values.length && !session.use((core) => result.experiment.is_current(core, spec.id));
  return (
    <>
      <figure class={isStale ? "sweep stale" : "sweep"}>
        <div ref={host} role="img" aria-label={`${labels[1]} against ${labels[0]}`} />
        <figcaption>
          {isStale
            ? "The run or its other sliders have changed since. Sweep again."
            : `${metrics.length} of ${values.length} runs of ${seconds} s. Click a point to take its value.`}
        </figcaption>
      </figure>
      <Sliders session={session} ids={[spec.id]} />
    </>
  );
}
