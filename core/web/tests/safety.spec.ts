// Wrong input, strangers' labs, and things that break.

import {
  button,
  choose,
  colourfulPixels,
  expect,
  FALL,
  linkTo,
  open,
  playToEnd,
  test,
  time,
} from "./page.ts";

test("a wrong link or file is refused with its cause, and the open lab stays", async ({ page }) => {
  await page.goto(linkTo(FALL).slice(0, -9));
  await expect(page.getByRole("dialog")).toContainText("damaged or cut short");
  await page.goto("#lab=rmap");
  await expect(page.getByRole("alert")).toContainText('"ramp"');

  await open(page, linkTo(FALL));
  await button(page, "Build").click();
  for (const [name, contents, words] of [
    ["wrong.ron", "(\n bodies: [(shape: Ball)])", "wrong.ron, line 2"],
    ["notes.pdf", "%PDF-1.7", "notes.pdf"],
    ["cut.rec", "Forcelab recording, format 1\nxyz", "damaged"],
  ]) {
    await choose(page, "Open…", name, contents);
    await expect(page.getByRole("dialog")).toContainText(words);
    await button(page, "OK").click();
  }
  await expect(page.locator("h1")).toHaveText("Fall");
});

test("a typed value that cannot be taken is explained", async ({ page }) => {
  await open(page, linkTo(FALL));
  const field = page.locator("#settings input.number");
  for (const [typed, words, value] of [
    ["heavy", '"heavy" is not a number', "8"],
    ["90", "g can only be from 1 to 20", "20"],
  ]) {
    await field.fill(typed);
    await field.press("Enter");
    await expect(page.locator("#notice")).toContainText(words);
    await expect(field).toHaveValue(value);
  }
});

test("a stranger's words stay text, and fetch nothing", async ({ page }) => {
  const markup = "<img src=//example.invalid/a onerror=alert(1)>";
  const notes = `${markup}\\n\\n![picture](https://example.invalid/b) [click](javascript:alert(1))`;
  const lab = FALL.replace('"Fall",', `"${markup}", notes: "${notes}",`).replace(
    'unit: "m"',
    `unit: "${markup}"`,
  );
  await open(page, linkTo(lab));
  for (const part of ["h1", "#notes", "#readouts"]) await expect(page.locator(part)).toContainText(markup);
  await expect(page.locator("img, #notes a")).toHaveCount(0);
});

test("a crash or an endless loop ends only the worker", async ({ page }) => {
  await open(page, linkTo(FALL));
  for (const [sabotage, words] of [
    ["self.postMessage = () => { throw new Error('broken') }", "broken"],
    ["self.postMessage = () => { for (;;); }", "no answer for 20 s"],
  ]) {
    await expect.poll(() => page.workers().length).toBe(1);
    await page.workers()[0].evaluate(`${sabotage}; 0`);
    await button(page, "Play").click();
    await expect(page.getByRole("alert")).toContainText(words, { timeout: 60_000 });
    await button(page, "Reset (R)").click();
    await expect(page.getByRole("alert")).toHaveCount(0);
    await page.reload();
    await expect(page.locator("#layers")).toBeVisible();
  }
});

test("runaway memory ends only the worker", async ({ page }) => {
  // So many balls in one place make 450 million pairs, which cannot fit in 2,048 MB.
  await page.goto(linkTo(`(bodies: [${"(shape: Sphere(radius: 1)),".repeat(30_000)}])`));
  await expect(page.getByRole("alert")).toContainText("2048 MB of memory");
  await open(page, linkTo(FALL));
  await playToEnd(page);
});

test("with no WebGL2 the numbers work, and the scene comes back with the context", async ({ page }) => {
  await page.addInitScript(() => {
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      if (kind !== "webgl2") return getContext.call(this, kind, ...rest);
      globalThis.webgl = globalThis.allowed ? getContext.call(this, kind, ...rest) : null;
      return globalThis.webgl;
    };
  });
  await open(page, linkTo(FALL.replace("mass: 2", 'mass: 2, color: "orange"')));
  await playToEnd(page);
  await expect(page.locator("#readouts")).toContainText("1 m");
  const ball = expect.poll(() => colourfulPixels(page));
  await ball.toBeLessThan(6000);
  await page.evaluate("allowed = true");
  await ball.toBeGreaterThan(6000);
  await page.evaluate("allowed = false; webgl.getExtension('WEBGL_lose_context').loseContext()");
  await ball.toBeLessThan(6000);
  await page.evaluate("allowed = true");
  await ball.toBeGreaterThan(6000);
});

test("a lab waits while its tab is hidden", async ({ page }) => {
  await page.clock.install();
  await open(page, "#lab=pendulum");
  await expect.poll(() => time(page)).toBeGreaterThan(0);
  // A hidden tab gets no frames, and then one that comes long after the last.
  await page.clock.fastForward("30:00");
  const resumed = await time(page);
  await expect.poll(() => time(page)).toBeGreaterThan(resumed + 0.5);
  expect(await time(page)).toBeLessThan(600);
  await expect(page.getByRole("alert")).toHaveCount(0);
});
