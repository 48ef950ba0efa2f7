import { Scene } from "reprise";
import { chessboard, crossFade, fade, flash, iris, irisReveal, slidePush } from "reprise/renderer";
import { describe, expect, it, vi } from "vitest";
import { headless } from "../renderer.fixture.js";

class Next extends Scene {
  name = "next";
}

describe("a built-in transition with no renderer", () => {
  it.each([
    [fade, 18],
    [flash, 12],
    [crossFade, 24],
    [iris, 36],
    [irisReveal, 36],
    [chessboard, 42],
    [slidePush, 30],
  ])("takes its default time: %o", async (make, frames) => {
    const { engine, step } = await headless();
    const done = engine.scenes.replace(new Next(), { transition: make() });
    await vi.waitUntil(() => engine.scenes.isTransitioning, { interval: 1 });
    step(frames - 1);
    expect(engine.scenes.all).toHaveLength(2);
    step();
    await done;
    expect(engine.scenes.all.map((scene) => scene.name)).toEqual(["next"]);
  });

  it("refuses a bad option by name", () => {
    expect(() => fade({ duration: -1 })).toThrow(/fade: duration .* got -1/);
    expect(() => iris({ center: { x: NaN, y: 0 } })).toThrow(/iris: center.x/);
    expect(() => chessboard({ rows: 0 })).toThrow(/chessboard: rows/);
    expect(() => slidePush({ direction: "north" })).toThrow(/"left", "right", "up", "down"/);
  });
});
