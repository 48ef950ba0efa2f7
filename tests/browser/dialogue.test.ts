import { expect, it } from "vitest";
import { describeInBrowser, pixelsOf } from "../support/browser.js";

describeInBrowser("the dialogue box", ({ open }) => {
  it("types a line, is worked by a finger and by keys, and is read to a screen reader", async () => {
    const page = await open("/tests/browser/dialogue.fixture.ts", {
      hasTouch: true,
      viewport: { width: 640, height: 360 },
    });
    await page.evaluate(() => fixture.start(640, 360));
    const after = async (action) => (await action, page.evaluate(() => fixture.step()));
    const lettered = async () => {
      const { data } = await pixelsOf(page, { clip: { x: 40, y: 262, width: 540, height: 30 } });
      return data.filter((blue, i) => i % 4 === 2 && blue > 150).length;
    };

    const begun = await lettered();
    expect(await after(page.touchscreen.tap(100, 40))).toMatchObject({
      text: expect.stringMatching(/^The river/),
      isRevealed: true,
    });
    expect(await lettered()).toBeGreaterThan(begun + 300);
    expect((await after(page.touchscreen.tap(320, 320))).text).toMatch(/^Crossing/);
    await expect
      .poll(() => page.locator("[aria-live]").allTextContents())
      .toContainEqual(expect.stringMatching(/Odo: Crossing/));

    for (let i = 0; i < 3; i++) await after(page.keyboard.press("Space"));
    const { x, y, width, height } = await page
      .getByRole("button", { name: "Wait for morning" })
      .boundingBox();
    // Only the focused choice is lit, wherever the mouse rests: the pale words of the others need a dark ground.
    await after(page.mouse.move(x + width / 2, y + height / 2));
    const red = async () => (await pixelsOf(page)).at(x + width - 6, y + height / 2)[0];
    expect(await red()).toBeGreaterThan(200);
    await after(page.keyboard.press("ArrowUp"));
    expect(await red()).toBeLessThan(100);
    expect((await after(page.touchscreen.tap(x + width / 2, y + height / 2))).text).toMatch(/^Wisest/);
    for (let i = 0; i < 2; i++) await after(page.keyboard.press("Enter"));
    expect((await pixelsOf(page)).at(320, 320).slice(0, 3)).toEqual([0x3f, 0x7a, 0x54]);

    // Choices that appear under a finger are tall enough for it.
    await after(page.evaluate(() => void fixture.dialogue.run("ferry")));
    for (let i = 0; i < 6; i++) await after(page.touchscreen.tap(20, 10));
    expect(height).toBeLessThan(40);
    expect((await page.getByRole("button", { name: "Wait for morning" }).boundingBox()).height).toBe(44);
  });
});
