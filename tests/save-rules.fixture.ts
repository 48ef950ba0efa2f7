import { expect } from "vitest";
import { advanceFrames, createTestEngine, Scene } from "reprise";
import { checksum } from "reprise/rewind";
import { loadGame, saveGame } from "reprise/save";

/** A scene class whose `onEnter` is `enter(scene)`. */
export function sceneOf(enter = (_scene) => {}) {
  return class Stage extends Scene {
    name = "stage";
    onEnter() {
      enter(this);
    }
  };
}

export async function start(Stage, prepare = (_engine) => {}) {
  const engine = await createTestEngine({ seed: 1 });
  prepare(engine);
  const scene = new Stage();
  await engine.scenes.push(scene);
  return { engine, scene };
}

/** Saves through JSON, loads into a fresh engine, and checks that the copy is exact. */
export async function reload(engine, types, prepare = (_engine) => {}) {
  const save = JSON.parse(JSON.stringify(saveGame(engine, { types })));
  const copy = await createTestEngine({ seed: 77 });
  prepare(copy);
  await loadGame(copy, save, { types });
  expect(checksum(copy)).toBe(checksum(engine));
  expect(saveGame(copy, { types })).toEqual(save);
  return { engine: copy, scene: copy.scenes.active };
}

export function expectLockstep(a, b, frames = 60) {
  for (let frame = 0; frame < frames; frame++) {
    advanceFrames(a, 1);
    advanceFrames(b, 1);
    expect(checksum(b), `frame ${frame}`).toBe(checksum(a));
  }
}
