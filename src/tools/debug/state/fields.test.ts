import { advanceFrames, Component, constant, Transform, Vec2 } from "reprise";
import { ColliderComponent, PhysicsPlugin, RigidBodyComponent } from "reprise/physics";
import { checksum } from "reprise/rewind";
import { describe, expect, it } from "vitest";
import { startGame } from "../../../history/rewind/game.fixture.js";
import { fieldsOf, parseNumber } from "./fields.js";

const named = (holder, name) => fieldsOf(holder).find((field) => field.name === name);

describe("the panel's fields", () => {
  it("run none of a game's getters, and leave out _names and inspectExclude", async () => {
    class Purse extends Component {
      static inspectExclude = ["secret"];
      secret = 1;
      reads = 0;
      _gold = 5;
      place = this.sibling(Transform);
      get gold() {
        return this._gold + 0 * this.reads++;
      }
      get nextId() {
        return this.reads++;
      }
    }
    class Wallet extends Purse {
      static inspectExclude = ["pin"];
      pin = 2;
    }
    const { engine, scene } = await startGame();
    const purse = scene.spawn("purse").add(new Wallet());
    const before = checksum(engine);
    const shown = Object.fromEntries(fieldsOf(purse).map(({ name, value }) => [name, value]));
    expect(shown).toEqual({ reads: 0, gold: 5, enabled: true });
    expect(checksum(engine)).toBe(before);
  });

  it("move the body when the transform of its entity is edited", async () => {
    const { engine, scene } = await startGame({ plugins: [new PhysicsPlugin()] });
    const crate = scene.spawn("crate");
    const transform = crate.add(new Transform());
    crate.add(new RigidBodyComponent({ type: "dynamic" }));
    crate.add(new ColliderComponent({ shape: { type: "circle", radius: 4 } }));
    named(transform, "position").write(new Vec2(90, 0));
    advanceFrames(engine, 3);
    expect(transform.position.x).toBeCloseTo(90);
  });

  it("cannot edit a definition or a frozen object", () => {
    expect(named(constant({ damage: 3 }), "damage")).toEqual({ name: "damage", value: 3 });
    expect(named(Object.freeze({ damage: 3 }), "damage").write).toBeUndefined();
  });

  it("take only a finite number for a number", () => {
    expect(["-1.5", " 2e3 ", "0,25"].map((text) => parseNumber("x", text))).toEqual([-1.5, 2000, 0.25]);
    for (const text of ["", "abc", "Infinity", "1,000"])
      expect(() => parseNumber("x", text)).toThrow(/x must be/);
  });
});
