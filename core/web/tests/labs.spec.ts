// Every bundled lab runs in the page, and gives the desktop's result.

import { forcelab, labNames, predict, runInPage } from "../tools/desktop.ts";
import { button, expect, open, test, time } from "./page.ts";

test("every lab opens and moves", async ({ page }) => {
  test.setTimeout(600_000);
  await page.setViewportSize({ width: 1000, height: 560 });
  for (const name of labNames()) {
    await test.step(name, async () => {
      await open(page, `#lab=${name}`);
      const { labs } = JSON.parse(forcelab("list", "--json"));
      await expect(page.locator("h1")).toHaveText(labs.find((lab) => lab.name === name).title);
      await predict(page);
      if ((await time(page)) === 0 && (await button(page, "Play").isVisible()))
        await button(page, "Play").click();
      await expect.poll(() => time(page)).toBeGreaterThan(0);
      await expect(page.locator("#news")).toHaveCount(0);
    });
  }
});

test("every lab has the desktop's hash on both engines", async ({ page }) => {
  test.setTimeout(600_000);
  await open(page, "#lab=lesson-1-falling");
  const failures = [];
  for (const name of labNames()) {
    for (const solver of ["verlet", "rapier"]) {
      const link = `lab=${name}&solver=${solver}`;
      const desktop = (...words) => JSON.parse(forcelab("run", name, "--solver", solver, ...words, "--json"));
      let [duration, hash] = [1, undefined];
      try {
        duration = 240 * desktop("--steps", "0").dt;
        hash = desktop("--time", `${duration}`).hash;
      } catch (failure) {
        // What Rapier cannot do, and a run that is meant to blow up, fail in the same words.
        const words = failure.stderr.replace("error: ", "").trim();
        await expect(runInPage(page, link, duration)).rejects.toThrow(words);
        failures.push(`${name} on ${solver}`);
        continue;
      }
      expect.soft((await runInPage(page, link, duration)).hash, link).toBe(hash);
    }
  }
  const withPulleys = [
    "atwood",
    "cart-and-hanging-mass",
    "lesson-3-second-law",
    "lesson-8-rotation",
    "massive-pulley",
    "yo-yo",
  ];
  const refused = [...withPulleys, "loop", "skate-park"].map((name) => `${name} on rapier`);
  const unstable = ["stiff-spring on verlet", "two-springs on verlet", "magnetic-bottle on rapier"];
  expect(failures.sort()).toEqual([...refused, ...unstable].sort());
});

test("each geometric method has the desktop's hash in its own lab", async ({ page }) => {
  await open(page, "#lab=lesson-1-falling");
  for (const name of ["two-springs", "henon-heiles", "magnetic-bottle", "outer-planets"]) {
    const desktop = JSON.parse(forcelab("run", name, "--steps", "240", "--json"));
    expect((await runInPage(page, `lab=${name}`, desktop.time)).hash, name).toBe(desktop.hash);
  }
});

test("the gallery puts served labs first, is searched, and leads to a lab and back", async ({ page }) => {
  await page.goto("");
  await expect(page.locator(".card h3").first()).toHaveText("Fall & <rise>");
  await page.getByRole("searchbox").fill("CYCLOTRON");
  await expect(page.locator(".card")).toHaveCount(1);
  await page.locator(".card").click();
  await expect(page).toHaveURL(/#lab=cyclotron$/);
  await expect(page.locator("#layers")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("searchbox")).toBeVisible();
});
