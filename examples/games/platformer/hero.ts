import { Component, Entity, MathUtils, type Scene, Transform, type Vec2Like } from "reprise";
import { InputManagerKey } from "reprise/input";
import { CharacterController, ColliderComponent, RigidBodyComponent } from "reprise/physics";
import { AnimatedSpriteComponent, AnimationController } from "reprise/renderer";
import { type MapObject, TilemapComponent } from "reprise/tilemap";
import { dress, play, tag } from "./assets.js";
import { Puff } from "./puff.js";

const RUN_SPEED = 125;
const JUMP_SPEED = 325;
const HALF_HEIGHT = 10;
const SECONDS_DOWN = 2.5;

/** The hero's rules. */
export class Fox extends Component {
  private readonly input = this.service(InputManagerKey);
  private readonly body = this.sibling(RigidBodyComponent);
  private readonly walker = this.sibling(CharacterController);
  private speed = 0;
  private facing = 1;
  /** Where it comes back after a fall. */
  home: Vec2Like = { x: 0, y: 0 };
  coins = 0;
  /** Seconds since it was knocked out, while it is. */
  downFor: number | undefined = undefined;
  /** A cutscene has the controls. */
  isWatching = false;

  get position() {
    return this.body.position;
  }

  get isFalling() {
    return this.walker.velocity.y > 0 && !this.walker.grounded;
  }

  onAdd() {
    this.home = this.position;
    this.walker.onJump(() => play(this, "jump"));
    this.walker.onLand(() => this.scene.spawn(Puff, { look: "dust", ...this.position.add({ x: 0, y: 8 }) }));
  }

  /** Whether it is within reach of a point, and awake to it. */
  touches({ x, y }: Vec2Like, reach: number) {
    const { position } = this;
    return (
      this.downFor === undefined &&
      Math.abs(position.x - x) < reach + 4 &&
      Math.abs(position.y - y) < reach + HALF_HEIGHT
    );
  }

  earn() {
    this.coins++;
    play(this, "coin");
  }

  bounce() {
    play(this, "stomp");
    this.walker.setVelocity({ x: this.speed, y: -JUMP_SPEED * (this.input.isPressed("jump") ? 1.1 : 0.7) });
  }

  knockOut() {
    if (this.downFor !== undefined || this.isWatching) return;
    this.downFor = this.speed = 0;
    play(this, "hurt");
    this.walker.setVelocity({ x: 0, y: -200 });
  }

  fixedUpdate(dt: number) {
    const { input, walker } = this;
    const isFree = this.downFor === undefined && !this.isWatching;
    const direction = isFree ? input.getAxis("left", "right") : 0;
    this.speed = MathUtils.lerp(this.speed, direction * RUN_SPEED, (walker.grounded ? 18 : 10) * dt);
    walker.move(this.speed);
    if (direction !== 0) this.facing = Math.sign(direction);
    if (this.downFor !== undefined && (this.downFor += dt) > SECONDS_DOWN) this.comeBack();
    if (!isFree) return;
    if (input.isJustPressed("jump")) walker.jump();
    if (input.isJustReleased("jump")) walker.cutJump();
    if (input.isJustPressed("down")) walker.dropThrough(0.2);
    this.feelTiles();
  }

  update() {
    const look = this.entity.getChild("look");
    let pose = Math.abs(this.speed) > 15 ? "run" : "idle";
    if (!this.walker.grounded) pose = this.isFalling ? "fall" : "jump";
    look.get(AnimationController).play(this.downFor === undefined ? pose : "hurt");
    look.get(AnimatedSpriteComponent).alpha = (this.downFor ?? 0) % 0.2 > 0.1 ? 0.4 : 1;
    look.get(Transform).setScale(this.facing, 1);
  }

  private feelTiles() {
    const map = this.scene.findByKey("map")!.get(TilemapComponent);
    const { x, y } = this.position;
    const isA = (kind: string, gid: number | null) => map.getTileData(gid)?.classes.includes(kind);
    if (y > map.heightPx - 24 || isA("spikes", map.getTileAt(x, y + 1, "Ground"))) this.knockOut();
    if (!this.walker.onCeiling) return;
    for (const side of [-4, 4]) {
      const { column, row } = map.worldToCell(x + side, y - HALF_HEIGHT - 4, "Ground");
      const gid = map.getTile(column, row, "Ground");
      if (!isA("block", gid)) continue;
      // The emptied block is the next tile in the tileset.
      map.setTile(column, row, "Ground", gid! + 1);
      this.scene.spawn(Puff, { look: "sparkle", ...map.cellToWorld(column, row - 1, "Ground") });
      this.earn();
    }
  }

  private comeBack() {
    this.downFor = undefined;
    this.body.setPosition(this.home.x, this.home.y);
    this.walker.setVelocity({ x: 0, y: 0 });
    this.scene.spawn(Puff, { look: "sparkle", ...this.home });
  }
}

export class Hero extends Entity {
  setup({ x, y, width, height }: MapObject) {
    this.add(new Transform({ position: { x: x + width / 2, y: y + height - HALF_HEIGHT - 0.5 } }));
    this.add(new RigidBodyComponent({ type: "kinematic" }));
    this.add(new ColliderComponent({ shape: { type: "capsule", radius: 5, halfHeight: HALF_HEIGHT - 5 } }));
    this.add(
      new CharacterController({
        jumpSpeed: JUMP_SPEED,
        maxFallSpeed: 380,
        stepHeight: 3,
        coyoteTime: 0.1,
        jumpBuffer: 0.12,
      }),
    );
    this.add(new Fox());
    const look = this.spawnChild("look");
    look.add(new Transform({ position: { x: 0, y: 0.5 } }));
    dress(look, "idle", 3);
    look.add(
      new AnimationController({
        idle: tag("idle"),
        run: tag("run"),
        jump: tag("jump"),
        fall: tag("fall"),
        hurt: tag("hurt"),
      }),
    );
  }
}

export const foxOf = (scene: Scene) => scene.findByKey("hero")!.get(Fox);
