// Compiles the Rust side to WebAssembly, and writes its bindings into `generated`.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

function run(program: string, ...words: string[]): void {
  execFileSync(program, words, { stdio: "inherit" });
}

function ask(program: string, ...words: string[]): string {
  return execFileSync(program, words, { encoding: "utf8" }).trim();
}

/** Installs what is missing, and builds the module. Returns Cargo's target folder. */
export function buildModule(): string {
  if (!existsSync(ask("rustc", "--print", "target-libdir", "--target", TARGET))) {
    run("rustup", "target", "add", TARGET);
  }
  const target: string = JSON.parse(
    ask("cargo", "metadata", "--no-deps", "--format-version=1"),
  ).target_directory;
  run("cargo", "build", "--locked", "--package=forcelab-web", "--profile=web", `--target=${TARGET}`);
  const tool = ["--locked", "--manifest-path=.bindgen/Cargo.toml", `--target-dir=${join(target, "bindgen")}`];
  run("cargo", "run", ...tool, join(target, TARGET, "web", "forcelab_web.wasm"), "generated");
  return target;
}
