// A Web Worker that holds one simulation. The page posts it the compiled module, and then requests.

import { initSync, Simulator } from "../generated/forcelab_web.js";
import { type FromWorker, hooks, type ToWorker } from "./bridge.ts";

let simulator: Simulator | undefined;
let outOfMemory: string | undefined;

function post(message: FromWorker): void {
  postMessage(message, { transfer: typeof message === "string" ? [] : [message.buffer] });
}

// The page keeps the first cause that it hears of, which is a panic's own message if there is one.
hooks.onCrash = post;

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      initSync({ module: data.module });
      outOfMemory = Simulator.outOfMemory();
      simulator = Simulator.start(data.script);
    } else if (simulator !== undefined) {
      post(simulator.answer(data));
    }
  } catch (error) {
    // Apart from a panic, Rust reaches the instruction `unreachable` only when an allocation fails.
    const isAbort = error instanceof WebAssembly.RuntimeError && /unreachable/i.test(error.message);
    post((isAbort && outOfMemory) || String(error));
  }
});
