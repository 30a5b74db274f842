import { defineConfig } from "@playwright/test";
import { LAUNCH, PROGRAM } from "./tools/desktop.ts";

const PORT = 8431;

export default defineConfig({
  testDir: "tests",
  outputDir: "../../target/browser-tests",
  reporter: "list",
  // Software drawing takes every core.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    viewport: { width: 1366, height: 768 },
    launchOptions: LAUNCH,
    serviceWorkers: "block",
    actionTimeout: 30_000,
  },
  webServer: { command: `"${PROGRAM}" serve ../../tests/frozen/link-1/lab.ron --port ${PORT}`, port: PORT },
});
