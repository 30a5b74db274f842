// Measures the page beside the desktop program. It exits with 1 if a target is missed.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import {
  forcelab,
  LAUNCH,
  labNames,
  PROGRAM,
  predict,
  runInPage,
  SITE,
  type Summary,
  typeCode,
} from "./desktop.ts";

const PORT = 8432;
const GAMES = ["magnets", "hole", "boids", "spray", "magnet-grid"];

/** The lab, the solver and the simulated time of each run that is timed. */
const RUNS = [
  ["gas", "verlet", 5],
  ["gas", "rapier", 5],
  ["magnets", "verlet", 20],
  ["boids", "verlet", 5],
  ["spray", "verlet", 5],
  ["double-pendulum", "rk4", 100],
] as const;

function report(name: string, value: number, unit: string, isMet = true): void {
  console.log(`${name.padEnd(44)} ${value.toPrecision(3)} ${unit}${isMet ? "" : "   MISSED"}`);
  if (!isMet) process.exitCode = 1;
}

function sizes(): void {
  const packed = (names: string[]) =>
    names.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0) / 1e6;
  const first = packed(readdirSync(SITE).filter((name) => /^(index|forcelab-)/.test(name)));
  report("fetched before a lab moves, gzipped", first, "MB", first <= 3.5);
  const all = readdirSync(SITE, { recursive: true, encoding: "utf8" });
  report("Python, gzipped", packed(all.filter((name) => /^py(thon-|odide-.*[/\\])/.test(name))), "MB");
  const path = join(SITE, "..", "bench.html");
  forcelab("share", "ramp", "-o", path);
  const single = statSync(path).size / 1e6;
  report("the one file", single, "MB", single <= 6);
}

async function open(page: Page, link: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(`http://127.0.0.1:${PORT}/#${link}`);
  await page.locator("#layers").waitFor();
}

/** The two take turns, and each counts with the best of five. */
async function simulation(page: Page): Promise<void> {
  await open(page, "lab=lesson-1-falling");
  for (const [lab, solver, time] of RUNS) {
    let [native, web] = [Infinity, Infinity];
    for (let round = 0; round < 5; round++) {
      const summary: Summary = JSON.parse(
        forcelab("run", lab, `--solver=${solver}`, `--time=${time}`, "--threads=1", "--json"),
      );
      native = Math.min(native, summary.step_seconds);
      web = Math.min(web, (await runInPage(page, `lab=${lab}&solver=${solver}`, time)).step_seconds);
    }
    report(
      `${lab} on ${solver}`,
      web / native,
      `times the native ${native.toFixed(3)} s`,
      web <= 1.5 * native,
    );
  }
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** Presses Play, and gives the simulated time that passes in a second. */
function pace(page: Page): Promise<number> {
  return page.evaluate(`(async () => {
    const [button, frame] = [document.getElementById("play"), () => new Promise(requestAnimationFrame)];
    const time = () => Number(document.getElementById("time").textContent.split(" ")[2]);
    const [pressed, samples] = [performance.now(), []];
    button.click();
    while (button.textContent === "Play") await frame();
    while (button.textContent !== "Play" && performance.now() < pressed + 3000) {
      if (time() !== samples.at(-1)?.[1]) samples.push([performance.now() / 1000, time()]);
      await frame();
    }
    const [first, last] = [samples[1], samples.at(-1)];
    return (last[1] - first[1]) / (last[0] - first[0]);
  })()`);
}

/** Clicks a control. Gives the ms from the click until the next picture is on screen, by the browser's own timing. */
async function click(page: Page, control: string, across: number, wait: number): Promise<number> {
  const box = await page.locator(control).first().boundingBox();
  if (box === null) throw new Error(`${control} is not shown`);
  await page.mouse.click(box.x + box.width * across, box.y + box.height / 2);
  await page.waitForTimeout(wait);
  // The browser reports no answer that is quicker than 16 ms.
  return page.evaluate("Math.max(16, ...durations.splice(0))");
}

/** Uses each control five times, and gives the median answer of the slowest. */
async function slowestAnswer(page: Page): Promise<[string, number]> {
  await page.evaluate(`globalThis.durations = [];
    new PerformanceObserver((list) => durations.push(...list.getEntries().filter((it) => it.interactionId).map((it) => it.duration)))
      .observe({ type: "event", durationThreshold: 16 })`);
  const controls = {
    Play: "#play",
    Pause: "#play",
    "a layer": "#layers input",
    "a slider": "#settings input[type=range]",
    Reset: "[data-control=Reset]",
  };
  const answers = new Map<string, number[]>();
  for (let round = 0; round < 5; round++) {
    for (const [name, control] of Object.entries(controls)) {
      // The slider gets a new value in each round, and Pause comes while the lab runs.
      const answer = await click(page, control, round % 2 ? 0.3 : 0.6, name === "Play" ? 250 : 700);
      answers.set(name, [...(answers.get(name) ?? []), answer]);
    }
  }
  const medians = [...answers].map(([name, times]): [string, number] => [name, median(times)]);
  return medians.reduce((slowest, next) => (next[1] > slowest[1] ? next : slowest));
}

/** Presses Run, and gives the seconds until the scene of the text that has this title moves. */
async function runPython(page: Page, text: string, title: string): Promise<number> {
  await typeCode(page, text.replace("LAB", title));
  return page.evaluate(`(async () => {
    const [pressed, frame] = [performance.now(), () => new Promise(requestAnimationFrame)];
    document.getElementById("run").click();
    const moves = () => Number(document.getElementById("time").textContent.split(" ")[2]) > 0;
    while (!document.title.startsWith("${title} ") || !moves()) await frame();
    return (performance.now() - pressed) / 1000;
  })()`);
}

/** A force on ten bodies, under `rk4` at the usual step. */
async function python(page: Page): Promise<void> {
  const lab = `
@fl.lab("LAB")
class Drop:
    def start(self, world):
        world.add("ball", fl.point())
`;
  const trap = readFileSync("../../labs/starters/force.py", "utf8");
  await open(page, "python=force");
  report("Python: the first Run", await runPython(page, trap + lab, "first"), "s");
  const waits = [];
  for (let round = 0; round < 5; round++) waits.push(await runPython(page, trap + lab, `round-${round}`));
  report("Python: from Run to a moving scene", median(waits), "s", median(waits) < 1);

  await open(page, "python=force");
  await typeCode(page, trap);
  await page.locator("#run").click();
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Build" }).click();
  await page.locator("#tabs").getByRole("button", { name: "Text" }).click();
  await page.locator("#tool .cm-content").press("Control+a");
  await page.keyboard.insertText(`(title: "Ten", solver: "rk4", dt: "1/240", gravity: (0, 0, 0),
    regions: [(count: 10, size: (2, 2, 2), speed: 1, body: (shape: Point))], forces: [Plugin(name: "my-plugin")])`);
  while (!(await page.title()).startsWith("Ten ")) await page.waitForTimeout(100);
  await page.getByRole("button", { name: "Close" }).click();
  await page.getByRole("combobox", { name: "Speed" }).selectOption("10");
  const paces = [];
  for (let round = 0; round < 5; round++) {
    paces.push(await pace(page));
    await page.getByRole("button", { name: "Pause" }).click();
    await page.getByRole("button", { name: "Play" }).waitFor();
  }
  report("Python: a force on 10 bodies", median(paces), "times real time", median(paces) >= 1);
}

async function slowed(page: Page): Promise<void> {
  console.log("With the page's thread slowed four times:");
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  for (const lesson of labNames().filter((name) => name.startsWith("lesson-"))) {
    const started = performance.now();
    await open(page, `lab=${lesson}`);
    report(`${lesson}: first frame`, (performance.now() - started) / 1000, "s");
    await predict(page);
    const speed = Number(await page.getByRole("combobox", { name: "Speed" }).inputValue());
    const paces = [];
    for (let round = 0; round < 5; round++) {
      await page.waitForTimeout(1000);
      paces.push((await pace(page)) / speed);
      await page.reload();
      await page.locator("#layers").waitFor();
    }
    report(`${lesson}: pace`, median(paces), "of its speed", median(paces) >= 0.9);
    const [control, answer] = await slowestAnswer(page);
    report(`${lesson}: slowest answer`, answer, `ms, to ${control}`, answer <= 100);
  }
  for (const game of GAMES) {
    await open(page, `lab=${game}${game === "boids" ? "" : "&set.autoplay=true"}`);
    // The page takes a few seconds to find the quality that suits it.
    await page.waitForTimeout(6000);
    const rate: number = await page.evaluate(`(async () => {
      let [frames, start] = [0, performance.now()];
      for (; performance.now() < start + 3000; frames++) await new Promise(requestAnimationFrame);
      return (1000 * frames) / (performance.now() - start);
    })()`);
    report(game, rate, "frames a second");
  }
}

const server = spawn(PROGRAM, ["serve", `--port=${PORT}`]);
await once(server.stdout, "data");
const browser = await chromium.launch(LAUNCH);
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, serviceWorkers: "block" });
  const renderer = `(gl => gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL))
    (document.createElement("canvas").getContext("webgl2"))`;
  console.log(`Chromium ${browser.version()}, ${await page.evaluate(renderer)}`);
  sizes();
  // The names of some of these may be given, to run only those.
  const wanted = process.argv.slice(2);
  for (const trial of [simulation, python, slowed]) {
    if (wanted.length === 0 || wanted.includes(trial.name)) await trial(page);
  }
} finally {
  await browser.close();
  server.kill();
}
