// What the page does for the WebAssembly module. `src/bridge.rs` declares the same.

import { ask, type Guest, leave } from "./python.ts";

export { focusSoon } from "./focus.ts";
export { playTone, stopTone } from "./tone.ts";

/** What the page sends to a worker: first the compiled module and any script, and then one request at a time. */
export type ToWorker = { module: WebAssembly.Module; script: Uint8Array | undefined } | Uint8Array;

/** What a worker sends back: an answer, or the cause of its death. */
export type FromWorker = Uint8Array | string;

/** Pyodide, as one simulation in its worker sees it. */
export type Python = { call(request: Uint8Array, serve: (question: Uint8Array) => Uint8Array): Uint8Array };

/** What differs between the page and a worker, or is known only once the module has been compiled. */
export const hooks: {
  module?: WebAssembly.Module;
  startWorker?: () => Worker;
  onAnswer?: () => void;
  onCrash?: (message: string) => void;
} = {};

/** A simulation, in a worker of its own or in the one that has Python. */
export class Channel {
  death: string | undefined;
  isOverdue = false;
  isLost = false;
  private waiting: Uint8Array | undefined;
  private output = "";
  private readonly worker: Worker | undefined;
  private readonly guest: Guest | undefined;

  constructor(script: Uint8Array | undefined, seconds: number | undefined) {
    if (script !== undefined && seconds !== undefined) {
      this.guest = { script, seconds, hear: (news) => this.hear(news) };
      return;
    }
    try {
      this.worker = hooks.startWorker?.();
      this.worker?.postMessage({ module: hooks.module as WebAssembly.Module, script } satisfies ToWorker);
    } catch (error) {
      this.death = String(error);
    }
    this.worker?.addEventListener("message", ({ data }: MessageEvent<FromWorker>) =>
      this.hear(typeof data === "string" ? { death: data } : { answer: data }),
    );
    this.worker?.addEventListener("error", (event) => {
      event.preventDefault();
      this.death ??= event.message ?? event.type;
    });
  }

  private hear(news: Parameters<Guest["hear"]>[0]): void {
    if ("answer" in news) this.waiting = news.answer;
    if ("death" in news) this.death ??= news.death;
    if ("printed" in news) this.output += news.printed;
    this.isOverdue ||= "isOverdue" in news;
    this.isLost ||= "isLost" in news;
    hooks.onAnswer?.();
  }

  send(request: Uint8Array): void {
    if (this.guest !== undefined && !this.isLost)
      ask(this.guest, request, hooks.module as WebAssembly.Module);
    this.worker?.postMessage(request satisfies ToWorker, [request.buffer]);
  }

  answer(): Uint8Array | undefined {
    const answer = this.waiting;
    this.waiting = undefined;
    return answer;
  }

  printed(): string {
    const output = this.output;
    this.output = "";
    return output;
  }

  close(): void {
    this.worker?.terminate();
    if (this.guest !== undefined) leave(this.guest);
  }
}

export function chooseFiles(multiple: boolean): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export async function readFile(file: Blob | Response): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

export async function readSite(name: string): Promise<Uint8Array> {
  // A page that is a file has no site, and its policy would report the attempt.
  const response = address() === "" ? Response.error() : await fetch(name);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  return readFile(response);
}

export async function toPng(canvas: HTMLCanvasElement): Promise<Uint8Array> {
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (blob === null) throw new DOMException("", "EncodingError");
  return readFile(blob);
}

export function download(name: string, contents: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function copyField(id: string): void {
  (document.getElementById(id) as HTMLInputElement).select();
  // The newer interface is missing on plain HTTP, which is how a teacher's laptop serves the room.
  document.execCommand("copy");
}

export function readStored(key: string): string | undefined {
  return localStorage.getItem(key) ?? undefined;
}

export function writeStored(key: string, text: string | undefined): void {
  if (text === undefined) localStorage.removeItem(key);
  else localStorage.setItem(key, text);
}

/** The link that `forcelab share` or the page's own button has put into this file, if this is such a file. */
export function ownLink(): string | undefined {
  return document.querySelector<HTMLMetaElement>("meta[name=forcelab-link]")?.content;
}

export function address(): string {
  return ownLink() === undefined ? location.origin + location.pathname : "";
}

export function manual(): string | undefined {
  return document.querySelector<HTMLLinkElement>("link[rel=help]")?.href;
}

/** A link that differs only in its language takes the place of the present one in the history. */
export function showLink(link: string): void {
  const [old, next] = [location.hash.slice(1), link].map((whole) =>
    whole.split("&").filter((part) => part !== "" && !part.startsWith("lang=")),
  );
  history[String(old) === String(next) ? "replaceState" : "pushState"](null, "", `#${link}`);
}

export function toggleFullScreen(): void {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
  // A frame that does not allow it stays as it is.
  change?.catch(() => {});
}

export function reportCrash(message: string): void {
  hooks.onCrash?.(message);
}

export function now(): number {
  return performance.now() / 1000;
}
