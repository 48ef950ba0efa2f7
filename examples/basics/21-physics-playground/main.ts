import { Component, Engine, RandomKey, Scene } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import {
  CharacterController,
  ColliderComponent,
  PhysicsPlugin,
  PhysicsWorldKey,
  RigidBodyComponent,
  type ColliderShape,
} from "reprise/physics";
import { RendererPlugin } from "reprise/renderer";
import { RewindPlugin } from "reprise/rewind";
import { box, thing } from "./things.js";

const ROCK = 0x343c6b;
const WOOD = 0xe0a35c;
const STEEL = 0x7fd8ff;
const TOYS = [0xff7a90, 0xffd166, 0x8ce99a, 0xb9a3ff];
const points = (...pairs: [number, number][]) => pairs.map(([x, y]) => ({ x, y }));

class Hero extends Component {
  private input = this.service(InputManagerKey);
  private walker = this.sibling(CharacterController);

  fixedUpdate() {
    this.walker.move(this.input.getAxis("left", "right") * 220);
    if (this.input.isJustPressed("jump")) this.walker.jump();
    if (this.input.isJustReleased("jump")) this.walker.cutJump();
    if (this.input.isJustPressed("down")) this.walker.dropThrough();
  }
}

class Lift extends Component {
  private body = this.sibling(RigidBodyComponent);

  fixedUpdate() {
    if (this.body.positionY >= 440) this.body.setVelocityY(-80);
    if (this.body.positionY <= 226) this.body.setVelocityY(80);
  }
}

class ToyBox extends Component {
  private input = this.service(InputManagerKey);

  update() {
    const random = this.use(RandomKey);
    for (const { worldPos } of this.input.getPointerPresses()) {
      const size = random.range(10, 18);
      const shapes: ColliderShape[] = [
        box(size * 2),
        { type: "circle", radius: size },
        { type: "polygon", vertices: points([0, -size * 1.2], [size * 1.2, size], [-size * 1.2, size]) },
      ];
      thing(this.scene, "dynamic", worldPos, random.pick(shapes), random.pick(TOYS), { restitution: 0.5 });
    }
  }
}

class Playground extends Scene {
  readonly name = "playground";

  onEnter() {
    this.buildGround();
    this.buildMachines();
    for (let row = 0; row < 4; row++) {
      for (let i = 0; i < 4 - row; i++)
        thing(this, "dynamic", { x: 560 + row * 14 + i * 28, y: 487 - row * 26 }, box(26), WOOD);
    }
    const hero = thing(
      this,
      "kinematic",
      { x: 150, y: 470 },
      { type: "capsule", halfHeight: 8, radius: 12 },
      0xf4f6ff,
    ).entity;
    hero.add(new CharacterController({ stepHeight: 10, coyoteTime: 0.1, jumpBuffer: 0.12 }));
    hero.add(new Hero());
    this.spawn("toy box").add(new ToyBox());
  }

  private buildGround() {
    // One outline: the walls, a hill and a flight of stairs.
    const vertices = points(
      [16, -400],
      [16, 500],
      [190, 500],
      [300, 440],
      [380, 440],
      [470, 500],
      [740, 500],
      [740, 490],
      [764, 490],
      [764, 480],
      [788, 480],
      [788, 470],
      [812, 470],
      [812, 460],
      [944, 460],
      [944, -400],
      [960, -400],
      [960, 540],
      [0, 540],
      [0, -400],
      [16, -400],
    );
    thing(this, "static", { x: 0, y: 0 }, { type: "polyline", vertices }, ROCK);
    for (const [x, y] of [
      [76, 410],
      [116, 320],
    ] as const)
      thing(this, "static", { x, y }, box(100, 8), STEEL, { oneWay: {} });

    const pad = thing(this, "static", { x: 505, y: 497 }, box(40, 6), 0x8ce99a, { sensor: true });
    pad.entity.get(ColliderComponent).onTrigger(({ other, entered }) => {
      if (entered) other.get(RigidBodyComponent).setVelocityY(-560);
    });
  }

  private buildMachines() {
    const world = this.use(PhysicsWorldKey);
    thing(this, "kinematic", { x: 885, y: 440 }, box(90, 10), STEEL, { oneWay: {} }).entity.add(new Lift());

    let previous = thing(this, "static", { x: 240, y: 230 }, box(120, 16), ROCK);
    let anchorA = { x: 60, y: 0 };
    for (let i = 0; i < 10; i++) {
      const plank = thing(this, "dynamic", { x: 316 + i * 32, y: 230 }, box(29, 8), WOOD, { density: 6 });
      world.addJoint(previous, plank, {
        type: "revolute",
        anchorA,
        anchorB: { x: -16, y: 0 },
        collide: false,
      });
      [previous, anchorA] = [plank, { x: 16, y: 0 }];
    }
    const ledge = thing(this, "static", { x: 714, y: 230 }, box(200, 16), ROCK);
    world.addJoint(previous, ledge, {
      type: "revolute",
      anchorA,
      anchorB: { x: -100, y: 0 },
      collide: false,
    });

    const sails = thing(this, "dynamic", { x: 460, y: 100 }, box(150, 10), 0xb9a3ff);
    const hub = thing(this, "static", { x: 460, y: 100 }, { type: "circle", radius: 9 }, STEEL);
    world.addJoint(hub, sails, { type: "revolute", motor: { velocity: 1.5 }, collide: false });
    TOYS.forEach((color, i) => {
      thing(this, "dynamic", { x: 410 + i * 28, y: -i * 60 }, { type: "circle", radius: 11 }, color, {
        restitution: 0.6,
      });
    });
  }
}

const engine = new Engine();
const container = document.querySelector("main")!;
engine.use(
  new RendererPlugin({
    width: 960,
    height: 540,
    container,
    backgroundColor: 0x161a31,
    pixi: { antialias: true },
  }),
);
engine.use(
  new InputPlugin({
    actions: {
      left: ["ArrowLeft", "KeyA"],
      right: ["ArrowRight", "KeyD"],
      down: ["ArrowDown", "KeyS"],
      jump: ["Space", "ArrowUp", "KeyW"],
      rewind: ["KeyR"],
    },
    preventDefaultKeys: ["Space", "ArrowUp", "ArrowDown"],
  }),
);
engine.use(new PhysicsPlugin());
engine.use(new RewindPlugin({ action: "rewind" }));
await engine.start();
await engine.scenes.push(new Playground());
