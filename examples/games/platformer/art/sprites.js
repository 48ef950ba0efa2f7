import { Picture, sheetOf } from "./picture.js";

export const INK = 0x231a33;
export const GOLD = [0xfff3a8, 0xffd04a, 0xe8952e];
export const WOOD = [0xe8b26e, 0xc4854a, 0x94573a, 0x653a30];
const FUR = {
  o: 0xf58a35,
  l: 0xffb15c,
  d: 0xcc5a2b,
  p: 0x6b3036,
  w: 0xfff4e0,
  g: 0xe6c9b4,
  k: INK,
  t: 0x35d0c0,
  u: 0x1f8f9c,
};
const [WIDTH, HEIGHT] = [48, 32];

/** Each sprite is drawn about the centre of its frame, 24 across and 16 down. */
const frame = () => new Picture(WIDTH, HEIGHT);
const times = (count, draw) => Array.from({ length: count }, (_, i) => draw(i, (i / count) * 2 * Math.PI));

function fox({ bob = 0, stride = 0, lift = [0, 0], tail = 0, wind = 0, eyes = "open" }) {
  const p = frame();
  p.blob(17, 20 + bob + tail / 2, 4.5, 2.8, FUR.l, FUR.o, FUR.d);
  p.blob(13.5, 18.5 + bob + tail, 3, 2.8, FUR.w, FUR.w, FUR.g);
  p.rect(24 - stride, 22 - lift[1], 2, 3, 0x4a2733).rect(24 - stride, 25 - lift[1], 3, 1, 0x4a2733);
  p.letters(20, 17 + bob, "dooowww dooowww doooww. ddoooo. .ddddd.", FUR);
  p.rect(21 + stride, 22 - lift[0], 2, 3, FUR.p).rect(21 + stride, 25 - lift[0], 3, 1, FUR.p);
  p.rect(22 - Math.round(stride * 0.7), 18 + bob, 2, 2, FUR.p);
  const face = { open: ["ooooookoook..", "doooookoook.."], shut: ["ooooooooooo..", "dooookkookko."] }[eyes];
  p.letters(
    18,
    5 + bob,
    `.p......p....  .pp....pp....  .owo...owo...  .owwollowo...  .ollllllloo..
    ooooooooooo..  ${face.join(" ")}  wwooooowwwwwk  .gwwwwwwwwww.  ..ggwwwwgg...`,
    FUR,
  );
  p.letters(19, 15 + bob, "tttttttt. .uuttttu.", FUR);
  for (let i = 1; i <= 3 + wind; i++)
    p.rect(
      19 - i,
      15 + bob + Math.round(wind ? Math.sin(i * 0.9 + stride) * 0.8 : i / 2),
      1,
      2,
      i % 3 ? FUR.t : FUR.u,
    );
  return p.outlined(INK);
}

function slime(squash) {
  const [radiusX, radiusY] = [7 + squash, 9 - squash * 1.3];
  const p = frame()
    .blob(24, 22, radiusX, radiusY + 1, 0xf7a8ff, 0xc863e0, 0x8f42bd)
    .crop(0, 0, WIDTH, 24);
  const top = Math.round(23 - radiusY);
  return frame()
    .draw(p, 0, 0)
    .letters(23, top + 2, "ww..ww wk..wk wk..wk ...... ..kk..", FUR)
    .outlined(INK);
}

function bee(up) {
  const p = frame()
    .blob(22, up ? 9 : 11, 3, up ? 4 : 2, 0xffffff, 0xbfe6ff)
    .blob(24, 16, 6.5, 4.5, ...GOLD);
  p.paint((x, y) =>
    [20, 21, 24].includes(x) && y > 11 && GOLD.includes(p.get(x, y)) ? 0x4a2733 : undefined,
  );
  return p.rect(16, 16, 2, 1, FUR.w).letters(27, 14, "wk wk", FUR).outlined(INK);
}

function magpie(flap) {
  const [light, dark] = [0x4a5591, 0x2f3563];
  const p = frame()
    .blob(13, 17, 7, 1.6, 0x3fb5c9, 0x2f6fb0)
    .blob(23, 17, 7, 4.5, light, dark)
    .blob(25, 19, 4.5, 2.5, FUR.w, FUR.g);
  p.blob(30, 12, 4, 4, light, dark).letters(30, 10, "wk... wk... ...yyyy ...yy..", { ...FUR, y: GOLD[1] });
  p.blob(21, 15 - flap * 5, 4, 2.5 + Math.abs(flap) * 3.5, FUR.w, 0x3fb5c9, 0x2f6fb0, dark);
  return p.rect(23, 21, 1, 3, GOLD[2]).rect(26, 21, 1, 3, GOLD[2]).outlined(INK);
}

function coin(turn) {
  const radius = 1 + 3.6 * Math.abs(Math.cos(turn / 2));
  const p = frame().blob(24, 16, radius, 5, ...GOLD);
  if (radius > 2.5) p.rect(24, 14, 1, 5, GOLD[2]).rect(23, 13, 1, 5, GOLD[0]);
  return p.outlined(0x7a3b2a);
}

function hourglass(step) {
  const p = frame();
  [5, 5, 5, 4, 3, 2, 1, 1, 2, 3, 4, 5, 5, 5].forEach((half, y) =>
    p.rect(24 - half, 9 + y, half * 2, 1, (x) =>
      (y > 1 && y < 7) || y > 11 || (y === 11 && x > 2 && x < 7) ? (x < half ? 0x6ff5e0 : FUR.t) : 0xe3f6ff,
    ),
  );
  for (const y of [7, 23]) p.rect(17, y, 14, 2, (x, row) => GOLD[row + (x < 5 ? 0 : 1)]);
  const [x, y] = [
    [12, 8],
    [35, 13],
    [13, 21],
    [34, 5],
  ][step];
  return p
    .rect(23, 16 + step, 1, 1, FUR.t)
    .outlined(INK)
    .letters(x - 1, y - 1, ".w. www .w.", FUR);
}

function crate() {
  return frame().rect(16, 8, 16, 16, (x, y) => {
    const edge = Math.min(x, y, 15 - x, 15 - y);
    if (edge === 0) return 0x45262b;
    if (edge < 3) return edge === 2 && (x === y || x + y === 15) ? WOOD[3] : WOOD[x === 1 || y === 1 ? 0 : 1];
    if (Math.abs(x + y - 15) < 2) return WOOD[x + y === 14 ? 0 : 1];
    return x === 3 || y === 3 || x + y === 17 || x % 3 === 0 ? WOOD[3] : WOOD[2];
  });
}

function lift() {
  const p = frame().blob(24, 19, 5, 4, 0x6ff5e0, FUR.t, FUR.u);
  p.rect(1, 13, 46, 6, (x, y) =>
    x < 4 || x > 41 ? GOLD[y >> 1] : x % 8 === 3 ? WOOD[3] : WOOD[[0, 1, 1, 1, 2, 2][y]],
  );
  return p.outlined(INK);
}

function flag(phase, [light, dark]) {
  const p = frame()
    .rect(23, 3, 2, 21, (x) => WOOD[x * 2])
    .blob(24, 3, 2, 2, ...GOLD);
  for (let x = 0; x < 11; x++)
    p.rect(
      25 + x,
      6 + x / 3 + Math.sin(x / 2 - phase) * (x / 8),
      1,
      8 - (x * 2) / 3,
      Math.cos(x / 2 - phase) > 0 ? light : dark,
    );
  return p.outlined(INK);
}

function burst(step, rays, reach, ...shades) {
  const p = frame();
  const [distance, radius] = [reach * (0.4 + step * 0.15), 2.8 - step * 0.5];
  times(rays, (_, angle) =>
    p.blob(24 + Math.cos(angle) * distance, 16 + Math.sin(angle) * distance, radius, radius, ...shades),
  );
  return p;
}

/** Each tag: milliseconds for a frame, and its frames. */
const TAGS = {
  idle: [
    170,
    times(8, (i) =>
      fox({ bob: (i >> 1) % 2, tail: [0, -1, -2, -1][i % 4], eyes: i === 7 ? "shut" : "open" }),
    ),
  ],
  run: [
    65,
    times(6, (i, a) =>
      fox({
        bob: i % 3 ? -1 : 0,
        stride: Math.round(3 * Math.cos(a)),
        lift: [Math.sin(a) < -0.1 ? 2 : 0, Math.sin(a) > 0.1 ? 2 : 0],
        tail: Math.sin(a),
        wind: 3,
      }),
    ),
  ],
  jump: [100, [fox({ bob: -1, stride: -2, lift: [0, 2], tail: 3, wind: 2 })]],
  fall: [100, [fox({ stride: 2, lift: [1, 1], tail: -4, wind: 2 })]],
  hurt: [100, [fox({ bob: 1, stride: -3, lift: [2, 2], tail: -3, eyes: "shut" })]],
  slime: [130, [0, 1, 0, -1].map(slime)],
  bee: [60, [true, false].map(bee)],
  magpie: [90, [1, 0, -1, 0].map(magpie)],
  coin: [100, times(6, (_, a) => coin(a))],
  hourglass: [180, times(4, hourglass)],
  crate: [100, [crate()]],
  lift: [100, [lift()]],
  flag: [160, times(4, (_, a) => flag(a, [0xc9c3d6, 0x9a93b0]))],
  raised: [100, times(4, (_, a) => flag(a, [0x6ff5e0, FUR.t]))],
  sparkle: [55, times(5, (i) => burst(i, 6, 11, 0xffffff, GOLD[1]))],
  dust: [55, times(5, (i) => burst(i, 2, 10, 0xffffff, FUR.g))],
  splat: [55, times(5, (i) => burst(i, 8, 13, 0xf7a8ff, 0xc863e0))],
};

/** The sheet and its JSON, as Aseprite's "Export Sprite Sheet" writes them. */
export function spriteFiles() {
  const [pictures, frames, frameTags, columns] = [[], [], [], 8];
  const size = { w: WIDTH, h: HEIGHT };
  for (const [name, [duration, drawn]] of Object.entries(TAGS)) {
    frameTags.push({ name, from: frames.length, to: frames.length + drawn.length - 1, direction: "forward" });
    for (const picture of drawn) {
      const i = pictures.push(picture) - 1;
      const place = { x: (i % columns) * WIDTH, y: Math.floor(i / columns) * HEIGHT, ...size };
      frames.push({
        filename: `sprites ${i}`,
        frame: place,
        rotated: false,
        trimmed: false,
        spriteSourceSize: { x: 0, y: 0, ...size },
        sourceSize: size,
        duration,
      });
    }
  }
  const sheet = sheetOf(pictures, columns);
  const meta = {
    app: "https://www.aseprite.org/",
    image: "sprites.png",
    format: "RGBA8888",
    size: { w: sheet.width, h: sheet.height },
    scale: "1",
    frameTags,
  };
  return { "sprites.png": sheet, "sprites.json": { frames, meta } };
}
