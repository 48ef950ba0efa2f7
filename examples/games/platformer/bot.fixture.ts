import { advanceFrames } from "reprise";
import { InputManagerKey } from "reprise/input";
import { CharacterController } from "reprise/physics";
import { checkpoint, restore } from "reprise/rewind";
import { foxOf } from "./hero.js";

/** What a player can try from solid ground: the keys, and for how many frames at least. */
const MOVES = [
  { right: true, jump: false, frames: 7 },
  { right: true, jump: true, frames: 4 },
  { right: false, jump: true, frames: 4 },
  { right: false, jump: false, frames: 20 },
];

/** Plays with the keys alone until the cutscene begins, and rewinds whenever a move goes badly. */
export function playToGoal(engine) {
  const input = engine.context.resolve(InputManagerKey);
  const fox = foxOf(engine.scenes.active);
  const walker = fox.entity.get(CharacterController);
  const open = [{ state: checkpoint(engine), keys: [], score: 0 }];
  const seen = new Set();
  let furthest = fox.position;
  for (let tries = 0; tries < 1500 && open.length > 0; tries++) {
    const from = open.sort((a, b) => a.score - b.score).pop();
    for (const move of MOVES) {
      restore(engine, from.state);
      const keys = [...from.keys];
      for (
        let frame = 0;
        frame <= move.frames || (!walker.grounded && fox.downFor === undefined && frame < 150);
        frame++
      ) {
        // The first frame lets go of the jump key, so that the next press counts.
        keys.push({ right: move.right, jump: move.jump && frame > 0 });
        press(input, keys.at(-1));
        advanceFrames(engine, 1);
        if (fox.isWatching) return;
      }
      const { x, y } = fox.position;
      const place = `${x >> 3},${y >> 3},${Math.floor((keys.length % 270) / 20)}`;
      if (fox.downFor !== undefined || seen.has(place)) continue;
      seen.add(place);
      if (x > furthest.x) furthest = fox.position;
      open.push({ state: checkpoint(engine), keys, score: x - y - keys.length / 20 });
    }
  }
  throw new Error(`The bot got no further than ${furthest.x}, ${furthest.y}.`);
}

export function press(input, keys) {
  for (const [action, held] of Object.entries(keys)) input.setActionHeld(action, held);
}
