// The game. It reads `input.player(n)`, and knows nothing of the network.
import { Component, Engine, Entity, MathUtils, Scene, Transform } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { GraphicsComponent, RendererPlugin, TextComponent } from "reprise/renderer";

const [WIDTH, HEIGHT, FLOOR, RING_HALF_WIDTH] = [960, 540, 420, 300];
const COLORS = [0x5cc8ff, 0xff7a6b];
const PUNCH_STEPS = 16;
const actions = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  jump: ["ArrowUp", "KeyW"],
  punch: ["Space"],
};

/** Each punch taken makes the next one throw further. Whoever falls from the ring gives a point away. */
class Boxing extends Component {
  seat = 0;
  falls = 0;
  private readonly input = this.service(InputManagerKey);
  private readonly transform = this.sibling(Transform);
  private speedX = 0;
  private speedY = 0;
  private hitsTaken = 0;
  private punchSteps = 0;
  private stunSteps = 0;

  fixedUpdate(dt: number) {
    const ring = this.scene as Ring;
    const { x, y } = this.transform.position;
    const isOverRing = Math.abs(x - WIDTH / 2) < RING_HALF_WIDTH + 16 && y <= FLOOR;
    if (this.stunSteps > 0) this.stunSteps--;
    else this.act(ring.boxers[1 - this.seat]!, isOverRing && y === FLOOR);
    if (this.punchSteps > 0) this.punchSteps--;
    this.speedY += 1900 * dt;
    const nextY = y + this.speedY * dt;
    if (isOverRing && nextY >= FLOOR) this.speedY = 0;
    this.transform.setPosition(x + this.speedX * dt, isOverRing ? Math.min(nextY, FLOOR) : nextY);
    this.entity
      .getChild("fist")
      .get(Transform)
      .setPosition(26 + this.punchSteps * 2.5, -36);
    if (nextY < HEIGHT + 200) return;
    this.falls++;
    this.hitsTaken = this.speedX = this.speedY = 0;
    this.transform.setPosition(WIDTH / 2, 120);
    ring.showScore();
  }

  private act(rival: Boxing, isStanding: boolean) {
    const player = this.input.player(this.seat);
    const gap = rival.transform.position.sub(this.transform.position);
    const facing = gap.x < 0 ? -1 : 1;
    this.transform.setScale(facing, 1);
    this.speedX = MathUtils.lerp(this.speedX, player.getAxis("left", "right") * 280, 0.2);
    if (isStanding && player.isJustPressed("jump")) this.speedY = -700;
    if (this.punchSteps > 0 || !player.isJustPressed("punch")) return;
    this.punchSteps = PUNCH_STEPS;
    if (Math.abs(gap.x) > 96 || Math.abs(gap.y) > 50) return;
    rival.speedX = facing * (200 + 70 * rival.hitsTaken++);
    rival.speedY = -300;
    rival.stunSteps = 20;
  }
}

class Boxer extends Entity {
  setup({ seat }: { seat: number }) {
    this.add(new Transform({ position: { x: WIDTH / 2 + (seat ? 160 : -160), y: FLOOR } }));
    this.add(new GraphicsComponent()).draw((g) => {
      g.roundRect(-22, -72, 44, 72, 18).fill(COLORS[seat]!);
      g.circle(4, -54, 3.5).circle(15, -54, 3.5).fill(0x0d1020);
    });
    const fist = this.spawnChild("fist");
    fist.add(new Transform({ position: { x: 26, y: -36 } }));
    fist.add(new GraphicsComponent()).draw((g) => g.circle(0, 0, 11).fill(0xfff1d0));
    this.add(new Boxing()).seat = seat;
  }
}

class Ring extends Scene {
  readonly name = "ring";
  boxers: Boxing[] = [];
  private score!: TextComponent;

  override onEnter() {
    this.spawn("floor")
      .add(new GraphicsComponent())
      .draw((g) => {
        const left = WIDTH / 2 - RING_HALF_WIDTH;
        g.rect(left + 20, FLOOR, 2 * RING_HALF_WIDTH - 40, HEIGHT).fill(0x232948);
        g.roundRect(left, FLOOR, 2 * RING_HALF_WIDTH, 18, 6).fill(0x56609c);
      });
    const board = this.spawn("score");
    board.add(new Transform({ position: { x: WIDTH / 2, y: 70 } }));
    this.score = board.add(
      new TextComponent({
        text: "0 : 0",
        anchor: { x: 0.5, y: 0.5 },
        style: { fill: 0xffffff, fontSize: 44 },
      }),
    );
    this.boxers = [0, 1].map((seat) => this.spawn(Boxer, { seat }).get(Boxing));
  }

  showScore() {
    this.score.setText(`${this.boxers[1]!.falls} : ${this.boxers[0]!.falls}`);
  }
}

/** The classes that a save of the match names. */
export const types = { Ring, Boxer, Boxing };

/** A started engine, and the function that enters the first scene. */
export async function createGame(container: HTMLElement) {
  const engine = new Engine({ seed: 1 });
  engine.use(
    new RendererPlugin({
      width: WIDTH,
      height: HEIGHT,
      container,
      backgroundColor: 0x141830,
      pixi: { antialias: true },
    }),
  );
  // The fight reads actions alone. Left out of the records, the rest cannot cause a rollback.
  const recorded = { keys: false, pointerPosition: false, analog: false };
  engine.use(new InputPlugin({ actions, recorded, preventDefaultKeys: ["Space", "ArrowUp"] }));
  await engine.start();
  return { engine, start: () => engine.scenes.push(new Ring()) };
}
