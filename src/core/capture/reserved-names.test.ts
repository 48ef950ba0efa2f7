// @compiled
import { expect, it } from "vitest";
import { Component, createTestEngine, Entity, Scene } from "../index.js";

class Room extends Scene {
  name = "room";
}
class WithState extends Component {
  _state = 0;
}
class WithFlags extends Entity {
  _flags = new Set();
}
class WithTime extends Scene {
  name = "timed";
  _time = 0;
}
class WithOwnNames extends Component {
  _speed = 1;
  #state = "idle";
  update() {
    this._speed += this.#state.length;
  }
}

it("refuses, by name, a member that the engine uses, and lets other underscores be", async () => {
  const engine = await createTestEngine({ logger: { output() {} } });
  const room = new Room();
  await engine.scenes.push(room);
  const host = room.spawn("host");
  expect(() => host.add(new WithState())).toThrow(/WithState has a member named _state/);
  expect(() => room.spawn(WithFlags)).toThrow(/WithFlags has a member named _flags/);
  await expect(async () => engine.scenes.push(new WithTime())).rejects.toThrow(
    /WithTime has a member named _time/,
  );

  const fine = host.add(new WithOwnNames());
  engine.loop.tick(16);
  expect(fine._speed).toBe(5);
});

it("refuses such a member in a mixin, and not for a namesake of the mixin's class", async () => {
  const stateful = (Base) =>
    class extends Base {
      _state = 0;
    };
  const swift = (Base) =>
    class extends Base {
      _speed = 1;
    };
  class Guard extends swift(stateful(Component)) {}
  const engine = await createTestEngine({ logger: { output() {} } });
  await engine.scenes.push(new Room());
  const host = engine.scenes.active.spawn("host");
  expect(() => host.add(new Guard())).toThrow(/Guard has a member named _state/);
  expect(host.add(new (swift(Component))())._speed).toBe(1);
});

it("refuses a method or a number under such a name in a class that is not compiled", async () => {
  const [Node, Idle, Card] = new Function(
    "Entity",
    "Component",
    "return [class Node extends Entity { _parent = 0 }, class Idle extends Component { _state() {} }, class Card extends Entity { _index = 0 }]",
  )(Entity, Component);
  const engine = await createTestEngine({ logger: { output() {} } });
  await engine.scenes.push(new Room());
  const room = engine.scenes.active;
  expect(() => room.spawn("host").add(new Idle())).toThrow(/Idle has a member named _state/);
  expect(() => room.spawn(Node)).toThrow(/Node has a member named _parent/);
  expect(() => room.spawn(Card)).toThrow(/Card has a member named _index/);
  const Timed = new Function("Scene", "return class Timed extends Scene { name = 't'; _time = 0 }")(Scene);
  await expect(async () => engine.scenes.push(new Timed())).rejects.toThrow(/Timed has a member named _time/);
  const Kept = new Function("Scene", "return class Kept extends Scene { name = 'k'; _requireKernel = 1 }")(
    Scene,
  );
  await expect(async () => engine.scenes.push(new Kept())).rejects.toThrow(
    /Kept has a member named _requireKernel/,
  );
});
