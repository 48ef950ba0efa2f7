import { Component, Entity, RandomKey, Scene, trait, Transform, type Vec2Like } from "reprise";
import { Abilities, Facing, hitbox, Hittable, type AbilityDef, type HitResult } from "reprise/abilities";
import { DebugPlugin, DebugRegistryKey } from "reprise/debug";
import { InputManagerKey } from "reprise/input";
import { ColliderComponent, PhysicsPlugin, RigidBodyComponent, type BodyType } from "reprise/physics";
import { GraphicsComponent } from "reprise/renderer";
import * as sequence from "reprise/sequence";
import { disc, show } from "../stage.js";

const SWING: AbilityDef = {
  id: "swing",
  cooldown: 1.2,
  phases: {
    windUp: { timeline: [], duration: 0.15, next: "strike" },
    strike: {
      duration: 0.7,
      cancels: [{ from: 0.55 }],
      timeline: [
        hitbox({
          from: 0.05,
          to: 0.45,
          shape: { type: "box", width: 110, height: 60 },
          offset: { x: 70, y: -6 },
          hit: { damage: 1 },
        }),
      ],
    },
  },
};

const PRACTICE = sequence.define("practice", [
  sequence.loop(undefined, [
    sequence.call("pitch"),
    sequence.wait(1.1),
    sequence.call("swing"),
    sequence.wait(0.9),
  ]),
]);

class Lifetime extends Component {
  secondsLeft = 7;

  fixedUpdate(dt: number) {
    this.secondsLeft -= dt;
    if (this.secondsLeft <= 0) this.entity.destroy();
  }
}

@trait(Hittable)
class Ball extends Entity {
  setup() {
    const random = this.scene.use(RandomKey);
    disc(this, 570, 130, 13, random.pick([0xff7a90, 0xffd166, 0xb9a3ff]));
    const body = this.add(new RigidBodyComponent({ type: "dynamic" }));
    this.add(new ColliderComponent({ shape: { type: "circle", radius: 13 }, restitution: 0.8 }));
    this.add(new Lifetime());
    body.setVelocity({ x: random.range(-330, -290), y: -40 });
    const debug = this.scene.context.tryResolve(DebugRegistryKey);
    debug?.drawVector(this, () => body.getVelocity(), { scale: 0.15, minLength: 20 });
  }

  receiveHit(): HitResult {
    const batting = this.scene.findEntity("batter")!.get(Batting);
    batting.hits++;
    this.get(RigidBodyComponent).setVelocity({ x: batting.power, y: -batting.power });
    return "hit";
  }
}

class Batting extends Component {
  hits = 0;
  power = 420;
  automatic = true;
  private input = this.service(InputManagerKey);

  fixedUpdate() {
    if (this.input.isJustPressed("act")) this.entity.get(Abilities).send("swing");
  }
}

class Practice extends Scene {
  readonly name = "practice";

  onEnter() {
    const cage = this.spawn("cage");
    this.block(cage.spawnChild("floor"), "static", { x: 320, y: 340 }, 640, 40, 0x343c6b);
    this.block(cage.spawnChild("left wall"), "static", { x: 8, y: 160 }, 16, 320, 0x343c6b);
    this.block(cage.spawnChild("right wall"), "static", { x: 632, y: 160 }, 16, 320, 0x343c6b);

    const batter = this.spawn("batter");
    this.block(batter, "kinematic", { x: 130, y: 290 }, 28, 60, 0xf4f6ff);
    const batting = batter.add(new Batting());
    batter.add(new Facing());
    const abilities = batter.add(new Abilities([SWING]));

    sequence.registerAction(this, "pitch", () => void this.spawn(Ball));
    sequence.registerAction(this, "swing", () => void (batting.automatic && abilities.send("swing")));
    sequence.play(this, PRACTICE);
  }

  private block(
    entity: Entity,
    type: BodyType,
    position: Vec2Like,
    width: number,
    height: number,
    color: number,
  ) {
    entity.add(new Transform({ position }));
    entity
      .add(new GraphicsComponent())
      .draw((g) => g.rect(-width / 2, -height / 2, width, height).fill(color));
    entity.add(new RigidBodyComponent({ type }));
    entity.add(new ColliderComponent({ shape: { type: "box", width, height } }));
  }
}

await show(new Practice(), new PhysicsPlugin(), new DebugPlugin({ startEnabled: true }));
