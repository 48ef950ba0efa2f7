// @own-process
import { Transform } from "reprise";
import { ColliderComponent, PhysicsWorldKey, RigidBodyComponent } from "reprise/physics";
import { describe, expect, it } from "vitest";
import { mapOf, things, tiles } from "../src/presentation/tilemap/maps.fixture.js";
import { update } from "./updates.fixture.js";

const wallAt = (room, y = 4, x = -50) => {
  const hit = room.use(PhysicsWorldKey).raycast({ x, y }, { x: 1, y: 0 }, 500);
  return hit && Math.round(hit.point.x);
};
const level = (body, classes = "") => `
  const MAP = tiledMap("map.json");
  ${classes}
  class Room extends Scene {
    name = "room";
    preload = [MAP];
    onEnter() {
      const land = this.spawn("land");
      land.add(new Transform());
      this.map = land.add(new TilemapComponent({ source: MAP }));
      ${body}
    }
  }`;

describe("edited tiles", () => {
  const solid = level(`land.add(new RigidBodyComponent({ type: "static" }));
    land.add(new TilemapCollider({ tileLayer: "Walls" }));`);

  it("move their colliders, and those that play changed stay, under a new layer too", async () => {
    const empty = [0, 0, 0, 0];
    await update(solid, {
      maps: [
        mapOf([tiles("Walls", [[0, 1, 0, 0], empty])]),
        mapOf([tiles("Sky", [empty, empty]), tiles("Walls", [[0, 0, 0, 1], empty])]),
      ],
      play: ({ map }) => map.setTile(2, 1, "Walls", 3),
      read(room, { report }) {
        expect([wallAt(room, 4), wallAt(room, 12)]).toEqual([24, 16]);
        expect([room.map.getTile(2, 1, "Walls"), room.map.getTile(2, 1, "Sky")]).toEqual([3, null]);
        expect(report.retuned).toHaveLength(1);
      },
    });
  });
});

describe("map objects", () => {
  const classes = `
    class Lock extends Component {}
    class Gem extends Entity { setup() {} }
    class Crate extends Entity {
      setup(object) {
        const { x, y, width } = object;
        this.label = object.name;
        this.gold = getProperty(object, "gold") ?? 0;
        this.route = [{ x }, { x: x + 5 }];
        this.home = () => x;
        this.add(new Transform({ position: { x: x + width / 2, y } }));
        this.add(new RigidBodyComponent({ type: "static" }));
        this.add(new ColliderComponent({ shape: { type: "box", width, height: 4 } }));
        if (getProperty(object, "locked")) this.add(new Lock());
      }
    }`;
  const crate = (id, x, { width = 8, type = "Crate", ...properties } = {}) => ({
    ...{ id, type, name: `c${id}`, x, y: id * 20, width, height: 4 },
    properties: Object.entries(properties).map(([name, value]) => ({
      name,
      value,
      type: value === true ? "bool" : "int",
    })),
  });
  const maps = (...lists) => lists.map((objects) => mapOf([tiles("Walls", [[0]]), things(objects)]));
  const named = (room, id) => room.findEntities().find(({ label }) => label === `c${id}`);

  it.each([
    `this.crates = this.map.spawnObjects({ Crate });`,
    `this.crates = []; this.map.forEachObject(undefined, (object, key) => this.crates.push(this.spawn(Crate, object, { key })));`,
    `this.crates = this.map.getAllObjects().map((object) => this.spawn(Crate, object));`,
  ])("are added, moved and removed, except by undoing play: %s", (spawn) =>
    update(level(spawn, classes), {
      maps: maps(
        [1, 2, 3, 4].map((id) => crate(id, 10)),
        [crate(5, 70), crate(1, 30, { width: 20 }), crate(2, 30), crate(3, 30)],
      ),
      play(room) {
        named(room, 2).destroy();
        room.crates.splice(1, 1);
        named(room, 3).get(RigidBodyComponent).setPosition(14, 200);
      },
      read(room, { step, report }) {
        step(2);
        expect([20, 40, 60, 80, 100, 200].map((y) => wallAt(room, y))).toEqual([
          30,
          null,
          null,
          null,
          70,
          10,
        ]);
        expect(room.crates.map(({ label }) => label)).toEqual(["c1", "c3", "c5"]);
        expect([named(room, 1).route, named(room, 1).home()]).toEqual([[{ x: 30 }, { x: 35 }], 30]);
        expect([report.added.length, report.dropped.length, report.warnings]).toEqual([1, 1, []]);
      },
    }),
  );

  it("follow their properties and their class", () =>
    update(level(`this.map.spawnObjects({ Crate, Gem });`, classes), {
      maps: maps(
        [crate(1, 0, { gold: 5 }), crate(2, 0, { gold: 5, locked: true }), crate(3, 0)],
        [crate(1, 0, { gold: 9, locked: true }), crate(2, 0, { gold: 9 }), crate(3, 0, { type: "Gem" })],
      ),
      play: (room) => (named(room, 2).gold = 0),
      read(room, { get }) {
        expect([1, 2].map((id) => [named(room, id).gold, !!named(room, id).tryGet(get("Lock"))])).toEqual([
          [9, true],
          [0, false],
        ]);
        expect(room.findEntities().map(({ name }) => name)).toEqual(["land", "Crate", "Crate", "Gem"]);
      },
    }));

  it("appear and go when their class is listed or unlisted", () => {
    const objects = [crate(1, 0), crate(2, 0, { type: "Gem" })];
    return update(level(`this.map.spawnObjects({ «Crate|Gem» });`, classes), {
      maps: maps(objects, objects),
      read: (room) => expect(room.findEntities().map(({ name }) => name)).toEqual(["land", "Gem"]),
    });
  });

  it("move the collider that was made of their shapes", () =>
    update(
      level(`land.add(new RigidBodyComponent({ type: "static" }));
        land.add(new ColliderComponent({ parts: toPhysicsColliders(this.map.getCollisionShapes()) }));`),
      {
        maps: maps([crate(1, 10)], [crate(1, 50), crate(2, 5)]),
        read: (room) => expect([wallAt(room, 22), wallAt(room, 42)]).toEqual([50, 5]),
      },
    ));

  describe("in a loop over their shapes with no keys", () => {
    const wall = `
      const solid = (wall, { x, y, width, height }) => {
        wall.add(new Transform({ position: { x: x + width / 2, y } }));
        wall.add(new RigidBodyComponent({ type: "static" }));
        wall.add(new ColliderComponent({ shape: { type: "box", width, height } }));
      };
      class Wall extends Entity { setup(shape) { solid(this, shape); } }`;
    const loop = (body) =>
      level(
        `for (const shape of this.map.getCollisionShapes()) { ${body} }
        for (const n of [1, 2, 3]) this.spawn("bat").n = n;`,
        wall,
      );
    const parts = `const wall = this.spawn("wall");
      wall.add(new Transform());
      wall.add(new RigidBodyComponent({ type: "static" }));
      wall.add(new ColliderComponent({ parts: toPhysicsColliders([shape]) }));`;
    const before = [1, 2, 3, 4].map((id) => crate(id, 10));

    it.each([
      ["as params", `this.spawn(Wall, shape);`],
      ["picked out", `if (shape.width > 1) this.spawn(Wall, shape);`],
      ["built in place", `solid(this.spawn("wall"), shape);`],
      ["as parts", parts],
    ])("are gained, lost and moved: %s", (_, body) =>
      update(loop(body), {
        maps: maps(before, [
          crate(5, 70),
          crate(2, 10),
          crate(3, 30, { width: 20 }),
          crate(4, 10),
          crate(6, 90),
        ]),
        play: (room) =>
          room
            .findEntities()
            .filter(({ name }) => /wall/i.test(name))[1]
            .destroy(),
        read(room, { step, report }) {
          step(2);
          expect([21, 41, 61, 81, 101, 121].map((y) => wallAt(room, y))).toEqual([
            null,
            null,
            30,
            10,
            70,
            90,
          ]);
          expect(room.findEntities({ name: "bat" }).map(({ n }) => n)).toEqual([1, 2, 3]);
          expect([report.added.length, report.dropped.length]).toEqual([2, 1]);
        },
      }),
    );

    it.each([
      [
        "one takes another's place, and only their number ties them to the map",
        parts,
        before.with(0, crate(5, 70)),
      ],
      ["each shape makes two", `for (const side of [0, 1]) this.spawn("post");`, [...before, crate(5, 70)]],
    ])("are refused when %s", (_, body, after) =>
      expect(update(loop(body), { maps: maps(before, after), read() {} })).rejects.toThrow(
        /gained or lost objects.*Room\.onEnter/,
      ),
    );

    describe("that picks some, and shows nothing of which", () => {
      const some = before.with(3, crate(4, 10, { width: 1 }));
      const swapped = [...some.slice(1), crate(5, 70)];
      const picking = `if (shape.width > 1) { ${parts} }`;
      const refuses = (source, after) =>
        expect(update(source, { maps: maps(some, after), read() {} })).rejects.toThrow(
          /gained or lost objects.*Room\.onEnter.*give each a key/,
        );

      it.each([
        ["one is added and one removed", swapped],
        ["one is added and two are removed", [...some.slice(0, 3), crate(5, 70)].slice(1)],
        ["one is moved", some.with(0, crate(1, 50))],
        ["they are in another order", some.toReversed()],
      ])("are refused when %s", (_, after) => refuses(loop(picking), after));

      it.each([
        `this.map.getCollisionShapes().filter(({ width }) => width > 1).forEach((shape) => { ${parts} });`,
        `const all = this.map.getCollisionShapes(); for (let i = 0; i < all.length - 1; i++) build(this, all[i]);`,
        `this.all = this.map.getObjectGroups()[0].objects; buildSome(this, this.all);`,
      ])("are refused however the loop is written: %s", (body) => {
        const helpers = `function build(scene, { x }) { scene.spawn("post").far = x > 50; }
          function buildSome(scene, all) { for (const each of all) if (each.width > 1) build(scene, each); }`;
        return refuses(level(body, helpers), swapped);
      });

      it("load while the map is the same, though the code is not", () =>
        update(loop(`${picking} this.speed = «1|2»;`), {
          maps: maps(some, some),
          play: (room) => room.findEntities({ name: "wall" })[0].destroy(),
          read(room, { step }) {
            step(2);
            expect([21, 41, 61].map((y) => wallAt(room, y))).toEqual([null, 10, 10]);
          },
        }));

      it("do not bring a refusal on loops over something else", () =>
        update(
          level(
            `this.shapes = this.map.getCollisionShapes().length;
            this.party = ["ann", "bo"];
            for (const name of this.party) this.spawn("friend");
            for (let i = 0; i < BATS.count; i++) this.spawn("bat");
            Object.keys(BATS).forEach(() => this.spawn("rat"));
            swarm(this, 2);`,
            `const BATS = { count: 3, speed: 1 };
            function fly(scene) { scene.spawn("fly"); }
            function swarm(scene, count) { for (let i = 0; i < count; i++) fly(scene); }`,
          ),
          { maps: maps(some, swapped), read: (room) => expect(room.findEntities()).toHaveLength(10) },
        ));
    });

    it("leave alone a hero whose starting point is made anew", () =>
      update(
        level(
          `const [{ x, y }] = this.map.getAllObjects(); this.hero = this.spawn(Hero, { x, y });`,
          `class Hero extends Entity { gold = 0; setup() {} }`,
        ),
        {
          maps: maps([crate(1, 10)], [crate(2, 50)]),
          play: ({ hero }) => (hero.gold = 7),
          read: (room) => expect(room.findEntities({ name: "Hero" }).map(({ gold }) => gold)).toEqual([7]),
        },
      ));
  });

  it("move what was spawned at their place", () =>
    update(
      level(
        `this.flag = this.spawn(Flag, { x: this.map.findObject(1).x + 4 });`,
        `class Flag extends Entity { setup({ x }) { this.add(new Transform({ position: { x, y: 0 } })); } }`,
      ),
      {
        maps: maps([crate(1, 10)], [crate(1, 50)]),
        read: ({ flag }) => expect(flag.get(Transform).position.x).toBe(54),
      },
    ));
});

describe("bodies and colliders", () => {
  const room = (setup, top = "") => `${top}
    class Rock extends Entity { setup({ x }) { this.add(new Transform({ position: { x: x * 2, y: 0 } })); ${setup} } }
    class Room extends Scene { name = "room"; onEnter() { this.rock = this.spawn(Rock, { x: «50|50» }); } }`;
  const body = `this.add(new RigidBodyComponent({ type: "static" }));`;
  const ball = (more = "") =>
    `this.add(new ColliderComponent({ shape: { type: "circle", radius: 10 }, ${more} }));`;

  it.each([
    ["a radius", room(body + ball().replace("10", "«10|20»")), 80],
    [
      "a kind of shape",
      room(
        body + ball().replace(`"circle", radius: 10`, `«"circle", radius: 10|"box", width: 8, height: 8»`),
      ),
      96,
    ],
    [
      "a shape in a table",
      room(
        `${body} this.add(new ColliderComponent({ shape: BALL }));`,
        `const BALL = { type: "circle", radius: «10|30» };`,
      ),
      70,
    ],
    ["a new offset", room(body + ball("«|offset: { x: 5, y: 0 }»")), 95],
    ["a spawn's place", room(body + ball()).replace("50|50", "50|60"), 110],
    ["a new collider", room(`${body} «|${ball()}»`), 90],
    ["a new body", room(`«|${body + ball()}»`), 90],
    ["a dropped collider", room(`${body} «${ball()}|»`), null],
    ["a dropped body", room(`«${body + ball()}|»`), null],
  ])("follow %s", (_, source, x) =>
    update(source, {
      read(room, { step }) {
        expect(wallAt(room, 0)).toBe(x);
        step(2);
        expect(wallAt(room, 0)).toBe(x);
      },
    }),
  );

  it("keep a shape that play changed", () =>
    update(room(body + ball().replace("10", "«10|20»")), {
      play: ({ rock }) =>
        rock.get(ColliderComponent).setShape({ type: "circle", radius: 4 }, { recomputeMass: true }),
      read: (room) => expect(wallAt(room, 0)).toBe(96),
    }));

  it("pass edited, new and deleted options to Rapier", () =>
    update(
      room(
        `this.add(new RigidBodyComponent({ «type: "static", gravityScale: 3|linearDamping: 2, fixedRotation: true» }));` +
          ball("friction: «0.25|0.75», «|sensor: true, layers: 2, density: 4»"),
      ),
      {
        read({ rock }) {
          const raw = rock.get(RigidBodyComponent)._raw;
          const collider = raw.collider(0);
          expect([
            raw.isDynamic(),
            raw.linearDamping(),
            raw.gravityScale(),
            rock.get(RigidBodyComponent)._lockRotation,
          ]).toEqual([true, 2, 1, true]);
          expect([collider.friction(), collider.isSensor(), collider.collisionGroups() >>> 16]).toEqual([
            0.75,
            true,
            2,
          ]);
          expect(collider.density()).toBeCloseTo(4);
        },
      },
    ));
});
