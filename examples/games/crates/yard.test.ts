import { expect, it } from "vitest";
import { advanceFrames, createTestEngine, Transform } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { PhysicsPlugin } from "reprise/physics";
import { syncTest } from "reprise/rewind";
import { actions, Score, Yard } from "./yard.js";

async function start() {
  const engine = await createTestEngine({ seed: 1 }, [
    new InputPlugin({ actions }),
    new PhysicsPlugin({ gravity: { x: 0, y: 1100 } }),
  ]);
  const yard = new Yard();
  await engine.scenes.push(yard);
  return { engine, yard, input: engine.context.resolve(InputManagerKey) };
}

it("plays in plain Node: running right topples the stack and collects stars", async () => {
  const { engine, yard, input } = await start();
  const top = yard.findEntities({ name: "Crate" }).at(-1).get(Transform);
  advanceFrames(engine, 60);
  expect(top.position.y).toBeLessThan(280);
  input.setActionHeld("right", true);
  advanceFrames(engine, 300);
  expect(top.position.y).toBeGreaterThan(350);
  expect(yard.findByKey("score").get(Score).stars).toBeGreaterThanOrEqual(2);
});

it("passes the sync test", async () => {
  const { engine, input } = await start();
  const press = (frame) => {
    input.setActionHeld(frame < 200 ? "right" : "left", true);
    input.setActionHeld("jump", frame % 50 < 3);
  };
  syncTest(engine, { frames: 300, input: press });
  expect(engine.loop.frameCount).toBe(300);
});
