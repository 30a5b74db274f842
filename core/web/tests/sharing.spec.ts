// Links, frames, the one file, and the site offline.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { forcelab, SITE } from "../tools/desktop.ts";
import { button, downloaded, expect, FALL, linkTo, open, playToEnd, test, time } from "./page.ts";

/** Serves the site under a path of its own. The test may change its files. */
async function serveSite() {
  const names = readdirSync(SITE, { recursive: true }).filter((name) => statSync(join(SITE, name)).isFile());
  const files = new Map(names.map((name) => [name, readFileSync(join(SITE, name))]));
  const server = createServer(({ url }, response) => {
    const name = url.replace("/school/physics/", "") || "index.html";
    const other = name.endsWith("wasm") ? "application/wasm" : "text/html";
    response.setHeader("Content-Type", name.endsWith("js") ? "text/javascript" : other);
    response.writeHead(files.has(name) ? 200 : 404).end(files.get(name));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () => server.close().closeAllConnections();
  return { files, stop, address: `http://127.0.0.1:${server.address().port}/school/physics/` };
}

test("the link and the frame open the lab as it is set up", async ({ page, baseURL }) => {
  await open(page, "#lab=ramp&solver=rk4");
  await page.getByRole("textbox", { name: "Angle" }).fill("20");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("slider", { name: "Angle" })).toHaveAttribute("aria-valuetext", /^20/);
  await button(page, "Share").click();
  await expect(page.locator("#link")).toHaveValue(`${baseURL}#lab=ramp&solver=rk4&set.angle=20`);

  const { files, stop, address } = await serveSite();
  files.set("class.html", `<link rel=icon href=data:,>${await page.locator("#embed").inputValue()}`);
  await page.goto(`${address}class.html`);
  await expect(page.frameLocator("iframe").getByRole("textbox", { name: "Angle" })).toHaveValue("20");
  stop();
});

test("the one file runs with no network, whether the page or the program made it", async ({ page }, info) => {
  const [lab, ...files] = ["fall.ron", "page.html", "program.html"].map((name) => info.outputPath(name));
  await open(page, linkTo(FALL));
  await button(page, "Share").click();
  writeFileSync(files[0], await downloaded(page, "Save as one file"));
  writeFileSync(lab, FALL);
  forcelab("share", lab, "-o", files[1]);
  await page.context().setOffline(true);
  for (const file of files) {
    expect(statSync(file).size).toBeLessThan(6e6);
    await open(page, pathToFileURL(file).href);
    await playToEnd(page);
    await expect(page.locator("#readouts")).toContainText("1 m");
  }
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("under a path of its own, the site works offline and takes a new version only whole", async ({
    page,
  }) => {
    const { files, stop, address } = await serveSite();
    await open(page, address + linkTo(FALL));
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    const checksum = (text) => createHash("sha256").update(text).digest("base64");
    const old = files.get("index.html").toString();
    const next = old.replace('lang="en"', 'lang="en" data-version="next"');
    const keeper = files.get("keeper.js").toString().replace(checksum(old), checksum(next));
    files.set("keeper.js", keeper.replace(/version:"\w+"/, 'version:"next"'));
    const update = () =>
      page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (installing && !/activated|redundant/.test(installing.state)) {
          await new Promise((resolve) => setTimeout(resolve, 50));
        }
      });
    const version = async () => {
      await page.reload();
      await expect(page.locator("#layers")).toBeVisible();
      return page.locator("html").getAttribute("data-version");
    };
    // The server has the new list of files, but one of those files is still the old one.
    await update();
    expect(await version()).toBe(null);
    files.set("index.html", next);
    await expect.poll(() => update().then(version), { timeout: 90_000 }).toBe("next");

    stop();
    expect(await version()).toBe("next");
    await playToEnd(page);
  });

  test("Python works offline once it has been used", async ({ page }) => {
    const { stop, address } = await serveSite();
    await open(page, `${address}#python=force`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    for (const isOnline of [true, false]) {
      await page.reload();
      await button(page, "Run").click();
      await expect.poll(() => time(page)).toBeGreaterThan(0);
      if (isOnline) stop();
    }
  });
});
