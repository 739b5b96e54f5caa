import type { JSX } from "preact";
import course from "../../pkg.json";
import type { Session } from "../core/session.ts";
import icon from "../icon.svg";
import type { Scene, Theme, Value } from "../pkg/footwork.js";
import { Icon, IconButton } from "./Icon.tsx";
import { titled } from "./text.ts";

interface Preset {
  name: string;
  help?: string;
  params: Partial<Record<string, Value>>;
}

const PRESETS: Preset[] = course.presets;

interface Props {
  session: Session;
  theme: Theme;
  onTheme: (theme: Theme) => void;
  onOpen: (dialog: "help" | "share") => void;
}

export function Header({ session, theme, onTheme, onOpen }: Props): JSX.Element {
  const other = theme === "dark" ? "light" : "dark";
  return (
    <header class="bar">
      <h1>
        <img src={icon} alt="" />
        {course.title}
      </h1>
      <div class="pickers" inert={Boolean(session.crash)}>
        <label>
          <span>Scene</span>
          <select
            aria-label="Scene"
            value={session.status.scene}
            onChange={(event) => session.begin("player", event.currentTarget.value as Scene)}
          >
            {session.catalogue.scenes.map((scene) => (
              <option key={scene} value={scene}>
                {titled(scene)}
              </option>
            ))}
          </select>
        </label>
        <PresetPicker session={session} />
      </div>
      <div class="tools">
        <button type="button" class="primary" onClick={() => onOpen("share")}>
          <Icon name="link" />
          Share
        </button>
        <IconButton
          icon={other === "dark" ? "moon" : "sun"}
          label={`Use ${other} theme`}
          onClick={() => onTheme(other)}
        />
        <IconButton icon="help" label="Help" shortcut="?" onClick={() => onOpen("help")} />
      </div>
    </header>
  );
}

function PresetPicker({ session }: { session: Session }): JSX.Element {
  const defaults = Object.fromEntries(session.catalogue.parameters.map((spec) => [spec.id, spec.default]));
  const settings = (preset: Preset): [string, Value][] =>
    Object.entries({ ...defaults, ...preset.params }) as [string, Value][];
  const current = PRESETS.find((preset) => settings(preset).every(([id, value]) => session.values.get(id) === value));
  const choose = (name: string): void => {
    const preset = PRESETS.find((candidate) => candidate.name === name);
    if (preset) session.report(session.setAll(settings(preset)));
  };
  return (
    <label title={current?.help}>
      <span>Preset</span>
      <select aria-label="Preset" value={current?.name ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
        <option value="" hidden disabled>
          Custom
        </option>
        {PRESETS.map(({ name, help }) => (
          <option key={name} value={name} title={help}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
