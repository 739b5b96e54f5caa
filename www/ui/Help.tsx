import type { JSX } from "preact";
import type { Shell } from "../core/shell.ts";
import { QualityChoice } from "../viewer/QualityChoice.tsx";
import { Dialog } from "./Dialog.tsx";

const SECTIONS: Record<string, [keys: string[], does: string][]> = {
  Move: [
    [["W", "A", "S", "D"], "Jog, relative to the camera; arrows too"],
    [["C"], "Hold to walk"],
    [["Shift"], "Hold to run"],
    [["F"], "Hold to sprint; middle button too"],
    [["Space"], "Jump"],
    [["R"], "Roll"],
    [["G"], "Wave, cheer, punch and bow, in turn"],
  ],
  Fight: [
    [["1", "2"], "Draw the sword; sheathe it and calm down"],
    [["3"], "Draw it and strafe: keep facing where the camera looks"],
    [["4"], "Calm down: face the way you move"],
    [["Click", "X"], "Attack; with Shift, from afar"],
    [["E", "Q"], "Kick; dodge"],
    [["H", "V"], "Drink a health or a stamina potion"],
    [["B"], "Pick up the potions nearby, or drag them to a slot"],
    [["5"], "Cheat menu"],
    [["7", "8"], "Infinite health; infinite stamina"],
    [["N"], "New fight"],
  ],
  Pointer: [
    [["Drag"], "Orbit the camera; the character looks where it does"],
    [["Scroll", "Pinch"], "Zoom"],
    [["Click"], "Use the chosen tool: shove the body, or throw a ball. With Grab, drag a limb"],
    [["Shift", "Click"], "Knock it down"],
  ],
  Camera: [
    [["I", "J", "K", "L"], "Orbit"],
    [["=", "-"], "Zoom in or out"],
  ],
  Inspect: [
    [["P"], "Pause or play"],
    [[",", "."], "One tick back or forward"],
    [["O"], "Loop a range"],
    [["[", "]"], "Start or end the loop here"],
    [["T"], "Compare with a twin"],
    [["Z", "Y"], "Undo or redo any change; Ctrl+Z or ⌘Z too"],
    [["9"], "Hide or show the overlays"],
    [["0"], "Present: large text for a projector"],
    [["?", "6"], "This help"],
  ],
  Gamepad: [
    [["Sticks"], "Move, and orbit the camera"],
    [["LB", "RB", "RT"], "Hold to walk, run or sprint"],
    [["LT"], "Hold to strafe"],
    [["LS", "RS"], "Press a stick to roll, or for a gesture"],
    [["A", "B", "X", "Y"], "Jump, drop, shove, knock down"],
    [["Start", "Back"], "Pause or play; overlays"],
    [["D-pad"], "One tick back or forward; zoom"],
  ],
  "Gamepad in a fight": [
    [["X", "Y", "B"], "Attack (with RB, from afar), kick, dodge"],
    [["RS"], "Draw or sheathe the sword"],
    [["←", "→"], "Drink a potion; pick up those nearby"],
    [["Start"], "After the fight, a new one"],
  ],
};

export function Help({ shell }: { shell: Shell }): JSX.Element {
  return (
    <Dialog title="Controls" onClose={() => shell.update({ dialog: undefined })}>
      <p>Each slider changes one technique that games use to move a character. Push one to its end to see why.</p>
      <QualityChoice shell={shell} />
      {Object.entries(SECTIONS).map(([title, rows]) => (
        <section key={title}>
          <h3>{title}</h3>
          <dl>
            {rows.map(([keys, does]) => (
              <div key={does}>
                <dt>
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dt>
                <dd>{does}</dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </Dialog>
  );
}
