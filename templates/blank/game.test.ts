import { advanceFrames, createTestEngine, Transform } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { PhysicsPlugin } from "reprise/physics";
import { syncTest } from "reprise/rewind";
import { expect, it, onTestFinished } from "vitest";
import { actions, Level, physics } from "./level.js";

/** The game with no renderer, which runs in Node. */
async function start() {
  const engine = await createTestEngine({ seed: 1, assetBase: "public/assets" }, [
    new InputPlugin({ actions }),
    new PhysicsPlugin(physics),
  ]);
  onTestFinished(() => engine.destroy());
  const level = new Level();
  await engine.scenes.push(level);
  return { engine, level, input: engine.context.resolve(InputManagerKey) };
}

it("walks the player left as far as the wall", async () => {
  const { engine, level, input } = await start();
  input.setActionHeld("left", true);
  advanceFrames(engine, 90);
  const { x } = level.findByKey("player")!.get(Transform).position;
  expect(x).toBeGreaterThan(16);
  expect(x).toBeLessThan(24);
});

it("passes the sync test: each frame runs the same after a rewind", async () => {
  const { engine, input } = await start();
  syncTest(engine, {
    frames: 600,
    input(frame) {
      input.setActionHeld("right", frame % 200 < 120);
      input.setActionHeld("down", frame % 200 > 150);
    },
  });
  expect(engine.loop.frameCount).toBe(600);
});
