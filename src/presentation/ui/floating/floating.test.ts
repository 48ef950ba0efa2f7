import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Anchor, attachTooltip, computePosition, FloatingOverlayKey, UIPanel } from "../index.js";
import { uiGame } from "../ui.fixture.js";

const SCREEN = { width: 400, height: 300 };
const TIP = { width: 100, height: 20 };
const at = (x, y) => ({ x, y, width: 40, height: 40 });

describe("computePosition", () => {
  it.each([
    ["top", 150, 104],
    ["bottom-start", 180, 176],
    ["left", 74, 140],
    ["right-end", 226, 150],
  ])("puts a box at %s", (placement, x, y) => {
    expect(computePosition(at(180, 130), TIP, SCREEN, { placement })).toEqual({ x, y, placement });
  });

  it("flips and shifts, unless told not to", () => {
    expect(computePosition(at(0, 0), TIP, SCREEN)).toEqual({ x: 0, y: 46, placement: "bottom" });
    expect(computePosition(at(0, 0), TIP, SCREEN, { flip: false, shift: false })).toEqual({
      x: -30,
      y: -26,
      placement: "top",
    });
  });

  it("keeps a box that fits wholly on the screen", () => {
    const sides = fc.constantFrom("top", "bottom-end", "left-start", "right");
    const property = fc.property(fc.nat(360), fc.nat(260), sides, (x, y, placement) => {
      const box = computePosition(at(x, y), TIP, SCREEN, { placement });
      return box.x >= 0 && box.y >= 0 && box.x <= 300 && box.y <= 280;
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("attachTooltip", () => {
  it("follows its element, and ends with it", async () => {
    const { surface, scene, step, ui: plugin } = await uiGame();
    const ui = surface({ anchor: Anchor.Center, width: 40, height: 40 });
    const content = new UIPanel(TIP);
    attachTooltip(ui.root, scene, { content }).setActive(true);
    step();
    expect(content.bounds).toEqual({ x: 350, y: 254, ...TIP });
    ui.setOffset(0, -280);
    expect(content.bounds).toEqual({ x: 350, y: 46, ...TIP });
    ui.entity.destroy();
    step(2);
    expect([content.destroyed, scene.use(FloatingOverlayKey).size, plugin.layoutNodeCount]).toEqual([
      true,
      0,
      0,
    ]);
  });
});
