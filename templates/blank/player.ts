import { Component, Entity, Transform, Vec2, type Vec2Like } from "reprise";
import { InputManagerKey } from "reprise/input";
import { CharacterController, ColliderComponent, RigidBodyComponent } from "reprise/physics";
import { SpriteComponent, texture } from "reprise/renderer";

export const PLAYER_ART = texture("player.png");

/** Pixels per second. */
const SPEED = 80;

class Controls extends Component {
  private readonly input = this.service(InputManagerKey);
  private readonly walker = this.sibling(CharacterController);

  fixedUpdate() {
    const heading = new Vec2(this.input.getAxis("left", "right"), this.input.getAxis("up", "down"));
    this.walker.setVelocity(heading.normalize().scale(SPEED));
  }
}

export class Player extends Entity {
  setup({ x, y }: Vec2Like) {
    this.add(new Transform({ position: { x, y } }));
    this.add(new SpriteComponent({ texture: PLAYER_ART, anchor: { x: 0.5, y: 0.5 }, zIndex: 1 }));
    this.add(new RigidBodyComponent({ type: "kinematic" }));
    this.add(new ColliderComponent({ shape: { type: "circle", radius: 6 } }));
    this.add(new CharacterController());
    this.add(new Controls());
  }
}
