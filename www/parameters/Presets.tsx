import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { saveFile } from "../share/download.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { IconButton } from "../ui/Icon.tsx";
import { ProblemList } from "../ui/ProblemList.tsx";
import { messageOf } from "../ui/text.ts";
import { apply, fromSliders, isApplied, LONGEST_NAME, type Preset, readPresets, writePresets } from "./preset-list.ts";

const LARGEST_FILE = 1 << 20;

export function PresetPicker({ session, shell }: { session: Session; shell: Shell }): JSX.Element {
  const [chosen, setChosen] = useState("");
  // A saved preset may share its name with one of the course's.
  const choices = [
    ...session.study.course.presets.map((preset) => ({ preset, value: preset.name })),
    ...(session.crash ? [] : session.presets.list()).map((preset) => ({ preset, value: `${preset.name} (saved)` })),
  ];
  const applied = choices.filter(({ preset }) => isApplied(session, preset));
  const current = applied.find(({ value }) => value === chosen) ?? applied[0];
  const choose = (value: string): void => {
    const choice = choices.find((candidate) => candidate.value === value);
    setChosen(value);
    if (choice) apply(session, choice.preset);
  };
  return (
    <div class="group">
      <label title={current?.preset.help}>
        <span>Preset</span>
        <select
          aria-label="Preset"
          value={current?.value ?? ""}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          <option value="" hidden disabled>
            Custom
          </option>
          {choices.map(({ preset, value }) => (
            <option key={value} value={value} title={preset.help}>
              {value}
            </option>
          ))}
        </select>
      </label>
      <IconButton icon="bookmark" label="Save or import presets" onClick={() => shell.update({ dialog: "presets" })} />
      {shell.dialog === "presets" && <PresetDialog session={session} shell={shell} />}
    </div>
  );
}

function PresetDialog({ session, shell }: { session: Session; shell: Shell }): JSX.Element {
  const saved = session.presets;
  const [typed, setTyped] = useState("");
  const [outcome, setOutcome] = useState<{ done?: string; problems: string[] }>({ problems: [] });
  const picker = useRef<HTMLInputElement>(null);
  const [presets, name, { version }] = [saved.list(), typed.trim(), session.catalogue];
  const tell = (done: string | undefined, ...problems: (string | undefined)[]): void =>
    setOutcome({ done, problems: problems.filter((problem) => problem !== undefined) });

  const save = (event: Event): void => {
    event.preventDefault();
    if (name) {
      saved.save(fromSliders(session, name));
      tell(`Added “${name}”.`, saved.refusal);
    } else tell(undefined, "A preset needs a name.");
    setTyped("");
  };
  const remove = (preset: Preset): void => {
    saved.delete(preset.name);
    tell(`Deleted “${preset.name}”.`, saved.refusal);
  };
  const undo = (): void => {
    session.workspace.undo();
    tell(undefined);
  };
  const importFrom = async (file: File): Promise<void> => {
    if (file.size > LARGEST_FILE) throw new Error("it is larger than 1 MB");
    const { textOf } = await import("../import/jobs.ts");
    const { presets, problems } = readPresets(await textOf(file), version);
    saved.merge(presets);
    const done = `Imported ${presets.length} ${presets.length === 1 ? "preset" : "presets"}.`;
    tell(done, saved.refusal, ...problems.map((problem) => `${file.name}: ${problem}`));
  };
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const file = input.files?.[0];
    if (file) importFrom(file).catch((error) => tell(undefined, `${file.name}: ${messageOf(error)}`));
    input.value = "";
  };
  const exportAll = (): void => saveFile("footwork-presets.json", writePresets(presets, version));

  return (
    <Dialog title="Your presets" onClose={() => shell.update({ dialog: undefined })}>
      <p>Keep the sliders as they are now under a name. It joins the Preset menu in this browser.</p>
      <form class="link-field" onSubmit={save}>
        <input
          aria-label="Preset name"
          placeholder="Name"
          maxLength={LONGEST_NAME}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit" class="primary">
          {presets.some((preset) => preset.name === name) ? "Replace" : "Save"}
        </button>
      </form>
      <ul class="saved">
        {presets.map((preset) => (
          <li key={preset.name}>
            <b>{preset.name}</b>
            <span>{Object.keys(preset.params).length} changed</span>
            <IconButton icon="close" label={`Delete ${preset.name}`} onClick={() => remove(preset)} />
          </li>
        ))}
      </ul>
      <div class="buttons">
        <button type="button" disabled={presets.length === 0} onClick={exportAll}>
          Export to a file
        </button>
        <button type="button" onClick={() => picker.current?.click()}>
          Import a file
        </button>
        <input ref={picker} type="file" accept=".json,application/json" hidden onChange={pick} />
        <span role="status">{outcome.done}</span>
        {outcome.done && session.workspace.undoable?.includes("preset") && (
          <button type="button" onClick={undo}>
            Undo that
          </button>
        )}
      </div>
      {outcome.problems.length > 0 && (
        <div role="alert">
          <ProblemList problems={outcome.problems} />
        </div>
      )}
    </Dialog>
  );
}
