import { advanceFrames, createTestEngine } from "reprise";
import { InputPlugin } from "reprise/input";
import { RendererPlugin } from "reprise/renderer";
import { RewindKey, RewindPlugin } from "reprise/rewind";
import { loadGame, saveGame } from "reprise/save";
import { HEIGHT, WIDTH } from "../../examples/games/cutscene/art.js";
import { actions, Lair, types } from "../../examples/games/cutscene/lair.js";

const engine = await createTestEngine({ seed: 1 }, [
  new RendererPlugin({ width: WIDTH, height: HEIGHT, container: document.body }),
  new InputPlugin({ actions }),
  new RewindPlugin({ seconds: 5 }),
]);
await engine.scenes.push(new Lair());
let saved;

export const run = (frames) => advanceFrames(engine, frames);
export const save = () => void (saved = saveGame(engine, { types }));
export const oldestFrame = () => engine.context.resolve(RewindKey).oldestFrame;
export const load = () => loadGame(engine, saved, { types });

export function failToLoad() {
  class Hero extends types.Hero {
    setup() {
      throw new Error("no hero");
    }
  }
  return loadGame(engine, saved, { types: { ...types, Hero } }).catch((error) => error.reason);
}
