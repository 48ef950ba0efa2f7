import { describe, expect, it } from "vitest";
import { GraphicsComponent, linearGradient, radialGradient, TextComponent } from "../index.js";

const drawn = (draw) => new GraphicsComponent().draw(draw);

describe("paint", () => {
  it.each([
    0,
    0xffffff,
    "#f80",
    "#F808",
    "ff8800",
    "#ff880080",
    "Tomato",
    "rgba(1, 2, 3, .5)",
    "hsl(20deg 50% 50% / 1)",
  ])("may be the colour %s", (color) =>
    expect(drawn((g) => g.rect(0, 0, 4, 4).fill(color)).localBounds.width).toBe(4),
  );

  it.each(["rde", "", "#12345", "rgb(1, 2)", -1, 0xff0000ff, NaN])(
    "is refused at the call for the colour %s",
    (color) => {
      expect(() => drawn((g) => g.fill(color))).toThrow(/draw: fill's color must be a colour/);
      expect(() => drawn((g) => g.stroke({ color }))).toThrow(/draw: stroke's color must be a colour/);
      expect(() => drawn((g) => g.texture("a.png", color))).toThrow(/texture's tint must be a colour/);
      for (const style of [{ fill: color }, { stroke: { color } }, { dropShadow: { color } }])
        expect(() => new TextComponent({ text: "a", style })).toThrow(
          /TextComponent: style\.\S+ must be a colour/,
        );
    },
  );

  it("is refused for what would be drawn wrongly or not at all", () => {
    const stops = [{ offset: 0, color: 0 }];
    expect(() => drawn((g) => g.fill({ alpha: 7 }))).toThrow(/fill's alpha must be from 0 to 1, got 7/);
    expect(() => drawn((g) => g.fill(0, 0.5))).toThrow("fill({ color, alpha: 0.5 })");
    expect(() => drawn((g) => g.stroke({ width: -1 }))).toThrow(/stroke's width/);
    expect(() => drawn((g) => g.poly([0, 0, 1]))).toThrow(/pairs of x and y, got 3/);
    expect(() => linearGradient({ stops, end: { x: 0, y: 0 } })).toThrow(/must differ/);
    expect(() => radialGradient({ stops, innerRadius: 0.5 })).toThrow(/below outerRadius/);
    expect(() => new TextComponent("Hello")).toThrow(/such as { text: "Hello" }/);
  });
});

describe("a drawing's bounds", () => {
  it("hold the bulge of an SVG arc, and nothing for a shape of negative size, which is not drawn", () => {
    const arc = drawn((g) => g.moveTo(0, 30).arcToSvg(30, 30, 0, 0, 1, 60, 30).fill(0));
    expect(arc.localBounds).toEqual({ x: 0, y: 0, width: 60, height: 60 });
    expect(drawn((g) => g.rect(9, 9, -5, 5).circle(0, 0, -5).fill(0)).localBounds.width).toBe(0);
  });
});
