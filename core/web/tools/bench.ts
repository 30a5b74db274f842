// Measures the page beside the desktop program. It exits with 1 if a target is missed.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { forcelab, LAUNCH, labNames, PROGRAM, runInPage, SITE, type Summary } from "./desktop.ts";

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
  report("the whole site, gzipped", packed(readdirSync(SITE)), "MB");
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

/** Presses Play. Gives the ms until the button has changed, and the simulated time that passes in a second. */
function play(page: Page): Promise<[number, number]> {
  return page.evaluate(`(async () => {
    const [button, frame] = [document.getElementById("play"), () => new Promise(requestAnimationFrame)];
    const time = () => Number(document.getElementById("time").textContent.split(" ")[2]);
    const [pressed, samples] = [performance.now(), []];
    button.click();
    while (button.textContent === "Play") await frame();
    await frame();
    const answer = performance.now() - pressed;
    while (button.textContent !== "Play" && performance.now() < pressed + 3000) {
      if (time() !== samples.at(-1)?.[1]) samples.push([performance.now() / 1000, time()]);
      await frame();
    }
    const [first, last] = [samples[1], samples.at(-1)];
    return [answer, (last[1] - first[1]) / (last[0] - first[0])];
  })()`);
}

async function slowed(page: Page): Promise<void> {
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  for (const lesson of labNames().filter((name) => name.startsWith("lesson-"))) {
    const started = performance.now();
    await open(page, `lab=${lesson}`);
    report(`${lesson}: first frame`, (performance.now() - started) / 1000, "s");
    await page.waitForTimeout(1000);
    const speed = Number(await page.getByRole("combobox", { name: "Speed" }).inputValue());
    const [answer, rate] = await play(page);
    report(`${lesson}: Play answers in`, answer, "ms", answer <= 100);
    report(`${lesson}: pace`, rate / speed, "of its speed", rate >= 0.9 * speed);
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
  await simulation(page);
  console.log("With the page's thread slowed four times:");
  await slowed(page);
} finally {
  await browser.close();
  server.kill();
}
