// Loads the module, and runs the page.

import { XzReadableStream } from "xz-decompress";
import init, { App, HeadlessRun } from "../generated/forcelab_web.js";
import { address, hooks, ownLink } from "./bridge.ts";
import { listen } from "./events.ts";
import { show } from "./tree.ts";

/** The build puts the worker's script here, so that the one file can start workers too. */
declare const WORKER_SCRIPT: string;

/** The rest of the site is fetched after this many ms, so that it does not hold up the first lab. */
const KEEPING_DELAY = 3000;

/** The module is packed with xz whatever the server does, because a file has no server to do it. */
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch((document.getElementById("module") as HTMLLinkElement).href);
  if (!response.ok || response.body === null) throw new Error(`${response.status} ${response.statusText}`);
  const bytes = new XzReadableStream(response.body);
  return WebAssembly.compileStreaming(
    new Response(bytes, { headers: { "Content-Type": "application/wasm" } }),
  );
}

function giveUp(message: string): void {
  const notice = Object.assign(document.createElement("p"), { id: "fatal", role: "alert" });
  notice.textContent = message;
  document.body.replaceChildren(notice);
}

/** Gives what `forcelab run --json` gives as `hash` and `step_seconds`. */
async function run(link: string, time: number): Promise<unknown> {
  using headless = HeadlessRun.start(link, time);
  for (;;) {
    const json = headless.poll();
    if (json !== undefined) return JSON.parse(json);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

async function start(): Promise<void> {
  const module = await compile();
  await init({ module_or_path: module });
  const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
  hooks.module = module;
  hooks.startWorker = () => new Worker(script);
  const running = new AbortController();
  hooks.onCrash = (message) => {
    running.abort();
    giveUp(message);
  };

  const dark = matchMedia("(prefers-color-scheme: dark)");
  const contrast = matchMedia("(prefers-contrast: more), (forced-colors: active)");
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const app = App.start(location.hash.slice(1) || (ownLink() ?? ""), [...navigator.languages]);
  const followAccess = () => app.setAccess(contrast.matches, still.matches);
  app.setDark(dark.matches);
  followAccess();
  dark.addEventListener("change", () => app.setDark(dark.matches));
  for (const query of [contrast, still]) query.addEventListener("change", followAccess);
  hooks.onAnswer = () => running.signal.aborted || app.work();
  listen(app, running.signal);

  const root = document.createElement("div");
  document.body.replaceChildren(root);
  let last = performance.now();
  requestAnimationFrame(function frame(time) {
    const tree = app.frame(Math.max(time - last, 0) / 1000);
    last = time;
    if (tree !== undefined) {
      show(JSON.parse(tree), root, (control, value, isFinal) => app.act(control, value, isFinal));
      if (document.title !== app.title()) document.title = app.title();
      const [lang, dir] = [app.language(), app.direction()];
      if (document.documentElement.lang !== lang) Object.assign(document.documentElement, { lang, dir });
    }
    if (!running.signal.aborted) requestAnimationFrame(frame);
  });
  Object.assign(globalThis, { forcelab: { run } });

  // Where the browser will not keep the site, it still works online.
  const keep = () => navigator.serviceWorker?.register("keeper.js").catch(() => {});
  if (address() !== "") setTimeout(keep, KEEPING_DELAY);
}

start().catch((error: unknown) => {
  const notice = document.getElementById("failed");
  if (notice !== null) giveUp(`${notice.textContent} (${error})`);
});
