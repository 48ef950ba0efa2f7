import { linearGradient, radialGradient, type DrawContext } from "reprise/renderer";
import { Vec2 } from "reprise";

export const WIDTH = 960;
export const HEIGHT = 540;
export const GROUND = 470;
export const CRATE = 44;

function ridge(g: DrawContext, color: number, heights: readonly number[]): void {
  const step = WIDTH / (heights.length - 1);
  g.poly([0, HEIGHT, ...heights.flatMap((y, i) => [i * step, y]), WIDTH, HEIGHT]).fill(color);
}

export function drawBackdrop(g: DrawContext): void {
  const sky = [0x1d1b4b, 0x6a3f86, 0xe8747c, 0xffc98b].map((color, i) => ({ offset: i / 3, color }));
  g.rect(0, 0, WIDTH, GROUND).fill(linearGradient({ axis: "vertical", stops: sky }));
  const glow = [
    { offset: 0, color: 0xfff3c4, alpha: 0.8 },
    { offset: 1, color: 0xffc98b, alpha: 0 },
  ];
  g.circle(700, 320, 170).fill(radialGradient({ stops: glow }));
  g.circle(700, 320, 54).fill(0xfff3c4);
  for (let i = 0; i < 40; i++)
    g.circle((i * 233) % WIDTH, (i * 71) % 150, 1 + (i % 3) * 0.3).fill({ color: 0xffffff, alpha: 0.55 });
  ridge(g, 0xa85a86, [350, 290, 335, 260, 320, 300, 365, 345, 375, 300, 340]);
  ridge(g, 0x74447c, [400, 365, 395, 350, 385, 410, 380, 405, 370]);
  ridge(g, 0x47336a, [430, 445, 415, 440, 425, 450, 420]);
}

export function drawLedge(g: DrawContext, width: number, height: number): void {
  g.roundRect(-width / 2, -height / 2, width, height, 6).fill(0x241d45);
  g.roundRect(-width / 2, -height / 2, width, 9, 4).fill(0x5ee6a8);
}

export function drawCrate(g: DrawContext): void {
  const half = CRATE / 2;
  g.roundRect(-half, -half, CRATE, CRATE, 4).fill(0x8a4f34);
  g.roundRect(2 - half, 2 - half, CRATE - 4, CRATE - 4, 3).fill(0xe3a45e);
  g.rect(8 - half, 8 - half, CRATE - 16, CRATE - 16).fill(0xb97443);
  g.moveTo(7 - half, half - 7)
    .lineTo(half - 7, 7 - half)
    .stroke({ color: 0xe3a45e, width: 6 });
}

export function drawStar(g: DrawContext): void {
  const points = Array.from({ length: 10 }, (_, i) =>
    Vec2.fromAngle(((i - 2.5) * Math.PI) / 5, i % 2 ? 7 : 15),
  );
  g.circle(0, 0, 21).fill({ color: 0xfff3c4, alpha: 0.16 });
  g.poly(points.flatMap(({ x, y }) => [x, y]))
    .fill(0xffe066)
    .stroke({ color: 0xfff8d9, width: 1.5, join: "round" });
}

export function drawHero(g: DrawContext): void {
  g.roundRect(-17, -22, 34, 44, 13).fill(0x3fd0ff);
  g.poly([-12, 3, -29, -2, -26, 10]).fill(0xff4f79);
  g.roundRect(-18, 1, 36, 7, 3).fill(0xff4f79);
  g.roundRect(-7, -15, 22, 13, 6).fill(0x161a31);
  for (const x of [1, 9]) g.circle(x, -8.5, 2.4).fill(0xffffff);
}
