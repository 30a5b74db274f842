// The page follows the browser's language, a link or the menu, and no language overflows its controls.

import { readdirSync } from "node:fs";
import { button, expect, open, test } from "./page.ts";

const TAGS = readdirSync("../wording/catalogue").map((name) => name.replace(".ftl", ""));

/** The words of each control that does not fit into its own box. */
const clipped = (page) =>
  page.evaluate(() => {
    const pen = document.createElement("canvas").getContext("2d");
    const all = [
      ...document.querySelectorAll("button:not(.skip), label, select, input, legend, .setting > span"),
    ];
    const isClipped = (own) => {
      const style = getComputedStyle(own);
      const words = (own.value === "" && own.placeholder) || own.selectedOptions?.[0]?.text;
      pen.font = `${style.fontSize} ${style.fontFamily}`;
      const room = own.clientWidth - Number.parseFloat(style.paddingLeft) * 2 - (own.options ? 16 : 0);
      return words
        ? pen.measureText(words).width > room + 1
        : own.tagName !== "INPUT" && own.scrollWidth > own.clientWidth + 1;
    };
    const wide = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
    const shown = all.filter((own) => own.clientWidth > 0 && isClipped(own));
    return [
      ...wide,
      ...shown.map((own) => own.placeholder || own.selectedOptions?.[0]?.text || own.textContent),
    ];
  });

test.describe("in a Spanish browser", () => {
  test.use({ locale: "es-MX" });

  test("a lesson is in Spanish, with decimal commas", async ({ page }) => {
    await open(page, "#lab=lesson-3-second-law");
    await expect(page.locator("html")).toHaveAttribute("lang", "es");
    await expect(page).toHaveTitle("3. Fuerza y masa - Forcelab");
    await page.getByRole("radio", { name: "2 kg frente a 1 kg" }).check();
    await page.getByRole("textbox", { name: /^Masa derecha/ }).fill("1,5");
    await page.keyboard.press("Enter");
    await button(page, "Iniciar").click();
    // The driving force is the weight of half a kilogram.
    await expect(page.getByRole("row", { name: "Fuerza motriz" })).toContainText("4,905 N");
  });

  test("a link wins over the browser, and the menu wins over both and is kept", async ({ page }) => {
    await open(page, "#lang=ar&lab=ramp");
    await expect(page.locator("html")).toHaveAttribute("dir", "rtl");
    await expect(page.locator("#notes p").first()).toHaveAttribute("lang", "en");
    await page.locator("#back").click();
    await expect(page).toHaveURL(/#lang=ar$/);

    await page.locator("#globe").click();
    await page.getByRole("radio", { name: "Français" }).check();
    await expect(page.getByRole("dialog")).toContainText("modèle");
    await expect(page.getByRole("radio", { name: "Français" })).toBeFocused();
    await page.reload();
    await expect(page.locator("#masthead")).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("lang", "fr");
    await expect(page.locator("html")).toHaveAttribute("dir", "ltr");
  });
});

test("a shared link can carry the language, and a wrong tag is named", async ({ page }) => {
  await open(page, "#lang=german&lab=ramp");
  await expect(page.getByRole("dialog")).toContainText('"german" is not the tag of a language');
  await button(page, "OK").click();
  await button(page, "Share").click();
  await page.getByRole("checkbox", { name: "Open it in this language" }).check();
  await expect(page.locator("#link")).toHaveValue(/#lang=en-US&lab=ramp$/);
});

for (const tag of TAGS) {
  test(`no control of a lesson is clipped in ${tag}`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await open(page, `#lang=${tag}&lab=lesson-3-second-law`);
    for (const group of ["#Measure", "#Build"]) {
      await page.locator(group).click();
      await expect(page.locator(group)).toHaveAttribute("aria-pressed", "true");
      for (const tab of await page.locator("#tabs button").all()) {
        await tab.click();
        await expect(tab).toHaveAttribute("aria-pressed", "true");
        expect.soft(await clipped(page)).toEqual([]);
      }
    }
    await page.locator("#Measure").click();
    await page.setViewportSize({ width: 360, height: 740 });
    expect.soft(await clipped(page)).toEqual([]);
  });
}
