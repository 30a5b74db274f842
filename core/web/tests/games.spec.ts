// The games take keys and fingers.

import { expect, open, test } from "./page.ts";

test.use({ hasTouch: true, viewport: { width: 1024, height: 768 } });

test("the magnet grid is played by a key and by its button", async ({ page }) => {
  await open(page, "#lab=magnet-grid");
  const moves = page.getByRole("row", { name: /^Moves/ });
  await page.keyboard.press("d");
  await expect(moves).toHaveText("Moves1");
  await page.locator("#keys").getByRole("button", { name: /Undo/ }).tap();
  await expect(moves).toHaveText("Moves0");
});

async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...places) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: places.map(([x, y], id) => ({ x, y, id })),
    });
}

test("a finger that sweeps the lawn feeds the hole, and opens no tool", async ({ page }) => {
  await open(page, "#lab=hole");
  const [touch, { x, y, width, height }] = [await fingers(page), await page.locator("#scene").boundingBox()];
  const around = (angle) => [
    x + width * (0.5 + 0.1 * Math.cos(angle)),
    y + height * (0.47 + 0.1 * Math.sin(angle)),
  ];
  await touch("touchStart", around(0));
  let angle = 0;
  await expect(async () => {
    angle += 0.3;
    await touch("touchMove", around(angle));
    await expect(page.getByRole("row", { name: /^Swallowed/ })).toHaveText(/[1-9]/, { timeout: 200 });
  }).toPass({ intervals: [50], timeout: 60_000 });
  await expect(page.locator("#tool")).toHaveCount(0);
});

test("a button that is held drives the robot away from the flock", async ({ page }) => {
  await open(page, "#lab=boids&set.robot=0");
  const { x, y } = await page.locator("#keys").getByRole("button", { name: /Right/ }).boundingBox();
  await (await fingers(page))("touchStart", [x + 20, y + 20]);
  await expect(page.getByRole("row", { name: /^Robot distance/ })).toHaveText(/distance([6-9]|\d\d)\./);
});

test("two fingers move the view, and Fit brings it back", async ({ page }) => {
  await open(page, "#lab=lesson-3-second-law");
  const touch = await fingers(page);
  await touch("touchStart", [280, 250], [320, 250]);
  await touch("touchMove", [200, 250], [400, 250]);
  await touch("touchEnd");
  await page.getByRole("button", { name: "Fit" }).tap();
  await expect(page.getByRole("button", { name: "Fit" })).toHaveCount(0);
});
