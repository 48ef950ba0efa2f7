import { dither, mix, noise, Picture } from "./picture.js";
import { GOLD, INK, WOOD } from "./sprites.js";

/** Shades run from light to dark. */
export const THEMES = {
  meadow: {
    sky: [0x4a9be8, 0x9fdcf5, 0xfdf1cf],
    cloud: [0xffffff, 0xd9effa],
    peaks: [0xeef8fc, 0x9cc3e3, 0x85aed8],
    woods: [0x7cc4ae, 0x529f96],
    grass: [0xc4ee62, 0x72c84a, 0x3a9450],
    leaves: [0x9fdc5c, 0x5cb552, 0x368a55, 0x27634f],
    rock: [0xc48d5c, 0x9c6648, 0x6e4540, 0x462e3a],
    water: [0xe6fbff, 0x5cc4ee, 0x3a94dc],
  },
  cavern: {
    sky: [0x141230, 0x27245a, 0x2d5f86],
    peaks: [0x2c3068, 0x2c3068, 0x2c3068],
    woods: [0x232253, 0x1b1a42],
    underground: true,
    grass: [0xa8ffe6, 0x45d6c0, 0x268a9c],
    leaves: [0xffe0fb, 0xf58ae6, 0xb452cf, 0x6f3aa8],
    rock: [0x8078bd, 0x5b5396, 0x3a346b, 0x16132e],
    water: [0xb8fff0, 0x2fb4c4, 0x1f749c],
  },
  ridge: {
    sky: [0x3a2a6e, 0xd9608a, 0xffcf7d],
    cloud: [0xffb9a0, 0xe0809a],
    peaks: [0xffd6c4, 0xb0689c, 0x8f5694],
    woods: [0x744786, 0x513571],
    sun: 0xfff3c4,
    grass: [0xffe07a, 0xf5a043, 0xc2603a],
    leaves: [0xffb057, 0xf0703f, 0xbd4245, 0x7d2c4a],
    rock: [0xa87d8f, 0x7d5875, 0x553c5c, 0x2e2240],
    water: [0xffe6d1, 0xc46fa3, 0x7a4b99],
  },
};

const SIZE = 256;
const wave = (x, turns, phase = 0) => Math.sin((x / SIZE) * 2 * Math.PI * turns + phase);
const around = (draw) => [-SIZE, 0, SIZE].forEach(draw);

/** Three pictures that repeat sideways, from far to near. */
export function backdrops({ sky, cloud, peaks, woods, sun, underground }) {
  const far = new Picture(SIZE, SIZE).paint((x, y) => {
    const t = Math.min(2, Math.max(0, Math.floor((y - 24) / 10 + dither(x, y) * 0.5) / 7));
    if ((sun || underground) && y < (sun ? 80 : 200) && noise(x, y) > 0.9975)
      return mix(sky[1], 0xffffff, 0.6);
    return t < 1 ? mix(sky[0], sky[1], t) : mix(sky[1], sky[2], t - 1);
  });
  for (const [left, base, size] of cloud
    ? [
        [20, 84, 1],
        [150, 62, 0.7],
        [190, 112, 0.8],
      ]
    : []) {
    for (const [dx, radius] of [
      [0, 8],
      [13, 14],
      [30, 11],
      [44, 7],
      [54, 4],
    ]) {
      far.paint((x, y) =>
        y < base && Math.hypot(x - left - dx * size, (y - base + 2) * 1.15) < radius * size
          ? cloud[y > base - 4 ? 1 : 0]
          : undefined,
      );
    }
  }

  const middle = new Picture(SIZE, SIZE);
  const near = new Picture(SIZE, SIZE);
  if (underground) {
    for (const [picture, color, turns, gap] of [
      [middle, peaks[0], 5, 26],
      [near, woods[0], 3, 52],
    ]) {
      picture.paint((x, y) => {
        const teeth = (phase) =>
          gap +
          26 * Math.abs(wave(x, turns, phase)) +
          10 * wave(x, 2, phase * 3) +
          7 * Math.abs(wave(x, 13, phase));
        const pillar = Math.abs(x - turns * 38) < 6 + (y - 135) ** 2 / 330 + noise(y >> 2) * 2;
        return pillar || y < 132 - teeth(0) || y > 112 + teeth(1) ? color : undefined;
      });
    }
    return [far, middle, near];
  }
  for (const [peakX, peakY] of [
    [128, 122],
    [60, 100],
    [196, 110],
  ]) {
    around((shift) =>
      middle.paint((x, y) => {
        const across = x + shift - peakX;
        if (y < peakY + Math.abs(across) * 0.85 + noise(x >> 2, peakX) * 2.5) return undefined;
        const shaded = across > 4 * Math.sin(y / 5) + (y - peakY) * 0.15;
        const snow = y < peakY + 15 + 3 * Math.sin(across / 2);
        const color = snow ? mix(peaks[0], peaks[1], shaded ? 0.45 : 0) : peaks[shaded ? 2 : 1];
        return mix(color, sky[2], Math.max(0, Math.floor((y - 135) / 10 + dither(x, y))) * 0.08);
      }),
    );
  }
  woods.forEach((color, row) => {
    const ground = (x) => 172 + row * 20 + 7 * wave(x, 1, row * 2) + 3 * wave(x, 3, row);
    near.paint((x, y) => (y > ground(x) ? color : undefined));
    for (let i = 0; i < 20; i++) {
      const [center, height] = [
        Math.floor(noise(i, row) * SIZE),
        12 + row * 6 + Math.floor(noise(i, 9) * 12),
      ];
      around((shift) =>
        near.rect(center + shift - 12, ground(center) + 3 - height, 25, height, (x, y) =>
          Math.abs(x - 12) < 0.6 + y * 0.2 + (y % 5) * 0.4 ? color : undefined,
        ),
      );
    }
  });
  return [far, middle, near];
}

const STONES = [
  [3, 2],
  [11, 4],
  [5, 9],
  [13, 12],
  [4, 14],
];

/** A tile of ground. `isSolid(x, y)` answers for its pixels and for those of the eight tiles around it. */
export function groundTile({ grass, rock }, isSolid, variant) {
  const air = [];
  for (let y = -14; y < 30; y++) for (let x = -14; x < 30; x++) if (!isSolid(x, y)) air.push([x, y]);
  const depthAt = (x, y) =>
    Math.sqrt(air.reduce((least, [ax, ay]) => Math.min(least, (ax - x) ** 2 + (ay - y) ** 2), 999));
  return new Picture(16, 16).paint((x, y) => {
    if (!isSolid(x, y)) return undefined;
    let cover = 0;
    while (cover < 9 && isSolid(x, y - cover - 1)) cover++;
    const turf = [4, 5, 5, 4, 3, 4, 6, 5][x % 8];
    if (cover <= turf) return cover === turf ? rock[3] : grass[cover === 0 ? 0 : cover < turf - 1 ? 1 : 2];
    const depth = depthAt(x, y);
    if (depth <= 1) return INK;
    const [first, second] = STONES.flatMap(([sx, sy]) =>
      [-16, 0, 16].flatMap((dx) => [-16, 0, 16].map((dy) => ({ x: sx + dx, y: sy + dy }))),
    )
      .map((stone) => ({ ...stone, distance: Math.hypot(stone.x - x, (stone.y - y) * 1.2) }))
      .sort((a, b) => a.distance - b.distance);
    const isCrack = second.distance - first.distance < 1.1;
    if (depth + dither(x, y) * 2 > 14.5) {
      const shows =
        !isCrack && first.x === STONES[variant]?.[0] && first.y === STONES[variant][1] && first.distance < 3;
      return shows ? rock[2] : isCrack ? rock[3] : mix(rock[3], rock[2], 0.3);
    }
    const shade = (depth > 10 ? 1 : 0) + (isCrack ? 2 : y - first.y + (x - first.x) / 2 < -1 ? 0 : 1);
    return rock[shade];
  });
}

const tile = () => new Picture(16, 16);

export const plankTile = () =>
  tile().rect(0, 0, 16, 6, (x, y) =>
    y === 5 ? INK : x === 15 ? WOOD[3] : y === 2 && x % 11 === 2 ? WOOD[3] : WOOD[[0, 1, 1, 1, 2][y]],
  );

export const spikesTile = () =>
  tile()
    .paint((x, y) => (y > 6 + Math.abs((x % 8) - 3.5) * 2.4 ? (x % 8 < 4 ? 0xf4f6ff : 0x9aa3c7) : undefined))
    .outlined(INK);

export function blockTile(isFull) {
  const shades = isFull ? GOLD : WOOD.slice(1);
  const face = tile().paint((x, y) =>
    x % 15 === 0 || y % 15 === 0 ? INK : shades[x === 1 || y === 1 ? 0 : x === 14 || y === 14 ? 2 : 1],
  );
  return isFull
    ? face.letters(5, 4, ".xxxx. xx..xx ....xx ...xx. ..xx.. ...... ..xx.. ..xx..", { x: 0xa8472f })
    : face;
}

export function waterTile({ water }, phase) {
  return tile().paint((x, y) => {
    if (phase === undefined) return water[2];
    const depth = y - 4 - Math.round(1.2 * Math.sin((x / 16 + phase / 4) * 2 * Math.PI));
    return depth < 0 ? undefined : water[depth === 0 ? 0 : y + dither(x, y) * 5 < 14 ? 1 : 2];
  });
}

export function tuftTile({ grass, leaves, underground }, variant) {
  const p = tile();
  for (let i = 0; i < 5; i++)
    p.rect(1 + noise(i, variant) * 14, 14 - noise(variant, i) * 3, 1, 5, grass[1 + (i % 2)]);
  const x = 3 + variant * 3;
  if (variant > 2) return p;
  if (underground) return p.rect(x, 12, 2, 4, 0xd8d0f0).blob(x + 1, 11, 3.5, 2, ...leaves.slice(0, 3));
  return p
    .rect(x + 1, 11, 1, 5, grass[2])
    .letters(x, 8, ".p. pyp .p.", { p: [0xffffff, 0xff8aa8, 0xb9a3ff][variant], y: GOLD[1] });
}

/** A tree, or under the ground a cluster of crystals. `small` makes it a bush. */
export function plant({ leaves, underground }, small) {
  const p = new Picture(48, 80);
  if (underground) {
    for (const [center, tall, lean] of [
      [15, 22, -0.3],
      [32, 28, 0.25],
      [23, 44, 0],
    ]) {
      const height = small ? tall / 2.5 : tall;
      p.paint((x, y) => {
        const across = x - center - lean * (80 - y);
        return Math.abs(across) < Math.min(small ? 3 : 5.5, (y - 80 + height) * 0.8)
          ? leaves[across < -2 ? 1 : across < -1 ? 0 : across < 2 ? 2 : 3]
          : undefined;
      });
    }
    return p.outlined(0x3a2170);
  }
  if (!small)
    p.rect(18, 40, 12, 40, (x, y) =>
      Math.abs(x - 5.5) < 3 + Math.max(0, y - 33) / 2
        ? WOOD[y < 14 || x > 6 ? 3 : x < 4 || noise(x, y >> 2) > 0.8 ? 1 : 2]
        : undefined,
    );
  const clumps = small
    ? [
        [15, 77, 7],
        [33, 77, 7],
        [24, 75, 9],
      ]
    : [
        [24, 18, 12],
        [13, 29, 10],
        [35, 28, 10],
        [11, 41, 9],
        [37, 41, 9],
        [24, 33, 12],
        [23, 44, 8],
      ];
  for (const [centerX, centerY, radius] of clumps) {
    p.paint((x, y) => {
      const rough = noise((x + (y & 2)) >> 2, y >> 1) - 0.5;
      const [u, v] = [(x - centerX) / radius, (y - centerY) / radius];
      if (Math.hypot(u, v) + rough * 0.18 > 1) return undefined;
      return leaves[
        Math.max(
          0,
          Math.min(
            3,
            Math.floor(Math.hypot(u + 0.35, v + 0.6) * 2 + rough * 0.8 + (small ? 0 : (y - 28) / 40)),
          ),
        )
      ];
    });
  }
  return p.outlined(mix(leaves[3], INK, 0.5));
}
