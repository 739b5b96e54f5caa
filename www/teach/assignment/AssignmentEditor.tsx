// Where a teacher writes an assignment.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Props } from "../../class/Class.tsx";
import { NumberField } from "../../class/fields.tsx";
import { useGrade } from "../../class/trials.ts";
import type { TextFile } from "../../import/pile.ts";
import { Coursework, type Grade } from "../../pkg/footwork.js";
import { saveFile } from "../../share/download.ts";
import { FileButton } from "../../ui/FilePicker.tsx";
import { freshId } from "../drafts.ts";
import { type Change, DraftBar, inWords, Section, Taken, Text } from "../form.tsx";
import { runInWords, runOnScreen, show } from "../screen.ts";
import { COPY, HandOut, keepCopy } from "./copy.tsx";
import { ASSIGNMENTS, type AssignmentDraft, lackOf, takeStart } from "./draft.ts";
import { HiddenForm, TargetList } from "./Targets.tsx";
import { countOf, VaryForm } from "./VaryForm.tsx";
import { useVersions, VersionTable, versionsInWords } from "./Versions.tsx";
import { WorkForm } from "./WorkForm.tsx";

export function AssignmentEditor({ session, shell }: Props): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const add = (draft: AssignmentDraft): void => ASSIGNMENTS.set(session, freshId("assignment"), draft);
  const begin = (): void =>
    add({ version: session.catalogue.version, ...takeStart(session), unlocked: [], targets: [] });
  const open = ({ name, text }: TextFile): void => {
    const coursework = session.use(() => new Coursework(text));
    const refusal = coursework.ungradable();
    setProblem(refusal && `${name}: ${refusal}`);
    if (!refusal) add(JSON.parse(coursework.file()));
  };
  const [id, draft] = ASSIGNMENTS.opened(session) ?? [];
  return (
    <>
      <DraftBar session={session} drafts={ASSIGNMENTS} titleOf={({ title }) => title}>
        <button type="button" class={draft ? undefined : "primary"} onClick={begin}>
          New, from the screen
        </button>
        <FileButton label="Open an assignment" accept=".json,.txt" onRead={open} onFault={setProblem} />
      </DraftBar>
      {problem && <p role="alert">{problem}</p>}
      {id && draft ? (
        <AssignmentForm key={id} session={session} shell={shell} id={id} draft={draft} />
      ) : (
        <p class="opening">
          Play or load a run, and put the sliders and the graph where students should start. Then say what they may
          change, and what their answer must do.
        </p>
      )}
    </>
  );
}

function AssignmentForm({ session, shell, id, draft }: Props & { id: string; draft: AssignmentDraft }): JSX.Element {
  const change: Change<AssignmentDraft> = (part, gesture) =>
    ASSIGNMENTS.set(session, id, { ...draft, ...part }, gesture);
  const { scenario, solution, unlocked, targets } = draft;
  const read = (json: AssignmentDraft): Coursework => session.use(() => new Coursework(JSON.stringify(json)));
  const coursework = useMemo(() => read(draft), [draft]);
  const problem = lackOf(draft) ?? coursework.refusal()?.replace(/^assignment(: |\.)/, "");
  // The figures and the runs are there to be seen while the targets are still unfinished.
  const measured = JSON.stringify([
    scenario,
    unlocked,
    draft.graph,
    draft.clips,
    draft.exercise,
    solution,
    draft.hidden,
  ]);
  const bare = useMemo(() => read({ ...draft, targets: [], vary: undefined }), [measured]);
  const measure = (solved: boolean) => (): ReturnType<Coursework["trial"]> | undefined =>
    (solved && !solution) || bare.problem() || session.use((core) => bare.attach(core))
      ? undefined
      : bare.trial(solved);
  const figures = [false, true].map((solved) => useGrade(session, measure(solved), [bare])[0]) as [Grade?, Grade?];
  const versions = useVersions(session, draft, problem ? undefined : coursework);

  const play = (run: number, solved: boolean): void => void (bare.problem() || show(session, bare.run(run, solved)));
  const solve = (): void => {
    const { params, graph = { changes: {} } } = runOnScreen(session);
    const usual = (id: string) => session.catalogue.parameters.find((spec) => spec.id === id)?.default ?? 0;
    const values = Object.fromEntries(unlocked.map((id) => [id, params?.[id] ?? usual(id)]));
    change({ solution: { ...solution, params: values, graph: draft.graph || draft.clips ? graph : undefined } });
  };
  const text = useMemo(() => (problem ? undefined : coursework.file()), [coursework, problem]);
  const save = (): void => {
    const file = { name: `${draft.title?.trim() || "assignment"}.json`, text: text ?? "" };
    keepCopy(session, file);
    saveFile(file.name, file.text);
  };
  const isSaved = text !== undefined && session.workspace.get(COPY)?.text === text;
  const [verdict, isSound] = problem ? [`Not yet: ${problem}.`, false] : versionsInWords(versions, draft);
  const forms = { session, draft, change };
  return (
    <>
      <div class="form">
        <Text label="Title" longest={100} value={draft.title} onType={(title) => change({ title }, "title")} />
        <Text
          label="Question"
          rows={2}
          longest={1000}
          value={draft.question}
          onType={(question) => change({ question: question || undefined }, "question")}
        />
        <Taken
          name="The start"
          words={`${runInWords(scenario)}${draft.view?.includes("twin") ? ", with its twin" : ""}; ${inWords(scenario.params, "the usual sliders")}`}
          onTake={() => change(takeStart(session))}
          onShow={() => play(0, false)}
        />
      </div>
      <WorkForm {...forms} />
      <Section title="Targets" open>
        <TargetList
          session={session}
          targets={targets}
          figures={figures}
          onChange={(targets, gesture) => change({ targets, vary: varyFor(draft, targets) }, gesture)}
        />
        <div class="fields">
          <NumberField
            label="Measured over, s"
            value={scenario.seconds}
            placeholder={10}
            onChange={(seconds) => change({ scenario: { ...scenario, seconds } }, "seconds")}
          />
        </div>
        <Taken
          name="Your solution"
          words={
            inWords(solution?.params, solution?.graph ? "" : "is optional, and stays private") +
            (solution?.graph ? " with its graph" : "")
          }
          onTake={solve}
          onShow={solution && (() => play(0, true))}
        />
      </Section>
      <VaryForm {...forms} />
      <HiddenForm {...forms} onShow={(run) => play(run, true)} />
      <VersionTable session={session} shell={shell} versions={versions} varies={countOf(draft.vary) > 0} />
      <footer>
        <p role="status" aria-busy={versions.isBusy} class={isSound ? "verdict met" : "verdict"}>
          {verdict}
        </p>
        {isSaved ? (
          <HandOut session={session} shell={shell} text={text} />
        ) : (
          <p>Save it to get the link. Keep the file: you grade with it.</p>
        )}
        <button type="button" class={isSaved ? undefined : "primary"} disabled={!text} onClick={save}>
          Save the assignment
        </button>
      </footer>
    </>
  );
}

/** Without the bands of targets that have gone. */
function varyFor({ vary }: AssignmentDraft, targets: AssignmentDraft["targets"]): AssignmentDraft["vary"] {
  const kept = Object.entries(vary?.targets ?? {}).filter(([id]) => targets.some(({ metric }) => metric === id));
  return vary && { ...vary, targets: Object.fromEntries(kept) };
}
