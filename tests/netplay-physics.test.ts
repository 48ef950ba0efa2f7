import { Component, Entity, Scene, Transform } from "reprise";
import { InputManagerKey } from "reprise/input";
import { ColliderComponent, PhysicsPlugin, RigidBodyComponent } from "reprise/physics";
import { expect, it } from "vitest";
import { Match, ROUGH } from "../src/history/netplay/match.fixture.js";

class Shove extends Component {
  input = this.service(InputManagerKey);
  body = this.sibling(RigidBodyComponent);
  seat = 0;

  fixedUpdate() {
    const pull = -this.body.position.x * 4;
    this.body.setVelocityX(pull + this.input.player(this.seat).getAxis("left", "right") * 300);
  }
}

class Block extends Entity {
  setup({ x, y, width, seat }) {
    this.add(new Transform({ position: { x, y } }));
    this.add(new RigidBodyComponent({ type: seat === undefined ? "static" : "dynamic" }));
    this.add(new ColliderComponent({ shape: { type: "box", width, height: 30 } }));
    if (seat !== undefined) this.add(new Shove()).seat = seat;
  }
}

class Pit extends Scene {
  name = "pit";

  onEnter() {
    this.spawn(Block, { x: 0, y: 60, width: 2000 });
    for (let i = 0; i < 4; i++) this.spawn(Block, { x: i * 40 - 60, y: 0, width: 30, seat: i % 2 });
  }
}

it("keeps colliding bodies in sync through rollbacks, a fast display and a reload", async () => {
  const match = await Match.of({
    network: ROUGH,
    scene: () => new Pit(),
    plugins: () => [new PhysicsPlugin({ gravity: { x: 0, y: 900 } })],
    types: { Pit, Block, Shove },
  });
  match.run(600, 1000 / 144);
  await match.agree();
  expect(match.peers[0].session.stats.rollbacks).toBeGreaterThan(10);
  await match.add(1);
  await match.until(() => match.peers[0].presence.length === 2);
  await match.play(200);
  await match.agree();
});
