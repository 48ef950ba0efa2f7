import { Color, Component, Entity, MathUtils, Transform } from "reprise";
import { InputManagerKey } from "reprise/input";
import { GraphicsComponent, TextComponent, type DrawContext } from "reprise/renderer";
import * as sequence from "reprise/sequence";
import { drawGuard, drawHero, drawSword, FLOOR, WIDTH } from "./art.js";
import { defeat, patrol, swing } from "./script.js";

const WALK_SPEED = 260;
const REACH = 80;

/** Gives an entity a place and a picture. */
export function dress<E extends Entity>(
  entity: E,
  x: number,
  y: number,
  draw: (g: DrawContext) => void,
  layer?: string,
): E {
  entity.add(new Transform({ position: { x, y } }));
  entity.add(new GraphicsComponent({ layer })).draw(draw);
  return entity;
}

/** Marks a guard who still fights. The entrance waits until there is none. */
export class OnDuty extends Component {}

export class Guard extends Entity {
  setup({ x }: { x: number }) {
    dress(this, x, FLOOR, drawGuard);
    this.add(new OnDuty());
    this.add(new Color({ a: 0 }));
    sequence.play(this.scene, sequence.program("show")!, { owner: this });
    sequence.play(this.scene, patrol, {
      owner: this,
      channel: "body",
      params: { mode: "pingPong", speed: x / 700 },
    });
  }

  fall() {
    if (!this.has(OnDuty)) return;
    this.remove(OnDuty);
    // The same channel, so this replaces the patrol.
    sequence.play(this.scene, defeat, { owner: this, channel: "body", bindings: { self: this } });
  }
}

export function guardsOnDuty(entity: Entity): Guard[] {
  return entity.scene.findEntities({ filter: (each) => each.has(OnDuty) }) as Guard[];
}

export class Controls extends Component {
  fixedUpdate(dt: number) {
    const input = this.context.tryResolve(InputManagerKey);
    if (!input) return;
    const body = this.entity.get(Transform);
    const way = input.getAxis("left", "right");
    if (way !== 0) body.setScale(Math.sign(way), 1);
    body.setPosition(MathUtils.clamp(body.position.x + way * WALK_SPEED * dt, 130, 1150), FLOOR);
    if (!input.isJustPressed("strike")) return;
    sequence.play(this.scene, swing, { owner: this.entity.getChild("sword"), channel: "arm" });
    for (const guard of guardsOnDuty(this.entity)) {
      const ahead = (guard.get(Transform).position.x - body.position.x) * body.scale.x;
      if (ahead > -10 && ahead < REACH) guard.fall();
    }
  }
}

export class Hero extends Entity {
  setup() {
    dress(this, 240, FLOOR, drawHero);
    dress(this.spawnChild("sword"), 12, -26, drawSword).get(Transform).setRotation(0.35);
    this.add(new Controls());
  }
}

/** A centred line of text on the screen. */
export class Caption extends Entity {
  setup({ text, y, size, fill }: { text: string; y: number; size: number; fill: number }) {
    this.add(new Transform({ position: { x: WIDTH / 2, y } }));
    const style = { fontFamily: "Georgia, serif", fontSize: size, fill, letterSpacing: size / 12 };
    this.add(new TextComponent({ text, style, layer: "screen", anchor: { x: 0.5, y: 0.5 } }));
  }
}
