// A lesson, from the teacher's link to the gradebook.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { PROGRAM } from "../tools/desktop.ts";
import { button, choose, downloaded, expect, open, playToEnd, tab, test } from "./page.ts";

const LESSON = "../../tests/frozen/hand-in-1/lesson.ron";

const mass = (page) => page.getByRole("textbox", { name: "Find the block's mass." });
const words = (page) => page.getByRole("textbox", { name: "Explain how you found it." });

async function openAsTeacher(page) {
  await page.goto("");
  await choose(page, "Open a file…", "lesson.ron", readFileSync(LESSON));
  await expect(page.locator("#layers")).toBeVisible();
}

async function pupilsLink(page) {
  await openAsTeacher(page);
  await button(page, "Share").click();
  const link = await page.locator("#link").inputValue();
  await page.goto("about:blank");
  return link;
}

/** Types a name, predicts and plays. Gives the mass that the push and the speed show. */
async function measureMass(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Your name").press("Enter");
  await page.getByLabel("Faster and faster").check();
  await playToEnd(page);
  await expect(page.getByLabel("Steadily")).toBeDisabled();
  return (6 * 0.5) / Number.parseFloat(await page.locator("#readouts tbody td").first().textContent());
}

test("three pupils go from the link to their hand-ins, and each gets the right mark", async ({
  page,
}, info) => {
  await open(page, await pupilsLink(page));
  await expect(button(page, "Build")).toBeDisabled();
  const files = [];
  for (const [name, factor] of [
    ["Pupil A", 1],
    ["Pupil B", 9.81],
    ["Pupil C", 1],
  ]) {
    const measured = await measureMass(page, name);
    await mass(page).fill(`${(factor * measured).toFixed(2).replace(".", ",")} kg`);
    await words(page).pressSequentially("I used <b>F");
    if (name === "Pupil C") {
      await page.reload();
      await expect(page.getByLabel("Your name")).toHaveValue(name);
      await expect(words(page)).toHaveValue("I used <b>F");
    }
    files.push(info.outputPath(`${name}.html`));
    writeFileSync(files.at(-1), await downloaded(page, "Hand in"));
    await button(page, "Clear my work").click();
    await page.getByRole("dialog").getByRole("button", { name: "Clear my work" }).click();
    await expect(page.getByLabel("Your name")).toHaveValue("");
  }
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("Pupil");

  const { submissions } = JSON.parse(execFileSync(PROGRAM, ["grade", LESSON, ...files, "--json"]).toString());
  const marks = submissions.map(({ name, score, checks }) => [
    name,
    score,
    /its weight/.test(checks[0].message),
  ]);
  expect(marks).toEqual([
    ["Pupil A", 2, false],
    ["Pupil B", 0, true],
    ["Pupil C", 2, false],
  ]);

  // A hand-in is a report, and Forcelab opens it again.
  await page.goto(`file://${files[0]}`);
  await expect(page.getByText("I used <b>F")).toBeVisible();
  expect(
    await page
      .locator("img")
      .first()
      .evaluate((picture) => picture.naturalWidth),
  ).toBeGreaterThan(500);
  await page.goto("");
  await choose(page, "Open a file…", "work.html", readFileSync(files[0]));
  await expect(words(page)).toHaveValue("I used <b>F");
  await page.evaluate(() => localStorage.clear());

  // The teacher gets the same marks with no terminal.
  await openAsTeacher(page);
  await button(page, "Build").click();
  await tab(page, "Marking").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Add hand-ins").click(),
  ]);
  await chooser.setFiles(files);
  await expect(page.locator("#tool tbody tr")).toHaveText(["Pupil A2/2", "Pupil B0/2", "Pupil C2/2"]);
  expect((await downloaded(page, "Save the gradebook")).toString()).toContain("Pupil B");
  expect((await downloaded(page, "Save the summary")).toString()).toContain("I used &lt;b&gt;F");
});

test("storage that is blocked is said at once, and the answers are still handed in", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  await open(page, await pupilsLink(page));
  await expect(page.getByRole("alert")).toContainText("cannot be kept on this device");
  await measureMass(page, "Pupil A");
  await words(page).fill("Nothing is lost.");
  expect((await downloaded(page, "Hand in")).toString()).toContain("Nothing is lost.");
});

test("a teacher builds a cart with a hanging mass by mouse, and makes a lesson of it", async ({ page }) => {
  await open(page, "#lab=empty");
  for (const part of ["Table", "Block", "Weight", "Pulley"]) {
    await button(page, part).click();
    await expect(page.getByLabel("The part to edit").locator("option:checked")).toContainText(
      new RegExp(part, "i"),
    );
  }
  await tab(page, "Questions").click();
  await page.getByLabel("Make a mystery of").selectOption({ label: "mass of block" });
  await expect(page.getByLabel("The slider mass is a mystery")).toBeChecked();
  await button(page, "With a number").click();
  await expect(page.getByLabel("Right answer")).toHaveValue("mass");
  await button(page, "Preview as a pupil").click();
  await page.locator(".question input").fill("100 kg");
  await expect(page.locator(".remark")).toContainText("not right");
  await button(page, "Back to the questions").click();
  await button(page, "Share").click();
  await expect(page.locator("#link")).toHaveValue(/file=/);
});
