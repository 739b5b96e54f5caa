// The choice of what a new clip starts from.

import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import type { KeyedClip } from "../graph/document.ts";
import { ourClips } from "../graph/vocabulary.ts";
import { keyed_copy, keyed_copy_of_file, role_by_name } from "../pkg/footwork.js";
import { Menu } from "../ui/Entry.tsx";

interface Props {
  session: Session;
  /** Without a clip, the one that was chosen could not be put on our rig. */
  onMake: (name: string, clip: KeyedClip | undefined) => void;
}

export function NewClip({ session, onMake }: Props): JSX.Element {
  const { imports, graph } = session;
  const copy = (json: string | undefined): KeyedClip | undefined => json && JSON.parse(json);
  type Source = [name: string, make: () => KeyedClip | undefined];
  const own = Object.entries(graph.whole().clips ?? {}).map(
    ([name, clip]): Source => [name, () => ({ ...clip, role: undefined })],
  );
  const imported = imports.files.flatMap(({ file, clips }) =>
    clips.map(({ name }, clip): Source => {
      const title = clips.length > 1 && name ? name : file.name.replace(/\.\w+$/, "");
      // Where it has a role, it is copied with the stretch and the corrections that it has there.
      const inUse = imports.current.clips?.find((use) => use.file.hash === file.hash && (use.clip ?? 0) === clip);
      return [
        title,
        () => copy(session.use((core) => keyed_copy_of_file(core, inUse ?? { file, clip, role: role_by_name(title) }))),
      ];
    }),
  );
  const ours = ourClips().map((name): Source => [name, () => copy(session.use((core) => keyed_copy(core, name)))]);
  const sources = [...own, ...imported, ...ours];
  const group = (label: string, list: Source[]): JSX.Element | false =>
    list.length > 0 && (
      <optgroup label={label}>
        {list.map((source) => (
          <option key={sources.indexOf(source)} value={sources.indexOf(source)}>
            {source[0]}
          </option>
        ))}
      </optgroup>
    );
  const make = (index: string): void => {
    const [name, clip] = sources[Number(index)] ?? [];
    if (index && clip) onMake(`my ${name?.replace(/^my /, "")}`, clip());
  };
  return (
    <>
      <button type="button" onClick={() => onMake("my clip", { seconds: 2, loop: true })}>
        A new clip
      </button>
      <Menu label="Copy a clip" value="" options={[["", "Copy a clip…"]]} onEnter={make}>
        {group("Yours", own)}
        {group("From your files", imported)}
        {group("Ours", ours)}
      </Menu>
    </>
  );
}
