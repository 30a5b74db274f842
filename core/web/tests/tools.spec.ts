// The controls and the tools, on a ball that falls with s = g·t²/2.

import { readFileSync, writeFileSync } from "node:fs";
import { forcelab } from "../tools/desktop.ts";
import {
  button,
  choose,
  downloaded,
  expect,
  FALL,
  linkTo,
  measure,
  open,
  playToEnd,
  tab,
  test,
} from "./page.ts";

const readouts = (page) => page.locator("#readouts");

test.beforeEach(({ page }) => open(page, linkTo(FALL)));

test("a slider changes the fall, and the timeline goes back", async ({ page }) => {
  await page.getByRole("textbox", { name: "g: exact value" }).fill("15,9");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("slider", { name: "g", exact: true })).toHaveValue("159");
  await page.getByRole("slider", { name: "g", exact: true }).press("ArrowRight");
  await playToEnd(page);
  await expect(readouts(page)).toContainText("2 m");
  await page.getByRole("slider", { name: "Timeline" }).fill("250");
  await expect(page.locator("#time")).toHaveText("t = 0.250 s");
  await expect(readouts(page)).toContainText("0.5000 m");
});

test("a click selects the ball, and its diagram has its weight", async ({ page }) => {
  const { width, height } = await page.locator("#scene").boundingBox();
  await page.locator("#scene").click({ position: { x: width / 2, y: height * 0.28 } });
  await expect(page.getByRole("row", { name: /gravity/ })).toHaveText(/16\.000−16\.000/);
});

test("a plot is fitted, and exported", async ({ page }) => {
  await playToEnd(page);
  await measure(page, "Plots");
  await page.getByRole("combobox", { name: "New plot of…" }).selectOption("ball.vy");
  await button(page, "Line").click();
  await expect(page.locator("#plots")).toContainText("-8.000 m/s²");
  const { x, y, width } = await page.locator("#plot-0").boundingBox();
  await page.mouse.move(x + 0.3 * width, y + 30);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + 30);
  await page.mouse.up();
  await expect(page.locator("#plots")).toContainText("slope -8.000 m/s²");
  expect((await downloaded(page, "Export CSV…")).toString()).toMatch(
    /^\ufefft \(s\),ball.vy \(m\/s\).*0.5,-4.0\s*$/s,
  );
  expect((await downloaded(page, "Export PNG…")).toString("latin1", 1, 4)).toBe("PNG");
});

test("trials are recorded, and leaving asks about them", async ({ page }) => {
  await playToEnd(page);
  await measure(page, "Trials");
  await button(page, "Record trial").click();
  expect((await downloaded(page, "Export CSV…")).toString()).toMatch(/8.0,0.5,1.0\s*$/);
  await button(page, "Labs").click();
  await button(page, "Cancel").click();
  await button(page, "Labs").click();
  expect((await downloaded(page, "Save")).toString()).toContain("trials:");
  await expect(page.getByRole("searchbox")).toBeVisible();
});

test("measured data is held against the run", async ({ page }) => {
  await measure(page, "Data");
  await choose(page, "Open measured data…", "video.csv", "t (s);y (m)\n0;10,1\n0,25;9,85\n0,5;9,1\n");
  await button(page, "Match").click();
  await expect(page.locator("#tool")).toContainText("Residual 0.100 m");
});

test("solvers are swapped and compared", async ({ page }) => {
  await page.getByRole("combobox", { name: "Solver", exact: true }).selectOption("euler");
  await playToEnd(page);
  // Euler's method lags by g·t·dt/2.
  await expect(readouts(page)).toContainText("0.9922 m");
  await button(page, "Compare").click();
  await button(page, "From the start").click();
  await expect(page.locator("#time")).toHaveText("t = 0.000 s");
  await playToEnd(page);
  await expect(page.locator("#scores")).toContainText("2. verlet ★");

  expect((await downloaded(page, "Energies…")).toString()).toContain("energy error (J)");
  await button(page, "Structure").click();
  // Verlet keeps area, and is stable while ω·dt is under 2.
  await expect(page.getByRole("row", { name: /verlet/ })).toContainText(/1\.000000\s*2\.00/, {
    timeout: 60_000,
  });
  await expect(page.locator("#curves figure")).toHaveCount(3);
});

test("the scene follows the text, and a fault is marked at its place", async ({ page }) => {
  await button(page, "Build").click();
  await tab(page, "Text").click();
  const text = page.getByRole("textbox", { name: "The lab file's text" });
  await text.fill(FALL.replace("mass: 2", "/* 𝑚 */ mass: -2"));
  await expect(page.locator("#fault")).toContainText("Line 6");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("-2");
  await text.fill(FALL.replace("(0, 10, 0)", "(0, 7, 0)"));
  await expect(readouts(page)).toContainText("3 m");
  expect((await downloaded(page, "Save the lab")).toString()).toContain("(0, 7, 0)");
});

test("the desktop and the page go on from each other's recordings", async ({ page }, info) => {
  await playToEnd(page);
  await button(page, "Build").click();
  const path = info.outputPath("fall.rec");
  writeFileSync(path, await downloaded(page, "Save a recording…"));
  expect(JSON.parse(forcelab("replay", path, "--json"))).toMatchObject({
    stored: false,
    readouts: { drop: 1 },
  });

  forcelab("run", "pendulum", "--time", "0.5", "--record", path);
  await choose(page, "Open…", "pendulum.rec", readFileSync(path));
  await expect(page.locator("h1")).toHaveText(/pendulum/i);
  await button(page, "Resume here").click();
  await expect(page.locator("#time")).toHaveText(/t = [1-9]/);
});

test("a tool that the notes name opens from them", async ({ page }) => {
  await open(page, "#lab=lesson-2-range");
  await page.locator("#notes").getByRole("button", { name: "Trials" }).click();
  await expect(button(page, "Record trial")).toBeVisible();
  await expect(page.locator("#notes")).toBeInViewport();
});

test("the scene keeps its shape when a click on a body opens a panel", async ({ page }) => {
  // The ball is a quarter of the view's height above its centre.
  const { width, height } = await page.locator("#scene").boundingBox();
  await page.locator("#scene").click({ position: { x: width / 2, y: 0.28 * height } });
  await expect(page.locator("#tool")).toBeVisible();
  const stretch = () => page.locator("#scene").evaluate((canvas) => canvas.width / canvas.clientWidth);
  await expect.poll(stretch).toBe(1);
});
