// Writes everything in public/assets, over any edits made there. Run it with `node art/generate.js`.
import { mkdirSync, writeFileSync } from "node:fs";
import { fontFiles } from "./font.js";
import { ldtkFiles } from "./ldtk.js";
import { LEVELS } from "./levels.js";
import { Picture } from "./picture.js";
import { backdrops, THEMES } from "./scenery.js";
import { soundFiles } from "./sounds.js";
import { spriteFiles } from "./sprites.js";
import { buildTerrain } from "./terrain.js";
import { tiledFiles } from "./tiled.js";

function write(path, files) {
  const folder = new URL(`../public/assets/${path}`, import.meta.url);
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    const data = content instanceof Picture ? content.png() : content;
    const isRaw = typeof data === "string" || Buffer.isBuffer(data);
    writeFileSync(new URL(name, folder), isRaw ? data : `${JSON.stringify(data, null, 1)}\n`);
  }
}

write("", { ...spriteFiles(), ...fontFiles() });
write("sounds/", soundFiles());
for (const level of LEVELS) {
  const theme = THEMES[level.name];
  const terrain = buildTerrain(level, theme);
  write("maps/", {
    ...(theme.underground ? ldtkFiles : tiledFiles)(level, terrain),
    [`${level.name}-tiles.png`]: terrain.image,
    ...Object.fromEntries(
      backdrops(theme).map((picture, i) => [`${level.name}-backdrop-${i + 1}.png`, picture]),
    ),
  });
}
