import { noise, sheetOf } from "./picture.js";
import { blockTile, groundTile, plankTile, plant, spikesTile, tuftTile, waterTile } from "./scenery.js";

export const COLUMNS = 16;

const FILLS = { "#": () => true, "/": (x, y) => x + y >= 15, "%": (x, y) => y >= x };
const SLOPES = {
  "/": [
    [0, 16],
    [16, 0],
    [16, 16],
  ],
  "%": [
    [0, 0],
    [16, 16],
    [0, 16],
  ],
};

/** Chooses a tile for every cell of a level, and gathers the different ones into a tileset. Ids count from 1. */
export function buildTerrain({ width, height, at }, theme) {
  const tiles = [];
  const ids = new Map();
  const add = (picture, about = {}) => {
    if (picture.pixels.every((color) => color === undefined)) return 0;
    const key = picture.pixels.join();
    if (!ids.has(key)) ids.set(key, tiles.push({ picture, ...about }));
    return ids.get(key);
  };
  const fixed = {
    // The game empties a block by moving on to the next tile.
    "?": add(blockTile(true), { kind: "block" }),
    emptied: add(blockTile(false)),
    "=": add(plankTile(), { kind: "plank" }),
    "^": add(spikesTile(), { kind: "spikes" }),
  };
  const waves = [0, 1, 2, 3].map((phase) => add(waterTile(theme, phase)));
  tiles[waves[0] - 1].animation = waves;

  const layerOf = (choose) =>
    Array.from({ length: width * height }, (_, i) => choose(i % width, Math.floor(i / width)));
  const known = new Map();
  const ground = layerOf((column, row) => {
    const letter = at(column, row);
    if (!FILLS[letter]) return fixed[letter] ?? 0;
    const near = [-1, 0, 1]
      .flatMap((dy) => [-1, 0, 1].map((dx) => at(column + dx, row + dy)))
      .map((each) => (FILLS[each] ? each : "."));
    const variant = near.includes(".") ? -1 : Math.floor(noise(column, row) * 9);
    const key = near.join("") + variant;
    const isSolid = (x, y) => FILLS[near[4 + (y >> 4) * 3 + (x >> 4)]]?.(x & 15, y & 15) ?? false;
    if (!known.has(key))
      known.set(key, add(groundTile(theme, isSolid, variant), { polygon: SLOPES[letter] }));
    return known.get(key);
  });
  const water = layerOf((column, row) =>
    row < 14 || at(column, row) === "#" ? 0 : row === 14 ? waves[0] : add(waterTile(theme)),
  );
  const tufts = layerOf((column, row) => {
    const grows = !FILLS[at(column, row)] && !fixed[at(column, row)] && at(column, row + 1) === "#";
    return grows ? add(tuftTile(theme, Math.floor(noise(column, row) * 9))) : 0;
  });
  const plants = layerOf(() => 0);
  for (const letter of "tT") {
    const picture = plant(theme, letter === "t");
    layerOf((column, row) => {
      for (let i = 0; at(column, row) === letter && i < 15; i++) {
        const [x, y] = [column - 1 + (i % 3), row - 4 + Math.floor(i / 3)];
        const id = add(picture.crop((i % 3) * 16, Math.floor(i / 3) * 16, 16, 16));
        if (id && x < width) plants[y * width + x] = id;
      }
    });
  }
  const image = sheetOf(
    tiles.map((each) => each.picture),
    COLUMNS,
  );
  return { tiles, image, layers: { Plants: plants, Tufts: tufts, Ground: ground, Water: water } };
}
