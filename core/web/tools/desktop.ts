// The desktop program and Chromium, as the tests and the benchmark use them.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import type { LaunchOptions, Page } from "@playwright/test";

const target = resolve("../..", process.env.CARGO_TARGET_DIR ?? "target");
export const PROGRAM = join(target, "release", "forcelab");
export const SITE = join(target, "site");

/** `CHROMIUM` may name the browser. It is otherwise looked for on the path. */
export const LAUNCH: LaunchOptions = {
  executablePath:
    process.env.CHROMIUM ??
    (process.env.PATH ?? "")
      .split(delimiter)
      .flatMap((folder) => ["chromium", "google-chrome"].map((name) => join(folder, name)))
      .find(existsSync),
};

export type Summary = { hash: string; step_seconds: number };

export function forcelab(...words: string[]): string {
  return execFileSync(PROGRAM, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

export function labNames(): string[] {
  const { labs }: { labs: { name: string }[] } = JSON.parse(forcelab("list", "--json"));
  return labs.map(({ name }) => name);
}

/** Runs a link's lab to a time in one of the page's workers. */
export function runInPage(page: Page, link: string, time: number): Promise<Summary> {
  type Global = { forcelab: { run: (link: string, time: number) => Promise<Summary> } };
  return page.evaluate((wanted) => (globalThis as unknown as Global).forcelab.run(wanted.link, wanted.time), {
    link,
    time,
  });
}

/** Makes the prediction that a lesson wants before it plays. Any other lab is left as it is. */
export async function predict(page: Page): Promise<void> {
  const choice = page.locator(".question:enabled input[type=radio]").first();
  if ((await choice.count()) > 0) await choice.check();
}

/** Replaces the text in the editor of Python. */
export async function typeCode(page: Page, text: string): Promise<void> {
  await page.locator("#code .cm-content").press("Control+a");
  await page.keyboard.insertText(text);
}
