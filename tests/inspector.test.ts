import { build } from "vite";
import { describe, expect, it } from "vitest";
import { Component, Transform } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { ColliderComponent, PhysicsPlugin, RigidBodyComponent } from "reprise/physics";
import { CameraEntity, GraphicsComponent, TextComponent } from "reprise/renderer";
import { checkpoint, checksum, restore } from "reprise/rewind";
import { inspected } from "../src/core/inspector/inspector.fixture.js";

class Walker extends Component {
  steps = 0;
  jumps = 0;
  memo = undefined;
  input = this.service(InputManagerKey);
  get route() {
    this.reads = (this.reads ?? 0) + 1;
    return (this.memo ??= [1, 2]);
  }
  update() {
    if (this.input.isPressed("right")) this.steps++;
    if (this.input.isJustPressed("jump")) this.jumps++;
  }
}

async function game() {
  const input = new InputPlugin({ actions: { right: ["KeyD"], jump: ["Space"] } });
  const parts = await inspected({ plugins: [input, new PhysicsPlugin()] });
  const hero = parts.scene.spawn("hero");
  hero.add(new Transform());
  const body = hero.add(new RigidBodyComponent());
  hero.add(new ColliderComponent({ shape: { type: "circle", radius: 5 } }));
  hero.add(new GraphicsComponent().draw((g) => g.rect(0, 0, 4, 4).fill(0)));
  hero.spawnChild("label").add(new TextComponent({ text: "hi" }));
  parts.scene.spawn(CameraEntity, {});
  return { ...parts, hero, body, walker: hero.add(new Walker()) };
}

describe("the Inspector in a game", () => {
  it("changes no checksum, even through a getter that fills a cache", async () => {
    const [watched, alone] = [await game(), await game()];
    alone.events.setEnabled(false);
    for (let frame = 0; frame < 10; frame++) {
      expect(watched.inspector.snapshotJSON()).not.toContain("[threw");
      expect(watched.inspector.getComponentData("hero", "Walker").route).toEqual([1, 2]);
      watched.inspector.getEntities();
      expect(checksum(watched.engine)).toBe(checksum(alone.engine));
      for (const each of [watched, alone]) each.run();
    }
  });

  it("shows the same after a restore as it did at the checkpoint", async () => {
    const { engine, inspector, run } = await game();
    run(5);
    const [saved, before] = [checkpoint(engine), inspector.snapshotJSON()];
    run(5);
    expect(inspector.snapshotJSON()).not.toBe(before);
    restore(engine, saved);
    expect(inspector.snapshotJSON()).toBe(before);
  });

  it("shows the physics world's time and bodies", async () => {
    const { inspector, run, hero, body } = await game();
    run(30);
    expect(inspector.snapshotScene("level").physics).toMatchObject({
      elapsed: expect.closeTo(0.5),
      bodyCount: 1,
      bodies: [
        {
          entityId: String(hero.id),
          type: "dynamic",
          position: { y: body.positionY },
          velocity: { y: expect.closeTo(490, 0) },
        },
      ],
    });
  });

  it("holds keys and actions for exactly the frames asked, and each tap is a press", async () => {
    const { inspector, time, walker } = await game();
    time.freeze();
    inspector.input.hold("KeyD", 3);
    inspector.input.fireAction("right", 2);
    inspector.input.tap("Space");
    inspector.input.tap("Space");
    inspector.input.fireAction("jump", 4);
    expect([walker.steps, walker.jumps, time.getFrame()]).toEqual([5, 3, 11]);
    inspector.input.keyDown("KeyD");
    expect(inspector.getInputState()).toEqual({ keys: ["KeyD"], actions: ["right"] });
    inspector.input.clearAll();
    expect(inspector.getInputState()).toEqual({ keys: [], actions: [] });
  });

  it("presses nothing when a tap is refused", async () => {
    const { inspector, time, walker, run } = await game();
    expect(() => inspector.input.tap("Space")).toThrow(/input.tap: the clock is running/);
    time.freeze();
    expect(() => inspector.input.hold("Space")).toThrow(/input.hold: frames must be/);
    expect(() => inspector.input.fireAction("jmup")).toThrow(/jmup/);
    run();
    expect(walker.jumps).toBe(0);
  });

  it("keeps an outer hold through an inner one, and frees the keys after a drive that throws", async () => {
    const { inspector, walker } = await game();
    const result = await inspector.drive(async ({ input, step }) => {
      await input.whileHolding(["KeyD"], async () => {
        await input.whileHolding(["KeyD", "Space"], () => step(2));
        await input.tap("Space");
      });
      await input.fireAction("jump");
      input.keyDown("KeyD");
      throw new Error("lost");
    });
    expect(result).toMatchObject({ ok: false, error: "lost", framesUsed: 4, state: { keys: ["KeyD"] } });
    expect([walker.steps, walker.jumps, inspector.getInputState().keys]).toEqual([3, 3, []]);
  });
});

it("bundles no Inspector into a game that installs none", async () => {
  const input = [
    "core/engine/engine",
    "gameplay/input/input-plugin",
    "gameplay/physics/physics-plugin",
    "presentation/renderer/renderer-plugin",
  ].map((path) => new URL(`../src/${path}.ts`, import.meta.url).pathname);
  const external = (id) => !/^[./]/.test(id);
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    build: {
      write: false,
      minify: false,
      rollupOptions: { input, external, preserveEntrySignatures: "strict" },
    },
  });
  const code = output.map((chunk) => chunk.code).join("");
  expect(code).toContain("Install DebugPlugin or InspectorPlugin");
  for (const text of ["snapshotJSON", "waitFor", "stepUntil", "[truncated]"])
    expect(code.includes(text), text).toBe(false);
}, 60_000);
