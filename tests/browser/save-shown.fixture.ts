import { createTestEngine } from "reprise";
import { InputPlugin } from "reprise/input";
import { RendererPlugin } from "reprise/renderer";
import { RewindKey, RewindPlugin } from "reprise/rewind";
import { loadGame, saveGame } from "reprise/save";
import { UIPlugin } from "reprise/ui";
import { HEIGHT, WIDTH } from "../../examples/games/cutscene/art.js";
import { integrityOf } from "../../src/history/save/format/integrity.js";
import { actions, Lair } from "../../examples/games/cutscene/lair.js";
import { runFrames } from "./frames.fixture.js";

const engine = await createTestEngine({ seed: 1 }, [
  new RendererPlugin({ width: WIDTH, height: HEIGHT, container: document.body }),
  new InputPlugin({ actions }),
  new UIPlugin(),
  new RewindPlugin({ seconds: 5 }),
]);
await engine.scenes.push(new Lair());
let saved;

export const run = (frames) => runFrames(engine, frames);
export const save = () => void (saved = saveGame(engine));
export const oldestFrame = () => engine.context.resolve(RewindKey).oldestFrame;
export const load = () => loadGame(engine, saved);

export function failToLoad() {
  const spoilt = { ...saved, checksum: "0" };
  return loadGame(engine, { ...spoilt, integrity: integrityOf(spoilt) }).catch((error) => error.reason);
}
