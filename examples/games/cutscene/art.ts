import { linearGradient, radialGradient, type DrawContext } from "reprise/renderer";

export const WIDTH = 960;
export const HEIGHT = 540;
export const FLOOR = 450;
export const THRONE_X = 1000;
export const HALL_WIDTH = 1500;

const STONE = 0x2b2547;
const DARK_STONE = 0x1b1730;
const GOLD = 0xf5c366;

function fade(top: number, bottom: number) {
  return linearGradient({
    stops: [
      { offset: 0, color: top },
      { offset: 1, color: bottom },
    ],
  });
}

export function glow(g: DrawContext, x: number, y: number, radius: number, color: number, alpha: number) {
  const stops = [
    { offset: 0, color, alpha },
    { offset: 0.45, color, alpha: alpha * 0.3 },
    { offset: 1, color, alpha: 0 },
  ];
  g.circle(x, y, radius).fill(radialGradient({ stops }));
}

function lancet(g: DrawContext, x: number, top: number, bottom: number, half: number) {
  return g
    .moveTo(x - half, bottom)
    .lineTo(x - half, top + half * 1.6)
    .quadraticCurveTo(x - half, top + half * 0.5, x, top)
    .quadraticCurveTo(x + half, top + half * 0.5, x + half, top + half * 1.6)
    .lineTo(x + half, bottom)
    .closePath();
}

export function drawHall(g: DrawContext) {
  g.rect(-200, -300, HALL_WIDTH + 400, FLOOR + 300).fill(fade(0x0a0916, 0x262042));
  for (let row = 0; row < 18; row++) {
    for (let x = -200 + (row % 2) * 40; x < HALL_WIDTH + 200; x += 80) {
      if ((x / 40 + row * row * 3) % 7 < 2) g.roundRect(x, FLOOR - 32 - row * 32, 76, 28, 3);
    }
  }
  g.fill({ color: 0x8f86d8, alpha: 0.05 });

  for (const x of [280, 520, 760, 1240]) {
    lancet(g, x, 82, 328, 46).fill(DARK_STONE);
    lancet(g, x, 94, 320, 37).fill(fade(0x22306e, 0x6b8fd6));
    g.rect(x - 2, 96, 4, 224)
      .rect(x - 37, 190, 74, 4)
      .rect(x - 37, 254, 74, 4)
      .fill(DARK_STONE);
    const stops = [
      { offset: 0, color: 0x9dbcff, alpha: 0.14 },
      { offset: 1, color: 0x9dbcff, alpha: 0.02 },
    ];
    g.poly([x - 37, 320, x + 37, 320, x - 10, FLOOR, x - 120, FLOOR]).fill(linearGradient({ stops }));
  }

  g.circle(THRONE_X, 170, 104).fill(DARK_STONE).circle(THRONE_X, 170, 94).fill(fade(0x5a1c4a, 0xb8434f));
  g.star(THRONE_X, 170, 12, 94, 52).stroke({ color: DARK_STONE, width: 4 });
  g.circle(THRONE_X, 170, 52).circle(THRONE_X, 170, 20).stroke({ color: DARK_STONE, width: 4 });

  for (const x of [160, 400, 640, 860, 1140, 1360]) {
    g.rect(x - 20, -300, 40, FLOOR + 300).fill(fade(0x110e22, 0x39315e));
    g.rect(x + 8, -300, 12, FLOOR + 300).fill({ color: 0x0a0916, alpha: 0.35 });
    g.rect(x - 28, FLOOR - 26, 56, 26)
      .rect(x - 26, 60, 52, 12)
      .fill(STONE);
  }
  for (const x of [400, 640, 860, 1140]) {
    g.poly([x - 17, 96, x + 17, 96, x + 17, 226, x, 208, x - 17, 226]).fill(0x7a2342);
    g.rect(x - 23, 92, 46, 4)
      .regularPoly(x, 140, 9, 4)
      .fill(GOLD);
  }

  g.rect(8, 280, 108, FLOOR - 280).fill(fade(0x0a0916, 0x1d3a52));

  g.rect(-200, FLOOR, HALL_WIDTH + 400, 300).fill(fade(0x221c3b, 0x05040b));
  g.rect(-200, FLOOR, HALL_WIDTH + 400, 3).fill(0x5a4f8f);
  for (let x = -200; x < HALL_WIDTH + 200; x += 96)
    g.rect(x, FLOOR + 3, 2, 30).rect(x + 48, FLOOR + 35, 2, 40);
  g.rect(-200, FLOOR + 33, HALL_WIDTH + 400, 2).fill({ color: 0, alpha: 0.3 });
  g.rect(180, FLOOR, THRONE_X - 60, 8)
    .fill(0x8c2846)
    .rect(180, FLOOR + 8, THRONE_X - 60, 2)
    .fill(GOLD);
}

export function drawGate(g: DrawContext) {
  for (let x = -40; x <= 40; x += 20) g.poly([x - 3, -170, x + 3, -170, x + 3, -12, x, 0, x - 3, -12]);
  for (const y of [-150, -100, -50]) g.rect(-50, y, 100, 6);
  g.fill(0x7d7aa0);
}

/** Painted over the gate, which slides up behind it. */
export function drawGatehouse(g: DrawContext) {
  g.moveTo(-70, 0).lineTo(-70, -330).lineTo(70, -330).lineTo(70, 0).lineTo(47, 0).lineTo(47, -100);
  g.quadraticCurveTo(47, -150, 0, -172).quadraticCurveTo(-47, -150, -47, -100).lineTo(-47, 0).closePath();
  g.fill(fade(0x221c3b, 0x40376a));
  for (const x of [-78, -17, 44]) g.rect(x, -356, 34, 22);
  g.rect(-78, -336, 156, 14).fill(STONE);
  g.regularPoly(0, -225, 16, 4).fill(GOLD).regularPoly(0, -225, 9, 4).fill(0x7a2342);
}

export function drawBrazier(g: DrawContext) {
  g.poly([-4, -46, 4, -46, 4, -8, 14, 0, -14, 0, -4, -8]).fill(0x120f22);
  g.poly([-22, -62, 22, -62, 12, -44, -12, -44]).fill(0x4d4378).rect(-24, -64, 48, 4).fill(GOLD);
}

export function drawFlame(g: DrawContext) {
  glow(g, 0, -14, 130, 0xff7a3c, 0.45);
  for (const [half, height, color] of [
    [17, 52, 0xf2552c],
    [11, 36, 0xffa63d],
    [6, 20, 0xfff0b8],
  ] as const) {
    g.moveTo(-half, 0).quadraticCurveTo(-half * 1.3, -height * 0.45, 2, -height);
    g.quadraticCurveTo(half * 1.3, -height * 0.4, half, 0)
      .closePath()
      .fill(color);
  }
}

export function drawHero(g: DrawContext) {
  g.ellipse(0, 1, 20, 4).fill({ color: 0, alpha: 0.35 });
  g.moveTo(-4, -46).quadraticCurveTo(-22, -30, -26, -6).lineTo(-2, -12).closePath().fill(0x1f9e9a);
  g.rect(-8, -16, 6, 16).rect(3, -16, 6, 16).fill(0x8792b8);
  g.roundRect(-11, -44, 22, 31, 6).fill(0xd5def2).rect(-11, -23, 22, 4).fill(GOLD);
  g.moveTo(0, -64).quadraticCurveTo(-12, -80, -22, -58).quadraticCurveTo(-12, -66, -6, -58).fill(0x45dcd0);
  g.circle(0, -54, 12).fill(0xeaf0ff).roundRect(1, -58, 11, 5, 2).fill(DARK_STONE);
}

export function drawSword(g: DrawContext) {
  g.poly([-3, -8, -3, -42, 0, -50, 3, -42, 3, -8]).fill(0xffffff);
  g.rect(-9, -9, 18, 4).rect(-2, -5, 4, 11).fill(GOLD);
}

export function drawGuard(g: DrawContext) {
  g.ellipse(0, 1, 20, 4).fill({ color: 0, alpha: 0.35 });
  g.rect(-22, -84, 3, 84).fill(0x8a6a4f).poly([-26, -82, -20.5, -102, -15, -82]).fill(0xd5def2);
  g.rect(-9, -16, 7, 16).rect(3, -16, 7, 16).fill(0x4b4568);
  g.roundRect(-13, -47, 26, 34, 5).fill(0xa8334d).rect(-13, -24, 26, 4).fill(DARK_STONE);
  g.poly([-12, -45, -12, -62, 0, -76, 12, -62, 12, -45]).fill(0x77709c);
  g.rect(-12, -59, 15, 5).fill(DARK_STONE).rect(-10, -58, 3, 3).rect(-4, -58, 3, 3).fill(0xffb347);
}

export function drawWisp(g: DrawContext) {
  glow(g, 0, 0, 46, 0x62f0e0, 0.6);
  g.circle(0, 0, 6).fill(0xeafffb);
}

export function drawQueen(g: DrawContext) {
  g.moveTo(-22, -120).quadraticCurveTo(-34, -50, -62, 0);
  for (let x = -42; x <= 62; x += 41.5) g.lineTo(x, -14).lineTo(x + 21, 0);
  g.quadraticCurveTo(34, -50, 22, -120).closePath().fill(fade(0x2a1238, 0x0d0716));
  g.poly([0, -112, 20, -8, 0, -16, -20, -8]).fill(fade(0xd8433f, 0x5a1c4a));
  g.poly([-46, -138, -14, -126, 14, -126, 46, -138, 26, -104, 0, -94, -26, -104]).fill(0x3d1c52);
  g.regularPoly(0, -108, 7, 4).fill(GOLD);
  g.poly([-17, -160, 17, -160, 15, -138, 0, -120, -15, -138]).fill(0xf0e4dc);
  g.poly([-18, -157, -27, -192, -11, -172, 0, -204, 11, -172, 27, -192, 18, -157]).fill(GOLD);
  g.poly([-13, -149, -3, -144, -11, -141]).poly([13, -149, 3, -144, 11, -141]).fill(0xe3262f);
}

export function drawWings(g: DrawContext) {
  glow(g, 0, -10, 260, 0xff5a3c, 0.4);
  for (const side of [-1, 1]) {
    const x = (offset: number) => offset * side;
    g.moveTo(0, 0).quadraticCurveTo(x(60), -130, x(205), -112).quadraticCurveTo(x(175), -70, x(190), -24);
    g.quadraticCurveTo(x(145), -26, x(140), 22).quadraticCurveTo(x(104), 16, x(96), 78);
    g.quadraticCurveTo(x(50), 40, 0, 40).closePath();
    g.fill(fade(0x1a0b26, 0xb5303f)).stroke({ color: 0xff9448, width: 2 });
    g.circle(x(122), -56, 19).fill(0xff9448).circle(x(122), -56, 12).fill(0x1a0b26);
  }
}

export function drawShockwave(g: DrawContext) {
  g.ellipse(0, 0, 100, 12).stroke({ color: 0xffc27a, width: 3 });
}

export function drawBars(g: DrawContext) {
  g.rect(-WIDTH, -HEIGHT / 2 - 60, 2 * WIDTH, 110)
    .rect(-WIDTH, HEIGHT / 2 - 50, 2 * WIDTH, 110)
    .fill(0x05040b);
}
