// axe-core finds no violation on any kind of screen, in either theme, on a laptop or on a phone.

import axe from "axe-core";
import { button, expect, open, tab, test } from "./page.ts";

async function check(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false })");
  expect
    .soft(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`))
    .toEqual([]);
  expect
    .soft(await page.evaluate("document.documentElement.scrollWidth - innerWidth"))
    .toBeLessThanOrEqual(0);
}

for (const [colorScheme, viewport] of [
  ["light", { width: 1366, height: 768 }],
  ["dark", { width: 360, height: 740 }],
]) {
  test(`the ${colorScheme} page has no violation`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await open(page, "#lab=lesson-3-second-law");
    // Selecting a body opens the measuring tools.
    await page.keyboard.press("o");
    for (const name of ["Tools", "Free body", "Plots", "Table", "Trials", "Data"]) {
      await tab(page, name).click();
      await expect(tab(page, name)).toHaveAttribute("aria-pressed", "true");
      await check(page);
    }
    await button(page, "Build").click();
    for (const name of ["Questions", "Marking", "Text"]) {
      await tab(page, name).click();
      await check(page);
    }
    for (const name of ["Compare", "Build", "Share", "Help"]) {
      await button(page, name).click();
      await check(page);
      await page.keyboard.press("Escape");
    }
    for (const [link, part] of [
      ["#lab=why-symplectic", "#scores"],
      ["#lab=magnet-grid", "#keys"],
      ["#python=verlet", "#code"],
      ["#", ".card"],
    ]) {
      await page.goto(link);
      await expect(page.locator(part).first()).toBeVisible();
      await check(page);
    }
  });
}
