// Where a teacher writes a lesson.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Props } from "../../class/Class.tsx";
import type { Session } from "../../core/session.ts";
import { textIn } from "../../course/course.ts";
import { Prose } from "../../course/Prose.tsx";
import type { TextFile } from "../../import/pile.ts";
import { check_lesson, type LessonCheck, lesson_file, type Prose as Sections } from "../../pkg/footwork.js";
import { saveFile } from "../../share/download.ts";
import { Menu } from "../../ui/Entry.tsx";
import { FileButton } from "../../ui/FilePicker.tsx";
import { fixed } from "../../ui/text.ts";
import { LessonOptions } from "../course/LessonOptions.tsx";
import { freshId, LESSONS } from "../drafts.ts";
import { type Change, DraftBar, Section, Text } from "../form.tsx";
import { ChallengeForm } from "./ChallengeForm.tsx";
import { draftOf, fromScreen, type Header, type LessonDraft } from "./draft.ts";
import { PredictionForm, RunsForm, ViewForm } from "./HeaderForms.tsx";

/** How long the form must rest before the lesson's runs are simulated. */
const REST_MS = 400;

export function LessonEditor({ session }: Props): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const add = (stem: string, draft: LessonDraft | string): void => {
    setProblem(typeof draft === "string" ? draft : undefined);
    if (typeof draft !== "string") LESSONS.set(session, freshId(stem), draft);
  };
  const copy = (id: string): void =>
    add(id, LESSONS.get(session, id) ?? draftOf(`${id}.md`, textIn(session.study.courses.site.files, id) ?? ""));
  const open = ({ name, text }: TextFile): void => add("lesson", draftOf(name, text));
  const [id, draft] = LESSONS.opened(session) ?? [];
  return (
    <>
      <DraftBar session={session} drafts={LESSONS} titleOf={({ header }) => header.title}>
        <button type="button" class={draft ? undefined : "primary"} onClick={() => add("lesson", fromScreen(session))}>
          New, from the screen
        </button>
        <Menu label="Copy a lesson" value="" options={[["", "Copy a lesson…"]]} onEnter={copy}>
          <LessonOptions session={session} />
        </Menu>
        <FileButton label="Open a lesson" accept=".md,.txt" onRead={open} onFault={setProblem} />
      </DraftBar>
      {problem && <p role="alert">{problem}</p>}
      {id && draft ? (
        <LessonForm key={id} session={session} id={id} draft={draft} />
      ) : (
        <p class="opening">
          Play or load a run, set the sliders and the plots, and save it as a lesson. The screen becomes After. Before
          is its twin if it has one, and otherwise the sliders as they were.
        </p>
      )}
    </>
  );
}

function LessonForm({ session, id, draft }: { session: Session; id: string; draft: LessonDraft }): JSX.Element {
  const { header, prose } = draft;
  const change: Change<Header> = (part, gesture) =>
    LESSONS.set(session, id, { prose, header: { ...header, ...part } }, gesture);
  const text = useMemo(() => lesson_file(JSON.stringify(draft)), [draft]);
  const check = useCheck(session, draft, text);
  const section = (name: keyof Sections, label: string, rows: number): JSX.Element => (
    <div class="with-preview">
      <Text
        label={label}
        rows={rows}
        value={prose[name]}
        onType={(typed) => LESSONS.set(session, id, { header, prose: { ...prose, [name]: typed } }, name)}
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long text scrolls, and the keyboard must reach it */}
      <section class="preview" aria-label={`Preview: ${label}`} tabIndex={0}>
        <Prose text={prose[name] || "*Its preview appears here.*"} />
      </section>
    </div>
  );
  const tryIt = (): void => {
    session.study.courses.trying = id;
    session.attempt(() => session.study.open({ id }));
  };
  const forms = { session, header, change };
  return (
    <>
      <div class="form">
        <Text label="Title" value={header.title} onType={(title) => change({ title }, "title")} />
        <Text label="Summary" value={header.summary} onType={(summary) => change({ summary }, "summary")} />
        {section("idea", "The idea, in Markdown", 9)}
      </div>
      {!header.figure && <RunsForm {...forms} />}
      {!header.figure && <ViewForm {...forms} />}
      <PredictionForm {...forms} />
      <Section title="Challenge" note={header.challenge || prose.challenge ? undefined : "none"}>
        {!header.figure && <ChallengeForm {...forms} stage="challenge" />}
        {(header.figure || header.challenge) && section("challenge", "What it asks", 3)}
        {(header.figure || header.challenge) && section("hint", "Hint", 2)}
        {header.challenge && !header.graphs && <ChallengeForm {...forms} stage="then" />}
        {header.then && section("then", "What the second asks", 3)}
      </Section>
      <Section title="Engines and code">
        {section("engines", "In Unreal, Unity and Godot", 4)}
        <Text
          label="Functions to show, as in Lean::update, with spaces between"
          value={header.code?.join(" ")}
          onType={(names) => change({ code: names ? names.split(/ +/) : undefined }, "code")}
        />
      </Section>
      <footer>
        <p role="status" aria-busy={!check} class={check && !check.problem ? "verdict met" : "verdict"}>
          {verdictOf(check, header)}
        </p>
        <button type="button" class="primary" disabled={!check || Boolean(check.problem)} onClick={tryIt}>
          Try it
        </button>
        <button type="button" onClick={() => saveFile(`${id}.md`, text)}>
          Save its file
        </button>
      </footer>
    </>
  );
}

/** The checks of `footwork lessons`. Those that read run at once, and those that simulate when its runs have changed. */
function useCheck(session: Session, { header }: LessonDraft, text: string): LessonCheck | undefined {
  const read = useMemo(() => session.use(() => check_lesson(text, false)), [text]);
  const runs = JSON.stringify({ ...header, title: "", summary: "", measure: "", predict: "", code: "" });
  const [proof, setProof] = useState<{ runs: string; check: LessonCheck }>();
  useEffect(() => {
    if (read.problem || proof?.runs === runs) return undefined;
    const prove = (): void => setProof({ runs, check: session.use(() => check_lesson(text, true)) });
    const timer = setTimeout(() => session.attempt(prove), REST_MS);
    return () => clearTimeout(timer);
  }, [runs, read.problem]);
  if (read.problem) return read;
  return proof?.runs === runs ? { ...proof.check, warnings: read.warnings } : undefined;
}

function verdictOf(check: LessonCheck | undefined, { metric }: Header): string {
  if (!check) return "Checking…";
  if (check.problem) return `Not yet: ${check.problem}.`;
  const [before, after] = check.scores.map((score) => fixed(score, 1));
  const proof = after === undefined ? [] : [`${metric} goes from ${before} to ${after}.`];
  return ["It passes every check.", ...proof, ...check.warnings.map((warning) => `But: ${warning}.`)].join(" ");
}
