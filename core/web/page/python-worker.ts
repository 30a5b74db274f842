// The Web Worker that has Pyodide, and every simulation that uses it. `python.ts` is the page's end.

import type { loadPyodide } from "pyodide";
import { initSync, Simulator } from "../generated/forcelab_web.js";
import { hooks, type Python } from "./bridge.ts";
import type { FromPython, ToPython } from "./python.ts";

/** What is printed is sent with the answer, or after this many ms. Only the end of a flood is kept. */
const PRINTING_DELAY = 100;
const MOST_PRINTED = 32 << 10;

/** A worker's stack is small, and Python does not outlive its overflow. So calls may nest only so deep. */
const DEEPEST = 200;

type Connection = Python["call"] & { destroy(): void };

const simulations = new Map<number, { simulator: Simulator; connection: Connection }>();
let connect: () => Connection;
let printed = "";
let lastSent = 0;

function post(message: FromPython): void {
  postMessage(message);
}

hooks.onCrash = (death) => post({ death });

function sendPrinted(): void {
  if (printed !== "") post({ printed });
  [printed, lastSent] = ["", performance.now()];
}

/** Makes an allocation past the limit fail, which Python reports as a `MemoryError`. */
function limitMemory(megabytes: number): void {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > megabytes * 2 ** 20) throw new RangeError();
    return grow.call(this, pages);
  };
}

async function start(module: WebAssembly.Module, folder: string): Promise<void> {
  initSync({ module });
  limitMemory(Simulator.pythonMegabytes());
  const loader: { loadPyodide: typeof loadPyodide } = await import(`${folder}pyodide.mjs`);
  const pyodide = await loader.loadPyodide({ indexURL: folder, jsglobals: {}, env: { PYTHONHASHSEED: "0" } });
  const decoder = new TextDecoder();
  const write = (bytes: Uint8Array) => {
    printed = (printed + decoder.decode(bytes, { stream: true })).slice(-MOST_PRINTED);
    if (performance.now() - lastSent > PRINTING_DELAY) sendPrinted();
    return bytes.length;
  };
  pyodide.setStdout({ write, isatty: true });
  pyodide.setStderr({ write, isatty: true });
  pyodide.setStdin({ stdin: () => null });
  connect = pyodide.runPython(`${Simulator.pythonProgram()}from forcelab._pyodide import connect\nconnect`);
  pyodide.runPython(`sys.setrecursionlimit(${DEEPEST})`);
  post({ isReady: true });
}

async function take(message: ToPython): Promise<void> {
  if ("module" in message) return start(message.module, message.folder);
  const simulation = simulations.get(message.id);
  if ("script" in message) {
    lastSent = 0;
    const connection = connect();
    const python: Python = { call: (request, serve) => connection(request, serve) };
    simulations.set(message.id, { simulator: Simulator.start(message.script, python), connection });
  } else if ("request" in message) {
    const answer = simulation?.simulator.answer(message.request) ?? new Uint8Array();
    sendPrinted();
    post({ answer });
  } else {
    simulation?.simulator.free();
    simulation?.connection.destroy();
    simulations.delete(message.id);
  }
}

addEventListener("message", ({ data }: MessageEvent<ToPython>) => {
  take(data).catch((error: unknown) => post({ death: String(error) }));
});
