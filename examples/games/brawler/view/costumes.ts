// Fighters face right and are drawn around their waist, for a body of radius 15. Weapons point along +x.
import type { DrawContext } from "reprise/renderer";
import { GOLD, INK, RED, TEAL, WHITE } from "../stage.js";

const LINE = { color: INK, width: 2, join: "round" } as const;
const STEEL = 0xdfe8f7;
const WOOD = 0x8a5a3c;
const BONE = 0xfff1d0;

const solid = (g: DrawContext, color: number) => g.fill(color).stroke(LINE);

const knight = (cloth: number, scarf: number) => (g: DrawContext) => {
  solid(g.poly([-4, -12, -21, -4, -18, 3, -22, 11, -5, 9]), scarf);
  solid(g.roundRect(-10, -11, 20, 22, 7), cloth);
  g.rect(-9, 2, 18, 3.5).fill(INK).rect(1, 1.5, 5, 4.5).fill(GOLD);
  solid(
    g.moveTo(2, -30).quadraticCurveTo(-6, -44, -19, -29).quadraticCurveTo(-10, -32, -6, -25).closePath(),
    scarf,
  );
  solid(g.roundRect(-11, -31, 23, 23, 10), STEEL);
  g.roundRect(-8, -15, 17, 5, 3).fill(0xa9b6d3).roundRect(-2, -23, 14, 6.5, 3).fill(INK);
  g.rect(2, -21.5, 2.5, 3.5).rect(7.5, -21.5, 2.5, 3.5).fill(TEAL);
};

function imp(g: DrawContext) {
  solid(g.roundRect(-9, -8, 18, 19, 7), 0x6b4a3a);
  solid(g.poly([-8, -22, -24, -27, -10, -11]).poly([8, -22, 22, -28, 11, -11]), 0x5aa850);
  solid(g.ellipse(1, -16, 13, 11), 0x7fcf62);
  g.poly([-4, -21, 2, -18, -3, -15]).poly([11, -21, 5, -18, 10, -15]).fill(INK);
  g.roundRect(-2, -12, 11, 3, 1)
    .fill(INK)
    .poly([0, -12, 3, -12, 1.5, -8])
    .poly([5, -12, 8, -12, 6.5, -8])
    .fill(WHITE);
}

function witch(g: DrawContext) {
  solid(g.poly([-6, -12, 7, -12, 14, 13, -14, 13]), 0x8d52d1);
  solid(g.circle(1, -16, 10), 0x2a1d45);
  g.circle(2, -15, 2).circle(8, -15, 2).fill(0xff8de0);
  solid(g.poly([-9, -23, -5, -37, -14, -44, 3, -40, 10, -23]), 0xa569e8);
  solid(g.ellipse(0, -22, 17, 4), 0x8d52d1);
  g.rect(-7, -29, 15, 3).fill(GOLD);
}

const giant = (skin: number, plate: number, isCrowned: boolean) => (g: DrawContext) => {
  solid(g.roundRect(-15, -17, 30, 28, 11), skin);
  g.ellipse(3, -2, 8, 7).fill({ color: WHITE, alpha: 0.18 });
  solid(g.roundRect(-13, 4, 26, 7, 2), plate);
  solid(g.poly([-4, -25, -9, -36, 1, -28]).poly([10, -25, 15, -36, 5, -28]), BONE);
  if (isCrowned) solid(g.poly([-2, -27, -3, -35, 1, -32, 3, -38, 5, -32, 9, -35, 8, -27]), GOLD);
  solid(g.roundRect(-6, -29, 18, 17, 7), skin);
  solid(g.circle(-11, -12, 6), plate);
  g.poly([-2, -25, 3, -22, -1, -20]).poly([10, -25, 5, -22, 9, -20]).fill(GOLD);
  g.rect(-1, -17, 10, 2)
    .fill(INK)
    .poly([-1, -15, 0.5, -20, 2, -15])
    .poly([6, -15, 7.5, -20, 9, -15])
    .fill(BONE);
};

export const WEAPONS = {
  sword(g: DrawContext) {
    solid(g.poly([18, -3.5, 46, -3.5, 54, 0, 46, 3.5, 18, 3.5]), WHITE);
    solid(g.roundRect(16, -8, 4, 16, 2), GOLD);
    solid(g.circle(12, 0, 4.5), STEEL);
  },
  hammer(g: DrawContext) {
    solid(g.roundRect(6, -2, 42, 4, 2), WOOD);
    solid(g.roundRect(36, -14, 19, 28, 4), 0xa9b6d3);
    g.rect(37, -3, 17, 6).fill(GOLD);
    solid(g.circle(12, 0, 4.5), STEEL);
  },
  club(g: DrawContext) {
    solid(g.poly([30, -4, 33, -11, 36, -4]).poly([30, 4, 33, 11, 36, 4]), BONE);
    solid(g.poly([10, -2, 37, -6, 42, 0, 37, 6, 10, 2]), WOOD);
  },
  staff(g: DrawContext) {
    solid(g.roundRect(4, -1.5, 30, 3, 1), WOOD);
    solid(g.circle(36, 0, 5.5), 0xff5dd0);
  },
};

export const COSTUMES = {
  blue: { draw: knight(0x3f8cf0, RED), weapons: ["sword", "hammer"], color: TEAL },
  amber: { draw: knight(0xf09a3f, 0x3fd0a8), weapons: ["sword", "hammer"], color: GOLD },
  imp: { draw: imp, weapons: ["club"], color: RED },
  witch: { draw: witch, weapons: ["staff"], color: 0xff5dd0 },
  ogre: { draw: giant(0x6f8fb8, 0x5b4636, false), weapons: ["club"], color: RED },
  warlord: { draw: giant(0xd8484f, 0x3c3555, true), weapons: ["club"], color: RED },
} as const;

export function drawFoot(g: DrawContext) {
  solid(g.roundRect(-4, -3, 9, 6, 3), 0x3c3555);
}

export function drawPotion(g: DrawContext) {
  solid(g.rect(-2.5, -11, 5, 7), BONE);
  solid(g.circle(0, 0, 7), 0x8df08a);
}

/** The trail of a blade, of radius 100. */
export function drawCrescent(g: DrawContext) {
  const sweep = (inner: number) =>
    g
      .moveTo(27, -96)
      .arc(0, 0, 100, -1.3, 1.3)
      .lineTo(16, 58)
      .quadraticCurveTo(inner, 20, 27, -96)
      .closePath();
  sweep(95).fill({ color: WHITE, alpha: 0.35 });
  g.moveTo(27, -96).arc(0, 0, 100, -1.3, 1.3).quadraticCurveTo(135, 20, 27, -96).fill(WHITE);
}
