import { Component, easeInQuad, Transform, transient, Vec2Buffer } from "reprise";
import { CameraEntity, ScreenFollow } from "reprise/renderer";
import { checkpoint, checksum, restore } from "reprise/rewind";
import { describe, expect, it } from "vitest";
import { kernelOf } from "../../../core/internal.js";
import { headless } from "../renderer.fixture.js";

async function start(options = {}, fields = {}) {
  const world = await headless(fields);
  const target = world.scene.spawn("target").add(new Transform({ position: { x: 100, y: 50 } }));
  return { ...world, target, camera: world.scene.spawn(CameraEntity, options) };
}

const near = (x, y) => ({ x: expect.closeTo(x), y: expect.closeTo(y) });

describe("a camera", () => {
  it("puts its position at the centre, and converts both ways under zoom, rotation and modifiers", async () => {
    const { camera } = await start({ position: { x: 10, y: 20 }, zoom: 2 });
    expect(camera.worldToScreen(15, 20)).toMatchObject({ x: 410, y: 300 });
    const kick = camera.modifiers.add({ position: { x: 5, y: 0 }, rotation: Math.PI / 2, zoom: 2 });
    expect(camera.worldToScreen(25, 20)).toMatchObject(near(400, 260));
    expect(camera.screenToWorldInto(new Vec2Buffer(), 400, 260)).toMatchObject(near(25, 20));
    kick.remove();
    expect([camera.effectivePosition.x, camera.effectiveZoom, camera.effectiveRotation]).toEqual([10, 2, 0]);
  });

  it("follows an entity, a transform, a point or a function", async () => {
    const { camera, target, step } = await start();
    for (const each of [target.entity, target, { x: 100, y: 50 }, () => target.position]) {
      camera.position = { x: 0, y: 0 };
      camera.follow(each, { offset: { x: 0, y: -10 } });
      step();
      expect(camera.position).toMatchObject({ x: 100, y: 40 });
    }
    camera.unfollow();
    target.setPosition(0, 0);
    step();
    expect(camera.position.x).toBe(100);
  });

  it("smooths alike at any frame rate, never moves at 0, and snaps on request", async () => {
    const { camera, target, step } = await start();
    const after = (frames, dtMs, smoothing) => {
      camera.position = { x: 0, y: 0 };
      camera.follow(target, { smoothing });
      step(frames, dtMs);
      return camera.position.x;
    };
    expect(after(2, 1000 / 60, 0.5)).toBeCloseTo(75);
    expect(after(4, 1000 / 120, 0.5)).toBeCloseTo(75);
    expect(after(9, 1000 / 60, 0)).toBe(0);
    camera.snapToTarget();
    expect(camera.position.x).toBe(100);
  });

  it("moves only by as much as the target leaves the deadzone", async () => {
    const { camera, target, step } = await start();
    camera.follow(target, { deadzone: { halfWidth: 30, halfHeight: 60 } });
    step();
    expect(camera.position).toMatchObject({ x: 70, y: 0 });
  });

  it("applies bounds last, and centres a world that is smaller than the view", async () => {
    const { camera, target, step } = await start({ zoom: 2 });
    camera.follow(target);
    camera.bounds = { minX: 0, minY: 0, maxX: 1000, maxY: 200 };
    step();
    expect(camera.position).toMatchObject({ x: 200, y: 100 });
  });

  it("fits a rectangle, and eases its zoom", async () => {
    const { camera, step } = await start({ fitTo: { x: 0, y: 0, width: 400, height: 100 } });
    expect([camera.position.x, camera.position.y, camera.zoom]).toEqual([200, 50, 2]);
    camera.zoomTo(4, 1, easeInQuad);
    step(30);
    expect(camera.zoom).toBeCloseTo(2.5);
    step(30);
    expect(camera.zoom).toBe(4);
  });

  it("shakes within its intensity, keeps its position, and comes to rest", async () => {
    const { camera, step } = await start();
    camera.shake(8, 0.5, { decay: 1 });
    const reach = Array.from({ length: 30 }, () => (step(), Math.abs(camera.effectivePosition.x)));
    expect(Math.max(...reach)).toBeGreaterThan(3);
    expect(reach.every((each, i) => each <= 8 * (1 - i / 30))).toBe(true);
    expect([camera.position.x, camera.effectivePosition.x]).toEqual([0, 0]);
  });

  it("refuses bad numbers and layers that cannot follow, naming them", async () => {
    const layers = [
      { name: "bars", space: "canvas" },
      { name: "map", renderTarget: { width: 8, height: 8 } },
    ];
    const { camera, scene, target } = await start({}, { layers });
    expect(() => (camera.zoom = 0)).toThrow(/zoom .* got 0/);
    expect(() => camera.follow(target, { smoothing: 2 })).toThrow(/smoothing .* got 2/);
    expect(() => camera.shake(NaN, 1)).toThrow(/intensity/);
    expect(() => (camera.bounds = { minX: 9, minY: 0, maxX: 1, maxY: 1 })).toThrow(/bounds/);
    expect(() => scene.spawn(CameraEntity, { bindings: [{ layer: "bars" }] })).toThrow(
      /"bars" is a canvas layer/,
    );
    expect(() => scene.spawn(CameraEntity, { bindings: [{ layer: "map" }] })).toThrow(
      /"map" draws into a texture/,
    );
  });

  it("is no part of the checksum, and is left alone by a restore", async () => {
    const { engine, scene, camera } = await start();
    const [saved, before] = [checkpoint(engine), checksum(engine)];
    camera.position = { x: 5, y: 5 };
    scene.spawn(CameraEntity).shake(3, 1);
    expect(checksum(engine)).toBe(before);
    restore(engine, saved);
    expect(camera.position.x).toBe(5);
  });
});

describe("a shake under rollback", () => {
  async function rolledBack(happensAgain) {
    const { engine, camera, put, step } = await start();
    const { frames } = kernelOf(engine);
    let happens = true;
    class Bomb extends Component {
      update() {
        if (happens && engine.loop.frameCount === 3) camera.shake(10, 12 / 60);
      }
    }
    put(new Bomb());
    const saved = checkpoint(engine);
    step(8);
    happens = happensAgain;
    for (let round = 0; round < 3; round++) {
      restore(engine, saved);
      for (let i = 0; i < 8; i++) frames.simulate(frames.sample(1000 / 60), false);
    }
    return Array.from({ length: 20 }, () => (step(), camera.effectivePosition.x)).filter((x) => x !== 0)
      .length;
  }

  it("does not start again when its frame is resimulated", async () => {
    expect(await rolledBack(true)).toBe(5);
  });

  it("stops when its future is discarded", async () => {
    expect(await rolledBack(false)).toBe(0);
  });
});

describe("ScreenFollow", () => {
  it("puts a transient entity at its target's screen point, and refuses a simulated one", async () => {
    const { scene, camera, target, put, step } = await start({ zoom: 2 });
    const options = { target, camera, offset: { x: 0, y: -8 }, trackRotation: true };
    const tag = transient(scene.spawn("tag"));
    const transform = tag.add(new Transform());
    tag.add(new ScreenFollow(options));
    target.rotation = 1;
    step();
    expect([transform.position.x, transform.position.y, transform.rotation]).toEqual([600, 392, 1]);
    expect(() => put(new ScreenFollow(options))).toThrow(/static transient = true/);
  });
});
