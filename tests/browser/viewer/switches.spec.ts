import { expect } from "@playwright/test";
import { load, test, withoutWebGl } from "../support.ts";

for (const [colorScheme, accent] of Object.entries({ light: "rgb(31, 98, 224)", dark: "rgb(114, 173, 255)" })) {
  test(`a switch that is on has a colour wherever it stands, in the ${colorScheme} theme`, async ({ page }) => {
    await Promise.all([withoutWebGl(page), page.emulateMedia({ colorScheme })]);
    await load(page, { scene: "arena", params: { "combat.infinite_health": true } });
    await page.keyboard.press("Digit5");
    const cheat = page.getByRole("group", { name: "Cheats" }).getByRole("checkbox", { name: "Infinite health" });
    await expect(cheat).toHaveCSS("background-color", accent);

    await page
      .locator(".app")
      .evaluate((app) => app.insertAdjacentHTML("beforeend", '<input type="checkbox" checked>'));
    await expect(page.locator(".app > input:checked")).toHaveCSS("background-color", accent);
  });
}
