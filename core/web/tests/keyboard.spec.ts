// All is done by the keyboard alone, and every control is found by its role and its name.

import { readFileSync } from "node:fs";
import { colourfulPixels, expect, FALL, linkTo, test } from "./page.ts";

const named = (page, role, name) => page.getByRole(role, { name, exact: typeof name === "string" });
const spoken = (page, words) => expect(page.getByRole("status").filter({ hasText: words })).toHaveCount(1);

/** Presses Tab, forwards or back, until a control has the focus. Nothing may lie over that control. */
async function reach(page, role, name) {
  const control = named(page, role, name).first();
  await expect(control).toBeEnabled();
  const order = () => control.evaluate((own) => document.activeElement.compareDocumentPosition(own));
  for (let presses = 0; (await order()) !== 0; presses++) {
    expect(presses, `Tab does not lead to ${name}`).toBeLessThan(80);
    await page.keyboard.press((await order()) & 2 ? "Shift+Tab" : "Tab");
  }
  const isInSight = await control.evaluate((own) => {
    const { x, y, width, height } = own.getBoundingClientRect();
    return own.contains(document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 10)));
  });
  expect(isInSight, `${name} is hidden`).toBe(true);
}

async function press(page, role, name, key = "Enter") {
  await reach(page, role, name);
  await page.keyboard.press(key);
}

async function type(page, role, name, text) {
  await press(page, role, name, "Control+a");
  await page.keyboard.type(text);
}

/** Plays the run to its end, and gives the acceleration that is read out. */
async function acceleration(page) {
  await press(page, "button", "Play");
  await spoken(page, /the event "metre"\. The run has ended/);
  return Number.parseFloat(
    await named(page, "group", "Readouts")
      .getByRole("row", { name: "Acceleration" })
      .getByRole("cell")
      .textContent(),
  );
}

test("a pupil does a whole lesson, from the gallery to the hand-in", async ({ page }) => {
  await page.goto("");
  await type(page, "searchbox", "Search the labs", "force and mass");
  await press(page, "link", /^3\. Force and mass/);
  await expect(named(page, "heading", "3. Force and mass")).toBeFocused();
  // For practice each answer is marked at once.
  await page.goto("#lab=lesson-3-second-law&for=practice");
  await expect(named(page, "button", "Build")).toBeDisabled();

  await type(page, "textbox", "Your name", "Student One");
  await press(page, "radio", "2 kg against 1 kg", "Space");
  await expect(named(page, "application", /^The scene/)).toHaveAccessibleDescription(
    /What moves: the left mass, the right mass/,
  );
  // The driving force is the weight of 1 kg, so the mass that moves is 9.81 N over the acceleration.
  const a = await acceleration(page);
  const mass = 9.81 / a;
  await press(page, "button", "Trials");
  await expect(named(page, "group", "Trials")).toBeFocused();
  await press(page, "button", "Record trial");
  await spoken(page, "Trial 1 is recorded.");

  await type(page, "textbox", "Left mass: exact value", "4\n");
  await spoken(page, "The lab is back at its start.");
  expect(await acceleration(page)).toBeCloseTo((3 * 9.81) / (mass + 2), 2);
  await press(page, "button", "Record trial");
  await press(page, "slider", "Left mass", "Home");
  await expect(named(page, "slider", "Left mass")).toHaveAttribute("aria-valuetext", "1 kg");

  await type(page, "textbox", /Find the total mass/, `${mass.toFixed(2)} kg`);
  await press(page, "radio", "It stays the same", "ArrowDown");
  await type(page, "textbox", /find the tension/, (((mass - 1) / 2) * (9.81 + a)).toFixed(1));
  await type(page, "textbox", /Explain why the speed/, "A steady force gives a steady acceleration.");
  await expect(page.getByRole("status").filter({ hasText: "That is right." })).toHaveCount(4);

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "button", "Hand in")]);
  const report = readFileSync(await download.path(), "utf8");
  for (const words of ["Student One", "It is three times as large", "a steady acceleration", "<h2>Trials"]) {
    expect(report).toContain(words);
  }
});

test("a body is grabbed and placed, and then its fall is told, tabulated and heard", async ({ page }) => {
  await page.addInitScript(() => {
    const set = AudioParam.prototype.setValueCurveAtTime;
    AudioParam.prototype.setValueCurveAtTime = function (values, ...times) {
      globalThis.heard ??= [...values];
      return set.call(this, values, ...times);
    };
  });
  await page.goto(linkTo(FALL.replace("readouts:", 'plots: [(y: ["ball.y"])], readouts:')));
  // There is nothing to point at until the lab has started and has been drawn.
  await expect(named(page, "cell", "0 m")).toBeVisible();
  await expect.poll(() => colourfulPixels(page)).toBeGreaterThan(0);
  await press(page, "button", "Skip to the scene");
  await page.keyboard.press("e");
  await spoken(page, "Ball, at x = 0 m, y = 10 m. It is at rest.");
  await spoken(page, "Gravity from the Earth: 16 N, down.");
  for (const key of ["Enter", "ArrowUp", "ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  await spoken(page, "Ball, at x = -0.2 m, y = 10.4 m.");
  for (const key of ["Escape", "p"]) await page.keyboard.press(key);
  await spoken(page, "The lab is paused at t = 0.500 s.");

  await press(page, "button", "Describe the scene in words");
  await expect(named(page, "group", "In words")).toContainText("Its velocity is 4 m/s, down.");
  await press(page, "button", "Plots");
  await press(page, "button", "Table and sound");
  const dialog = named(page, "dialog", "Table and sound");
  await expect(dialog.getByRole("row").last()).toHaveText("0.59.4");
  await press(page, "button", "Listen");
  // The ball falls, and so does the tone, by two octaves. Half way through it has fallen a quarter of that.
  const heard = await page.evaluate("heard");
  for (const [note, octaves] of [
    [heard[0], 2],
    [heard[heard.length / 2], 1.5],
    [heard.at(-1), 0],
  ]) {
    expect(Math.abs(Math.log2(note / 220) - octaves)).toBeLessThan(0.2);
  }
  await page.keyboard.press("Escape");
  await expect(named(page, "button", "Table and sound")).toBeFocused();
  await press(page, "button", "Close");
  await expect(named(page, "button", "Measure")).toBeFocused();
});

test("single keys can be kept to the scene, and announcements can be switched off", async ({ page }) => {
  await page.goto(linkTo(FALL));
  await press(page, "button", "Language and access");
  await press(page, "checkbox", /^Single keys/, "Space");
  await press(page, "checkbox", /^Tell a screen reader/, "Space");
  await page.reload();
  await press(page, "button", "Reset", "f");
  await press(page, "application", /^The scene/, "p");
  await expect(named(page, "slider", "Timeline")).toHaveAttribute("aria-valuetext", "t = 0.500 s");
  await expect(named(page, "checkbox", "Forces")).toBeChecked();
  await expect(page.getByRole("status").filter({ hasText: /./ })).toHaveCount(0);
});
