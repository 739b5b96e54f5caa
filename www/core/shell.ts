// What surrounds a session: where it is mounted, how it looks, and what is open. No link holds any of it.

import type { FileRef, Theme } from "../pkg/footwork.js";
import { chosenQuality, QUALITY_KEY, type Quality } from "../viewer/quality.ts";
import type { Preview, Stage } from "../viewer/stage.ts";
import { siteUrl } from "./site.ts";
import { store, stored } from "./storage.ts";
import { applyTheme, preferredTheme, THEME_KEY } from "./theme.ts";

export const DESKS = ["lessons", "courses", "assignments", "grades"] as const;
type Desk = (typeof DESKS)[number];
const DESK_KEY = "footwork.desk";

type Change = Partial<
  Pick<
    Shell,
    "dialog" | "cheats" | "presenting" | "notice" | "stopVideo" | "tab" | "preview" | "browsing" | "pack" | "showsAll"
  >
>;

export class Shell {
  theme: Theme = preferredTheme();
  dialog: "help" | "share" | "presets" | "projects" | undefined;
  /** Whether the cheat menu is open. It is no dialog, because the fight goes on behind it. */
  cheats = false;
  presenting = false;
  /** The title of the panel's open tab. */
  tab = "Sliders";
  /** The part of Teach that is open, or was last, and whether the page is in Teach. A reload keeps both. */
  desk: Desk = "lessons";
  teaching = false;
  /** Whether Learn has been asked for the panel and the sandbox's tools. Opening a tab asks for them. */
  showsAll = false;
  /** Something that went wrong without harming the run, such as a refusal to store. */
  notice: string | undefined;
  stage: Stage | undefined;
  /** What the viewer shows in the run's place. Set it with `Stage.preview`. */
  preview: Preview | undefined;
  /** Present while the clip browser is open: on a file and one of its clips, or else on ours. */
  browsing: { file?: FileRef; clip?: number } | undefined;
  /** The files whose clips are waiting to be given roles together. */
  pack: FileRef[] | undefined;
  /** The drawing quality that the user has fixed. Without one, it adapts to the device. */
  quality = chosenQuality();
  /** Present while a video is being recorded. */
  stopVideo: (() => void) | undefined;

  private chosenTheme: Theme | undefined;
  private readonly listeners = new Set<() => void>();

  /** `root` has the class `footwork`. An `embedded` sandbox is a guest: the address and the keys are its host's. */
  constructor(
    readonly root: HTMLElement,
    readonly embedded: boolean,
  ) {
    applyTheme(root, this.theme);
    const desk = embedded ? undefined : DESKS.find((desk) => desk === stored(DESK_KEY, "sessionStorage"));
    if (desk) [this.desk, this.teaching] = [desk, true];
  }

  /** Whether input that belongs to no element, such as a gamepad's, is meant for this sandbox. */
  get focused(): boolean {
    return !this.embedded || this.root.matches(":focus-within");
  }

  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  update(change: Change): void {
    Object.assign(this, change.tab ? { showsAll: true } : {}, change);
    for (const listener of this.listeners) listener();
  }

  /** Without a desk, it leaves Teach. */
  teach(desk: Desk | undefined): void {
    [this.desk, this.teaching] = [desk ?? this.desk, desk !== undefined];
    if (!this.embedded) store(DESK_KEY, desk ?? null, "sessionStorage");
    this.update({});
  }

  chooseTheme(theme: Theme): void {
    this.chosenTheme = theme;
    const refusal = store(THEME_KEY, theme);
    if (refusal) this.update({ notice: `${refusal}, so the theme lasts only for this visit.` });
    this.refreshTheme();
  }

  chooseQuality(quality: Quality | undefined): void {
    this.quality = quality;
    const refusal = store(QUALITY_KEY, quality?.name ?? "");
    this.update(refusal ? { notice: `${refusal}, so the quality lasts only for this visit.` } : {});
  }

  refreshTheme(): void {
    this.theme = this.chosenTheme ?? preferredTheme();
    applyTheme(this.root, this.theme);
    this.update({});
  }

  /** The whole address that opens a link. */
  url(fragment: string): string {
    return new URL(fragment, this.embedded ? siteUrl("") : location.href).href;
  }
}
