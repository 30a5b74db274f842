// The one worker that has Python. Every simulation that runs a student's code lives in it, each with a fresh
// module, so that only a hang or a crash makes the page load Python again.

/** The build puts here the name of the worker's script, and the folder that has Pyodide. */
declare const PYTHON: { script: string; folder: string };

/** What the page sends: the module first, then a simulation's script, a request, or the news that it has ended. */
export type ToPython =
  | { module: WebAssembly.Module; folder: string }
  | { id: number; script: Uint8Array }
  | { id: number; request: Uint8Array }
  | { id: number };

/** What the worker sends back. */
export type FromPython = { isReady: true } | { printed: string } | { answer: Uint8Array } | { death: string };

/** A simulation in that worker, as the page sees it. */
export type Guest = {
  readonly script: Uint8Array;
  /** How long one of its requests may take. */
  readonly seconds: number;
  hear(news: FromPython | { isOverdue: true } | { isLost: true }): void;
};

/** The simulations that the worker has, each with its number there. */
const guests = new Map<Guest, number>();

/** The requests that have had no answer. The worker is given one at a time, so that a hang has one culprit. */
let queue: { guest: Guest; request: Uint8Array }[] = [];

let worker: Worker | undefined;
let isReady = false;
let deadline: ReturnType<typeof setTimeout> | undefined;
let count = 0;

export function ask(guest: Guest, request: Uint8Array, module: WebAssembly.Module): void {
  queue.push({ guest, request });
  goOn(module);
}

export function leave(guest: Guest): void {
  // A request that is being worked on stays, so that it is still timed.
  queue = queue.filter((entry, place) => entry.guest !== guest || (place === 0 && deadline !== undefined));
  const id = guests.get(guest);
  if (id !== undefined) post({ id });
  guests.delete(guest);
}

function post(message: ToPython): void {
  worker?.postMessage(message);
}

function goOn(module: WebAssembly.Module): void {
  const next = queue[0];
  if (next === undefined || deadline !== undefined) return;
  if (worker === undefined) start(module);
  if (!isReady) return;
  const { guest, request } = next;
  const id = guests.get(guest) ?? count++;
  if (!guests.has(guest)) post({ id, script: guest.script });
  guests.set(guest, id);
  post({ id, request });
  deadline = setTimeout(() => replace({ isOverdue: true }, module), 1000 * guest.seconds);
}

function start(module: WebAssembly.Module): void {
  // A worker that is loaded from an address would not be held to the page's content security policy.
  const source = `import ${JSON.stringify(new URL(PYTHON.script, location.href))};`;
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const own = new Worker(address, { type: "module", name: "python" });
  own.onerror = (event) => {
    event.preventDefault();
    if (worker === own) replace({ death: event.message ?? event.type }, module);
  };
  own.onmessage = ({ data }: MessageEvent<FromPython>) => {
    if (worker !== own) return;
    if ("death" in data) return replace(data, module);
    const guest = queue[0]?.guest;
    if ("answer" in data) finish();
    if ("isReady" in data) isReady = true;
    else guest?.hear(data);
    goOn(module);
  };
  worker = own;
  post({ module, folder: new URL(PYTHON.folder, location.href).href });
}

function finish(): void {
  clearTimeout(deadline);
  deadline = undefined;
  queue.shift();
}

/** Ends the worker and its simulations. One that has not started yet goes on in the next worker. */
function replace(cause: Parameters<Guest["hear"]>[0], module: WebAssembly.Module): void {
  const [culprit, lost] = [queue[0]?.guest, [...guests.keys()]];
  worker?.terminate();
  [worker, isReady] = [undefined, false];
  finish();
  queue = queue.filter(({ guest }) => !guests.has(guest));
  guests.clear();
  for (const guest of lost) if (guest !== culprit) guest.hear({ isLost: true });
  culprit?.hear(cause);
  goOn(module);
}
