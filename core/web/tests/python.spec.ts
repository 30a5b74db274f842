// A student's Python in the page.

import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as unwatched } from "@playwright/test";
import { forcelab, typeCode } from "../tools/desktop.ts";
import { button, downloaded, expect, open, test, time } from "./page.ts";

const solution = (name) => readFileSync(`../../tests/solutions/${name}.py`, "utf8");
const STARTER = readFileSync("../../labs/starters/force.py", "utf8");
const FORCES = "return [-k*body.position for body in bodies]";

const editor = (page) => page.getByRole("textbox", { name: "Your Python" });

async function run(page, text) {
  await typeCode(page, text);
  await button(page, "Run").click();
}

async function check(page, score) {
  await button(page, "Check").click();
  await expect(page.locator("#report")).toContainText("Checking");
  await expect(page.locator("#score")).toHaveText(score, { timeout: 150_000 });
}

/** Records the address of every Python that is loaded. */
function loads(page) {
  const fetched = [];
  page.on("request", (request) => request.url().endsWith("pyodide.asm.wasm") && fetched.push(request.url()));
  return fetched;
}

test("a student takes verlet from its starter to full marks, and hands it in", async ({ page }) => {
  test.setTimeout(360_000);
  const fetched = loads(page);
  await page.goto("");
  await page.getByRole("link", { name: "From Euler to Verlet" }).click();
  await expect(editor(page)).toContainText("Euler's method");
  await expect(page.locator("#report")).toContainText("velocity Verlet");
  await expect(page.locator("#layers")).toBeVisible();
  expect(fetched).toEqual([]);

  await button(page, "Run").click();
  await expect(page.locator("#scores")).toContainText("my-verlet");
  await expect.poll(() => time(page)).toBeGreaterThan(0.5);
  // The reference's two runs have workers of their own, which have no Python.
  const names = () => Promise.all(page.workers().map((it) => it.evaluate("name").catch(String)));
  await expect.poll(async () => (await names()).sort().join()).toMatch(/^,+python$/);
  await button(page, "Pause").click();
  await check(page, "0 of 10 points");
  await expect(page.locator("#report")).toContainText("this is still Euler's method");

  await run(page, solution("verlet").replace("dt**2", "dt^2"));
  await expect(page.locator("#fault")).toContainText("plugin.py, line 7");
  await expect(page.locator(".cm-lintRange-error")).not.toHaveCount(0);
  await run(page, solution("verlet"));
  await expect(page.locator("#fault")).toHaveCount(0);
  await button(page, "Pause").click();
  await button(page, "Reset").click();
  await check(page, "10 of 10 points");
  expect(fetched).toHaveLength(1);

  await page.reload();
  await expect(editor(page)).toContainText("new_a");
  const path = join(mkdtempSync(join(tmpdir(), "forcelab-")), "work.py");
  writeFileSync(path, await downloaded(page, "Hand in"));
  expect(JSON.parse(forcelab("grade", "verlet", path, "--json")).submissions[0].score).toBe(10);
  expect(fetched).toHaveLength(1);
});

test("a force, a backend and a lab run too, and a hidden check stays hidden", async ({ page }) => {
  for (const [name, score] of [
    ["double-well", "6 of 6 points"],
    ["bouncing-balls", "10 of 10 points"],
  ]) {
    await open(page, `#python=${name}`);
    await expect(editor(page)).toContainText(name === "double-well" ? "def well" : "my-engine");
    await typeCode(page, solution(name));
    await check(page, score);
  }
  await page.goto("#python=lab");
  await expect(editor(page)).toContainText("class Bounce");
  await editor(page).press("Control+Enter");
  const drop = page.locator("#settings input.number");
  await expect(drop).toHaveValue("2");
  await button(page, "Pause").click();
  await drop.fill("4");
  await drop.press("Enter");
  await expect(page.locator("#readouts")).toContainText("4 m");
  // Run keeps the settings.
  await button(page, "Run").click();
  await expect(button(page, "Pause")).toBeVisible();
  await expect(drop).toHaveValue("4");
});

test("whatever the code does ends only its run", async ({ page }) => {
  const fetched = loads(page);
  await open(page, "#python=force");
  for (const [code, words, pythons] of [
    ["return None", "nothing (None)", 1],
    ["input()", "cannot call input()", 1],
    ["exit()", "called exit()", 1],
    ["return trap(t, bodies, k)", "calls itself", 1],
    ["kept = []\n    while True: kept.append('x'*10**6)", "run out of memory", 1],
    ["while True: print('again')", "no answer for 5 s", 1],
    ["import os; os._exit(0)", "Python has ended", 2],
  ]) {
    await run(page, STARTER.replace(FORCES, code));
    await expect(page.locator("#fault")).toContainText(words);
    expect(fetched).toHaveLength(pythons);
  }
  await run(page, STARTER.replace(FORCES, `print("<b>Größe</b>"); 1/(t < 1); ${FORCES}`));
  await expect(page.locator("#fault")).toContainText("ZeroDivisionError");
  await page.getByRole("button", { name: /^Log/ }).click();
  await expect(page.locator("#log")).toContainText("<b>Größe</b>");
});

test("a teacher's own assignment opens from its file, and again after a reload", async ({ page }) => {
  const text = readFileSync("../../labs/assignments/double-well.ron", "utf8").replace(
    "A force from",
    "My own",
  );
  await page.goto("");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Open a file…").click(),
  ]);
  await chooser.setFiles({ name: "assignment.ron", mimeType: "text/plain", buffer: Buffer.from(text) });
  await typeCode(page, "# mine");
  await page.reload();
  await expect(page.locator("h1")).toContainText("My own");
  await expect(editor(page)).toHaveText("# mine");
  await button(page, "Start over").click();
  await expect(editor(page)).toContainText("def well");
  await page.reload();
  await button(page, "Bring my code back").click();
  await expect(editor(page)).toHaveText("# mine");
});

test("a second tab follows the first, and so overwrites nothing", async ({ page, context }) => {
  await open(page, "#python=force");
  const second = await context.newPage();
  await open(second, "#python=force");
  await page.bringToFront();
  await typeCode(page, "# mine");
  await second.bringToFront();
  await expect(editor(second)).toHaveText("# mine");
});

test("blocked storage is said at once", async ({ page }) => {
  await page.addInitScript("Storage.prototype.setItem = () => { throw new Error('full') }");
  await open(page, "#python=force");
  await typeCode(page, "# mine");
  await expect(page.locator("#outcome")).toContainText("not being kept");
});

// The browser reports each refusal as an error.
unwatched("Python's worker reaches no other origin, and not the saved work", async ({ page }) => {
  const asked = [];
  const other = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript" }).end();
  });
  await new Promise((resolve) => other.listen(0, "127.0.0.1", resolve));
  const address = `http://127.0.0.1:${other.address().port}/`;
  try {
    await open(page, "#python=force");
    await button(page, "Run").click();
    await expect.poll(() => time(page)).toBeGreaterThan(0);
    const tries = `Promise.allSettled([fetch("${address}"), import("${address}")])
      .then((all) => [...all.map((it) => it.status), typeof localStorage])`;
    const names = await Promise.all(page.workers().map((it) => it.evaluate("name").catch(String)));
    const worker = page.workers()[names.indexOf("python")];
    expect(await worker.evaluate(tries)).toEqual(["rejected", "rejected", "undefined"]);
    expect(asked).toEqual([]);
  } finally {
    other.close();
  }
});

test("simulations that share Python each draw their own random numbers", async ({ page }) => {
  await open(page, "#python=lab");
  const checked = `import random
import forcelab as fl

@fl.lab("dice")
class Dice:
    def start(self, world):
        self.twin = random.Random()
        self.twin.setstate(random.getstate())
        world.add("ball", fl.point())

    def update(self, world):
        assert random.random() == self.twin.random()
`;
  await run(page, checked);
  await expect.poll(() => time(page)).toBeGreaterThan(0.2);
  // This is tried beside the first run, and fails, so that the first goes on.
  await run(page, `${checked}        1/0\n`);
  await expect(page.locator("#fault")).toContainText("ZeroDivisionError");
  const failed = await time(page);
  await expect.poll(() => time(page)).toBeGreaterThan(failed + 0.5);
});
