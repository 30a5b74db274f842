// Every bundled lab runs in the page, and gives the desktop's result.

import { forcelab, labNames, runInPage } from "../tools/desktop.ts";
import { button, expect, open, test, time } from "./page.ts";

test("every lab opens and moves", async ({ page }) => {
  test.setTimeout(600_000);
  await page.setViewportSize({ width: 1000, height: 560 });
  for (const name of labNames()) {
    await test.step(name, async () => {
      await open(page, `#lab=${name}`);
      const { labs } = JSON.parse(forcelab("list", "--json"));
      await expect(page.locator("h1")).toHaveText(labs.find((lab) => lab.name === name).title);
      if ((await time(page)) === 0 && (await button(page, "Play").isVisible()))
        await page.keyboard.press("p");
      await expect.poll(() => time(page)).toBeGreaterThan(0);
      await expect(page.locator("#news")).toHaveCount(0);
    });
  }
});

test("every lab has the desktop's hash on both engines", async ({ page }) => {
  test.setTimeout(600_000);
  await open(page, "#lab=lesson-1-falling");
  for (const name of labNames()) {
    for (const solver of ["verlet", "rapier"]) {
      const link = `lab=${name}&solver=${solver}`;
      let dt = 0;
      try {
        ({ dt } = JSON.parse(forcelab("run", name, "--solver", solver, "--steps", "0", "--json")));
      } catch (refusal) {
        // What Rapier cannot do is refused in the same words.
        const words = refusal.stderr.replace("error: ", "").trim();
        await expect(runInPage(page, link, 1)).rejects.toThrow(words);
        continue;
      }
      const { hash } = JSON.parse(
        forcelab("run", name, "--solver", solver, "--time", `${240 * dt}`, "--json"),
      );
      expect.soft((await runInPage(page, link, 240 * dt)).hash, link).toBe(hash);
    }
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
