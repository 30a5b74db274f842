// Builds the site into `target/site`.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { buildSync } from "esbuild";
import { buildModule } from "./module.ts";

type Contents = string | Buffer;

/** Nothing is fetched from another host, and no script runs but the page's own. */
const POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:";

const files = new Map<string, Contents>();

/** The folders of the packages that have gone into the scripts. */
const packages = new Set<string>();

function checksum(contents: Contents): string {
  return `sha256-${createHash("sha256").update(contents).digest("base64")}`;
}

function shortHash(contents: Contents): string {
  return createHash("sha256").update(contents).digest("hex").slice(0, 12);
}

/** Adds a file whose name changes with its contents, so that no cache can mix two versions. */
function addAsset(extension: string, contents: Contents, stem = "forcelab"): string {
  const name = `${stem}-${shortHash(contents)}.${extension}`;
  files.set(name, contents);
  return name;
}

function bundle(entry: string, constants: Record<string, unknown> = {}): string {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [`page/${entry}`],
    define: Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
    ),
    target: ["chrome111", "firefox121", "safari16.4"],
    format: "iife",
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    // wasm-bindgen names the bridge once for each of its functions.
    logOverride: { "duplicate-object-key": "silent" },
  });
  for (const path of Object.keys(metafile.inputs)) {
    for (const folder of path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []) packages.add(folder);
  }
  return outputFiles[0]?.text ?? "";
}

function page(policy: string, head: string, body: string): string {
  const meta = `<meta http-equiv="Content-Security-Policy" content="${POLICY}; ${policy}">`;
  const template = readFileSync("page/page.html", "utf8");
  return template.replace("<!-- head -->", () => meta + head).replace("<!-- body -->", () => body);
}

/** A package's licence is in a file of its own, or else in the comment at the head of its script. */
function notice(folder: string): string {
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const licence = file
    ? read(file)
    : read(JSON.parse(read("package.json")).main).match(/^\/\*!.*?\*\//s)?.[0];
  if (licence === undefined) throw new Error(`${folder} has no licence to pass on`);
  return `======== ${folder.replace("node_modules/", "")}\n\n${licence}\n`;
}

/** Adds Pyodide as it is published, in a folder whose name has its version. Returns that folder. */
function addPyodide(): string {
  const read = (name: string) => readFileSync(join("node_modules/pyodide", name));
  const { version }: { version: string } = JSON.parse(read("package.json").toString());
  const folder = `pyodide-${version}/`;
  const names = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
  ];
  for (const name of names) files.set(folder + name, read(name));
  files.set(`${folder}NOTICE.txt`, readFileSync("tools/pyodide.txt", "utf8").replaceAll("VERSION", version));
  return folder;
}

/** The manual's files, each with its path in the site. There are none where mdBook is not installed. */
function manual(target: string): [string, Contents][] {
  const built = spawnSync("mdbook", ["build", "../../book", "--dest-dir", join(target, "book")], {
    stdio: "inherit",
  });
  if (built.error !== undefined) {
    console.log("mdbook was not found, so this site has no manual. `cargo install mdbook` installs it.");
    return [];
  }
  if (built.status !== 0) throw new Error("mdbook could not build the manual");
  const all = readdirSync(join(target, "book"), { recursive: true, withFileTypes: true });
  const paths = all.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return paths.map((path) => [join("manual", relative(join(target, "book"), path)), readFileSync(path)]);
}

const target = buildModule();
const [site, pages] = [join(target, "site"), manual(target)];
const module = addAsset("bin", readFileSync("generated/forcelab_web_bg.wasm.xz"));
const PYTHON = { folder: addPyodide(), script: addAsset("js", bundle("python-worker.ts"), "python") };
const later = new Set([...files.keys()].filter((name) => name !== module));
const script = bundle("main.ts", { PYTHON, WORKER_SCRIPT: bundle("worker.ts") });
const style = `<style>${bundle("style.css")}</style>`;
const notices = [...packages].sort().map(notice).join("\n");

// The editor writes style sheets of its own, so those cannot be listed in a policy.
files.set(
  "index.html",
  page(
    "script-src 'self' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; connect-src 'self'; worker-src 'self' blob:",
    `${style}<link id="module" rel="preload" as="fetch" crossorigin href="${module}">` +
      (pages.length > 0 ? '<link rel="help" href="manual/index.html">' : ""),
    `<script src="${addAsset("js", script)}"></script>`,
  ),
);
// `forcelab share` and the page's own button put a link and the module into this, to make the one file.
files.set(
  "offline.txt",
  page(
    `script-src '${checksum(script)}' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; connect-src data:; worker-src blob:`,
    `<meta name="forcelab-link" content="">${style}`,
    `<link id="module" href="${module}"><script>${script}</script>` +
      `<!--\n${notices.replaceAll("--", "- -")}-->`,
  ),
);

const checksums = (isLater: boolean) =>
  Object.fromEntries(
    [...files]
      .filter(([name]) => later.has(name) === isLater)
      .map(([name, contents]) => [name, checksum(contents)]),
  );
const kept = { files: checksums(false), later: checksums(true) };
files.set("keeper.js", bundle("keeper.ts", { SITE: { version: shortHash(JSON.stringify(kept)), ...kept } }));
files.set("labs.txt", "");
files.set("SCRIPTS.txt", notices);

rmSync(site, { recursive: true, force: true });
for (const [name, contents] of [...files, ...pages]) {
  mkdirSync(dirname(join(site, name)), { recursive: true });
  writeFileSync(join(site, name), contents);
}
console.log(`The site is in ${site}.`);
