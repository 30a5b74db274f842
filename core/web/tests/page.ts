// What every test does: it watches for errors and for requests to other hosts.

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";

export { expect };

export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!/^(blob:|data:|file:|http:\/\/127\.0\.0\.1:)/.test(request.url())) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** A ball of 2 kg that falls from rest, for half a second. */
export const FALL = `(
    title: "Fall", gravity: (0, "-g", 0), dt: "1/256", duration: 0.5,
    view: (flat: Side, center: (0, 9, 0), size: (4, 4, 1), wait: true, pause: true),
    sliders: [(name: "g", value: 8, range: (1, 20))],
    readouts: [(name: "drop", value: "10 - ball.y", unit: "m")],
    bodies: [(name: "ball", shape: Sphere(radius: 0.5), position: (0, 10, 0), mass: 2)],
)`;

export const linkTo = (text) => `#v=1&name=fall.ron&file=${deflateSync(text).toString("base64url")}`;

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function open(page, address) {
  await page.goto(address);
  await expect(page.locator("#layers")).toBeVisible();
}

export const tab = (page, name) => page.locator("#tabs").getByRole("button", { name });

export async function measure(page, name) {
  await button(page, "Measure").click();
  await tab(page, name).click();
}

export async function playToEnd(page) {
  await button(page, "Play").click();
  await expect(page.locator("#time")).toHaveText("t = 0.500 s");
}

export const time = async (page) => Number((await page.locator("#time").textContent()).split(" ")[2]);

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

export async function choose(page, title, name, contents) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, title).click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
}

/** How many of the scene's pixels have a strong colour. */
export const colourfulPixels = (page) =>
  page.locator("#scene").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += Math.abs(data[at] - data[at + 2]) > 60;
    return count;
  });
