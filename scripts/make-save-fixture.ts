// Writes the save that tests/save-processes.test.ts opens: npx tsx scripts/make-save-fixture.ts
// A released format's fixture stands for players' saves, so it is never written again.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { encodeSave, saveGame } from "reprise/save";
import { begin, play, types } from "../tests/save-game.fixture.js";

const engine = await begin(3);
play(engine, 131);
const save = saveGame(engine, { types });
const path = fileURLToPath(new URL(`../tests/fixtures/save-v${save.formatVersion}`, import.meta.url));
const file = encodeSave(save);
writeFileSync(`${path}.sav`, file);
writeFileSync(
  `${path}.json`,
  `${JSON.stringify({ checksumAfter300Frames: play(engine, 300, 300)[0] }, null, 2)}\n`,
);
engine.destroy();
console.log(`Wrote ${path}.sav: ${save.objects.length} objects in ${file.length} bytes.`);
