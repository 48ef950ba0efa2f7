import { checksum } from "reprise/rewind";
import { expect, it } from "vitest";
import { canOpen, fieldsOf } from "../src/tools/debug/state/fields.js";
import { preview } from "../src/tools/debug/state/preview.js";
import { games } from "./save-games.fixture.js";

/** Reads what the panel would with every branch open, and counts the fields. */
function readAll(holder, depth = 3) {
  return fieldsOf(holder).reduce((count, { value }) => {
    preview(value);
    return count + 1 + (depth > 0 && canOpen(value) ? readAll(value, depth - 1) : 0);
  }, 0);
}

it.each(Object.keys(games))("the debugger reads every field of the %s and changes none", async (name) => {
  const { boot, first, play } = games[name];
  const engine = await boot(5);
  const scene = first();
  await engine.scenes.push(scene);
  for (let round = 0; round < 3; round++) {
    play(engine, 70);
    const before = checksum(engine);
    const holders = [scene, ...[...scene.getEntities()].flatMap((entity) => [entity, ...entity.getAll()])];
    expect(holders.reduce((count, holder) => count + readAll(holder), 0)).toBeGreaterThan(30);
    expect(checksum(engine)).toBe(before);
  }
  engine.destroy();
});
