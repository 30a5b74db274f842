// axe-core finds no violation of WCAG 2.2 AA or of its own advice on any kind of screen, in either theme, at any size.

import axe from "axe-core";
import { button, downloaded, expect, FALL, linkTo, open, tab, test } from "./page.ts";

async function check(page) {
  await page.evaluate(axe.source);
  // The size of targets is part of WCAG 2.2, and axe-core checks it only on request.
  const options = { preload: false, rules: { "target-size": { enabled: true } } };
  const { violations } = await page.evaluate(`axe.run(${JSON.stringify(options)})`);
  expect
    .soft(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`))
    .toEqual([]);
  expect
    .soft(await page.evaluate("document.documentElement.scrollWidth - innerWidth"))
    .toBeLessThanOrEqual(0);
}

async function checkTabs(page, names) {
  for (const name of names) {
    await tab(page, name).click();
    await expect(tab(page, name)).toHaveAttribute("aria-pressed", "true");
    await check(page);
  }
}

async function checkDialog(page, opener) {
  await button(page, opener).first().click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await check(page);
  await page.keyboard.press("Escape");
}

for (const [room, media, [width, height]] of [
  ["light page on a laptop", { colorScheme: "light" }, [1366, 768]],
  ["dark page on a narrow phone", { colorScheme: "dark" }, [320, 640]],
  ["page with high contrast, zoomed to 200%,", { colorScheme: "light", contrast: "more" }, [683, 384]],
]) {
  test(`the ${room} has no violation`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ ...media, reducedMotion: "reduce" });
    await open(page, "#lab=lesson-3-second-law");
    await check(page);
    await page.getByRole("textbox", { name: "Your name" }).fill("Student One");
    await page.getByRole("radio").first().check();
    await button(page, "Play").click();
    await expect(page.locator("#announcer")).toContainText("has ended");
    // Selecting a body opens the measuring tools.
    await page.keyboard.press("o");
    await page.keyboard.press("y");
    await checkTabs(page, ["Tools", "Free body", "Table", "Trials", "Data", "In words", "Plots"]);
    for (const opener of ["Table and sound", "Share", "Help", "Language and access", "Clear my work"]) {
      await checkDialog(page, opener);
    }
    const handIn = await downloaded(page, "Hand in");

    await page.getByRole("textbox", { name: "Your name" }).fill("");
    await page.keyboard.press("Enter");
    await button(page, "Build").click();
    await checkTabs(page, ["Scene", "Questions", "Text", "Marking"]);
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      button(page, "Add hand-ins").click(),
    ]);
    await chooser.setFiles({ name: "one.html", mimeType: "text/html", buffer: handIn });
    const summary = await downloaded(page, "Save the summary");
    await check(page);
    await button(page, "Compare").click();
    await check(page);

    for (const [link, part] of [
      ["#lab=why-symplectic", "#scores"],
      ["#lab=magnet-grid", "#keys"],
      ["#lab=nothing", "#news"],
      ["#lab=ramp&colour=red", "#trouble"],
      ["#python=verlet", "#code"],
      ["#lang=ar&lab=ramp", "#readouts"],
      ["#lang=en", ".card"],
    ]) {
      await page.goto(link);
      await expect(page.locator(part).first()).toBeVisible();
      await check(page);
    }
    for (const file of [handIn, summary]) {
      await page.goto("about:blank");
      await page.setContent(file.toString());
      await check(page);
    }
  });
}

test("with reduced motion a lab waits for Play, and with high contrast the page is black on white", async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce", forcedColors: "active" });
  await open(page, linkTo(FALL.replace("wait: true, ", "")));
  await expect(button(page, "Play")).toBeVisible();
  await expect(page.locator("#time")).toHaveText("t = 0.000 s");
  await expect(page.locator("#page")).toHaveAttribute("style", /--ink: #000000ff;.*--sky: #ffffffff;/);
});

test("the site carries the manual", async ({ page, context }) => {
  await page.goto("");
  const [manual] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("link", { name: "Manual" }).click(),
  ]);
  await expect(manual.getByRole("heading", { level: 1 }).last()).toBeVisible();
  await expect(manual).toHaveTitle(/Forcelab/);
});
