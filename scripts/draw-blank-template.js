// Writes the art and the map of templates/blank. Run it with `node scripts/draw-blank-template.js`.
import { writeFileSync } from "node:fs";
import { noise, Picture, sheetOf } from "../examples/games/platformer/art/picture.js";

const ROOM = `
  ####################
  #..................#
  #.g......g.......g.#
  #....##......##....#
  #....#........#..b.#
  #.p...g............#
  #............g.....#
  #....#........#....#
  #....##......##....#
  #.g.......g.b....g.#
  #..................#
  ####################`
  .trim()
  .split(/\s+/)
  .map((row) => [...row]);

const INK = 0x14121f;
const tile = () => new Picture(16, 16);

const floor = (seed) =>
  tile().paint((x, y) => {
    if (x === 0 || y === 0) return 0x262339;
    return noise(x + 16 * seed, y) < 0.04 * seed ? 0x3a3656 : 0x2e2b45;
  });

const wall = tile().paint((x, y) => {
  if (y % 8 === 7 || (x + (y < 8 ? 0 : 4)) % 8 === 7) return 0x403c63;
  return y % 8 === 0 ? 0x8d88bb : 0x69649a;
});

const player = tile()
  .rect(5, 13, 2, 2, 0xb8632e)
  .rect(9, 13, 2, 2, 0xb8632e)
  .blob(8, 7.5, 6, 6, 0xffe9a0, 0xffc857, 0xf09a3e)
  .rect(5, 6, 2, 3, INK)
  .rect(9, 6, 2, 3, INK)
  .set(5, 6, 0xffffff)
  .set(9, 6, 0xffffff);

const gem = tile().letters(4, 4, ".awaabb. awaaabbc bbbbbccc .baabcc. ..babc.. ...bc...", {
  w: 0xffffff,
  a: 0x9dfbe9,
  b: 0x3fd8c2,
  c: 0x1f9c9a,
});

const bat = tile().letters(
  1,
  4,
  ".a...b..b...a. aaa..bbbb..aaa aaaabwbbwbaaaa aaaabbbbbbaaaa a.aaabbbbaaa.a ...a..bb..a...",
  { a: 0xb8467c, b: 0xf2668b, w: 0xffffff },
);

const layer = (id, name, gidOf) =>
  ` <layer id="${id}" name="${name}" width="20" height="12">\n  <data encoding="csv">\n` +
  ROOM.map((row, y) => row.map((letter, x) => gidOf(letter, x, y)).join()).join(",\n") +
  "\n</data>\n </layer>";

const labels = { p: 'name="start"', g: 'type="Gem"', b: 'type="Bat"' };
const objects = ROOM.flatMap((row, y) =>
  row.flatMap((letter, x) => (labels[letter] ? `${labels[letter]} x="${x * 16 + 8}" y="${y * 16 + 8}"` : [])),
);

const map = [
  '<?xml version="1.0" encoding="UTF-8"?>',
  `<map version="1.10" orientation="orthogonal" renderorder="right-down" width="20" height="12" tilewidth="16" tileheight="16" infinite="0" nextlayerid="4" nextobjectid="${objects.length + 1}">`,
  ' <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="3" columns="3">',
  '  <image source="tiles.png" width="48" height="16"/>',
  " </tileset>",
  layer(1, "Floor", (_letter, x, y) => (noise(x, y) < 0.3 ? 2 : 1)),
  layer(2, "Walls", (letter) => (letter === "#" ? 3 : 0)),
  ' <objectgroup id="3" name="Things">',
  ...objects.map((object, i) => `  <object id="${i + 1}" ${object}>\n   <point/>\n  </object>`),
  " </objectgroup>",
  "</map>\n",
];

const files = {
  "level.tmx": map.join("\n"),
  "tiles.png": sheetOf([floor(0), floor(1), wall], 3).png(),
  "player.png": player.outlined(INK).png(),
  "gem.png": gem.outlined(INK).png(),
  "bat.png": bat.outlined(INK).png(),
};
for (const [name, content] of Object.entries(files))
  writeFileSync(new URL(`../templates/blank/public/assets/${name}`, import.meta.url), content);
