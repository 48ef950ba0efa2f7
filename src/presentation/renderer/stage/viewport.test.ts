import { describe, expect, it } from "vitest";
import { Viewport } from "./viewport.js";

const fit = (mode, resolution = 1, wholePixels = false) =>
  new Viewport({ width: 200, height: 100 }, { width: 500, height: 400 }, mode, resolution, wholePixels);
const placing = ({ scaleX, scaleY, offsetX, offsetY, clips }) => [scaleX, scaleY, offsetX, offsetY, clips];

describe("a viewport", () => {
  it("letterboxes by the smaller ratio, centred and clipped", () => {
    expect(placing(fit("letterbox"))).toEqual([2.5, 2.5, 0, 75, true]);
    expect(fit("letterbox").barRects).toEqual([
      { x: 0, y: -30, width: 200, height: 30 },
      { x: 0, y: 100, width: 200, height: 30 },
    ]);
  });

  it("expands likewise, unclipped", () => {
    expect(placing(fit("expand"))).toEqual([2.5, 2.5, 0, 75, false]);
    expect(fit("expand").paintedRect).toEqual({ x: 0, y: -30, width: 200, height: 160 });
  });

  it("covers by the larger ratio, and says what is cropped", () => {
    expect(placing(fit("cover"))).toEqual([4, 4, -150, 0, false]);
    expect(fit("cover").visibleRect).toEqual({ x: 37.5, y: 0, width: 125, height: 100 });
    expect(fit("cover").croppedRects.map(({ x, width }) => [x, width])).toEqual([
      [0, 37.5],
      [162.5, 37.5],
    ]);
  });

  it("stretches each axis by its own ratio", () => {
    expect(placing(fit("stretch"))).toEqual([2.5, 4, 0, 0, false]);
  });

  it("counts whole pixels in device pixels", () => {
    expect(fit("letterbox", 1, true).scaleX).toBe(2);
    expect(fit("letterbox", 1.5, true).scaleX * 1.5).toBe(3);
    expect(fit("letterbox", 2, true).scaleX).toBe(2.5);
  });
});
