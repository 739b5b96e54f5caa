import type { JSX } from "preact";
import type { Shell } from "../core/shell.ts";
import { QUALITIES } from "./quality.ts";

/** `now` is the level that the automatic choice has come to. */
export function QualityChoice({ shell, now }: { shell: Shell; now?: string }): JSX.Element {
  const choose = (wanted: string): void => shell.chooseQuality(QUALITIES.find(({ name }) => name === wanted));
  return (
    <label class="quality" title="Auto lowers it while frames are slow. No result depends on it.">
      Drawing quality
      <select value={shell.quality?.name ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
        <option value="">{now && !shell.quality ? `Auto: ${now}` : "Auto"}</option>
        {QUALITIES.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}
