import { checksum } from "reprise/rewind";
import { saveGame } from "reprise/save";
import { expect } from "vitest";
import { FRAMES, playFrame, startFight, types } from "./abilities-fight.fixture.js";

/** Plays the whole fight. Entry `n` of each list is from just before frame `n`. */
export async function recordFight(capture) {
  const { engine, scene } = await startFight();
  const sums = [];
  const captures = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    sums.push(checksum(engine));
    captures.push(capture(engine, frame));
    playFrame(engine, frame);
  }
  return { engine, scene, captures, sums: [...sums, checksum(engine)] };
}

export function expectSameFrom(engine, first, sums, sum = checksum, play = playFrame) {
  expect(sum(engine), `at frame ${first}`).toBe(sums[first]);
  const last = Math.min(first + 30, FRAMES);
  for (let frame = first; frame < last; frame++) play(engine, frame);
  expect(sum(engine), `run on from frame ${first}`).toBe(sums[last]);
}

export const saveAsText = (engine) => JSON.stringify(saveGame(engine, { types }));
