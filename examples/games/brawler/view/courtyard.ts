import { createRandomService, Entity, Transform } from "reprise";
import { type DrawContext, GraphicsComponent, linearGradient, radialGradient } from "reprise/renderer";
import { FLOOR, GOLD, HEIGHT, INK, WHITE, WIDTH } from "../stage.js";

/** Drawn past the screen's edges, so that a shake shows no gap. */
const BLEED = 20;
const WALL_TOP = 112;

function drawSky(g: DrawContext) {
  const random = createRandomService(3);
  const stops = [
    { offset: 0, color: 0x171338 },
    { offset: 0.6, color: 0x4a2a66 },
    { offset: 1, color: 0xc4587a },
  ];
  g.rect(-BLEED, -BLEED, WIDTH + 2 * BLEED, WALL_TOP + 2 * BLEED).fill(linearGradient({ stops }));
  for (let i = 0; i < 50; i++) g.circle(random.range(0, WIDTH), random.range(0, 70), random.range(0.5, 1.2));
  g.fill({ color: WHITE, alpha: 0.6 });
  g.circle(620, 42, 34).fill({ color: 0xffe9c4, alpha: 0.1 }).circle(620, 42, 23).fill(0xffe9c4);
  for (const [top, color] of [
    [62, 0x3d2860],
    [84, 0x281d49],
  ] as const) {
    const ridge = [-BLEED, WALL_TOP + BLEED];
    for (let i = 0; i <= 20; i++) ridge.push(i * 50 - BLEED, top + (i % 2) * 16 + random.range(0, 22));
    g.poly([...ridge, WIDTH + BLEED, WALL_TOP + BLEED]).fill(color);
  }
}

function drawFloor(g: DrawContext) {
  const random = createRandomService(5);
  g.rect(-BLEED, FLOOR.top, WIDTH + 2 * BLEED, HEIGHT).fill(0x302d4d);
  for (let row = 0; row < 10; row++) {
    for (let x = -BLEED - (row % 2) * 40; x < WIDTH + BLEED; x += 80)
      g.roundRect(x + 1, FLOOR.top + row * 40 + 1, 78, 38, 4).fill(
        random.pick([0x3c395e, 0x3f3c62, 0x39365a, 0x413d63]),
      );
  }
  const [x, y] = [WIDTH / 2, 352];
  g.ellipse(x, y, 250, 132).fill(0x47436d).stroke({ color: 0x302d4d, width: 4 });
  g.ellipse(x, y, 232, 120).ellipse(x, y, 96, 50).stroke({ color: GOLD, width: 2, alpha: 0.25 });
  g.save().scaleTransform(1, 0.52).translateTransform(x, y);
  g.star(0, 0, 8, 222, 96).fill({ color: GOLD, alpha: 0.07 }).restore();
  for (let i = 0; i < 40; i++) g.ellipse(random.range(0, WIDTH), random.range(FLOOR.top, HEIGHT), 3, 1.5);
  g.fill({ color: 0xff9db8, alpha: 0.35 });
  g.rect(-BLEED, FLOOR.top, WIDTH + 2 * BLEED, 14).fill({ color: INK, alpha: 0.35 });
}

function drawWall(g: DrawContext) {
  const height = FLOOR.top - WALL_TOP;
  const stops = [
    { offset: 0, color: 0xffa94d, alpha: 0.4 },
    { offset: 1, color: 0xffa94d, alpha: 0 },
  ];
  g.rect(-BLEED, WALL_TOP, WIDTH + 2 * BLEED, height).fill(0x2c2547);
  g.rect(-BLEED, FLOOR.top - 10, WIDTH + 2 * BLEED, 10).fill(0x221c3a);
  for (let x = -BLEED; x < WIDTH + BLEED; x += 16) g.roundRect(x, WALL_TOP - 6, 15, 16, 5);
  g.fill(0x1c1732);
  for (let x = 80; x < WIDTH; x += 160) {
    g.rect(x - 9, WALL_TOP + 10, 18, height - 8).fill(0x7a2f45);
    if (x < WIDTH - 160) {
      g.poly([x + 66, 122, x + 94, 122, x + 94, 156, x + 80, 148, x + 66, 156]).fill(0x2f6577);
      g.star(x + 80, 135, 4, 7, 3).fill({ color: GOLD, alpha: 0.7 });
    }
    g.circle(x, 142, 84).fill(radialGradient({ stops }));
    g.roundRect(x - 10, 127, 20, 24, 9)
      .fill(0xffb45c)
      .ellipse(x, 139, 5, 10)
      .fill(0xfff1c9);
    g.rect(x - 6, 124, 12, 4)
      .rect(x - 6, 150, 12, 3)
      .fill(INK);
  }
}

/** The backdrop. It is only seen, so it is transient. */
export class Courtyard extends Entity {
  static transient = true;

  setup() {
    this.add(new Transform());
    const graphics = this.add(new GraphicsComponent({ layer: "ground", zIndex: -1 }));
    for (const draw of [drawSky, drawFloor, drawWall]) graphics.draw(draw);
  }
}
