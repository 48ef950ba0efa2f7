import {
  AnimatedSpriteComponent,
  AnimationController,
  LayeredAnimationController,
  resolveFrames,
  sliceGrid,
  spritesheet,
  texture,
} from "reprise/renderer";
import { checkpoint, checksum, restore } from "reprise/rewind";
import { describe, expect, it, vi } from "vitest";
import { artFolder, headless } from "../renderer.fixture.js";

const folder = artFolder();
const start = () =>
  headless({ preload: [texture("cells.png"), spritesheet("hero.json"), spritesheet("pack.json")] }, folder);
const row = { sheet: "cells.png", frameWidth: 8 };
const all = { ...row, count: 8 };

function framesOver(count, step, sprite) {
  return Array.from({ length: count }, () => (step(), sprite.frame));
}

describe("frame sources", () => {
  it("take the top row unless count wraps", async () => {
    await start();
    expect(resolveFrames(row)).toHaveLength(4);
    expect(resolveFrames({ ...row, count: 6 }).at(-1)).toBe("cells.png#8,8,8,8");
    expect(
      sliceGrid("cells.png", { frameWidth: 6, startX: 1, gapX: 2, gapY: 2, columns: 2, count: 3 }),
    ).toEqual(["cells.png#1,0,6,6", "cells.png#9,0,6,6", "cells.png#1,8,6,6"]);
  });

  it("must fit the texture, and name what is not loaded", async () => {
    const { put } = await start();
    expect(() => resolveFrames({ ...row, count: 9 })).toThrow(/frame 8 .* "cells.png", which is 32 by 16/);
    expect(() => resolveFrames({ ...row, frameWidth: 0 })).toThrow(/frameWidth/);
    expect(() => resolveFrames({ atlas: "hero.json", animation: "fly" })).toThrow(
      /"fly". It has: "walk", "sway"/,
    );
    expect(() => put(new AnimatedSpriteComponent({ source: { sheet: "no.png", frameWidth: 8 } }))).toThrow(
      /texture\("no.png"\)/,
    );
  });

  it("group an atlas's numbered frames in numeric order", async () => {
    await start();
    expect(resolveFrames({ atlas: "pack.json", animation: "spin" })).toEqual([
      "pack.json#spin_2.png",
      "pack.json#spin_10.png",
    ]);
  });

  it("report a file that is not an image, by its path", async () => {
    const { engine } = await start();
    await expect(engine.assets.load(texture("broken.png"))).rejects.toThrow(/"broken.png" is not a PNG/);
  });
});

describe("AnimatedSpriteComponent", () => {
  it("rests until played, then advances `speed` frames per 1/60 s and loops", async () => {
    const { put, step } = await start();
    const sprite = put(new AnimatedSpriteComponent({ source: row, speed: 0.5 }));
    expect(framesOver(3, step, sprite)).toEqual([0, 0, 0]);
    sprite.play();
    expect(framesOver(9, step, sprite)).toEqual([0, 1, 1, 2, 2, 3, 3, 0, 0]);
  });

  it("follows its entity's time scale, and reverses at a negative speed", async () => {
    const { put, step } = await start();
    const sprite = put(new AnimatedSpriteComponent({ source: row }));
    sprite.entity.timeScale = 0.5;
    sprite.play({ speed: -1, fromStart: true });
    expect(framesOver(8, step, sprite)).toEqual([3, 2, 2, 1, 1, 0, 0, 3]);
  });

  it("plays Aseprite's durations and directions as drawn", async () => {
    const { put, step } = await start();
    const sprite = put(new AnimatedSpriteComponent({ source: { atlas: "hero.json", animation: "sway" } }));
    sprite.play();
    const shown = Array.from({ length: 11 }, () => (step(1, 50), sprite.texture.at(-1)));
    expect(shown.join("")).toBe("22223322221");
  });

  it("completes once, when the last frame has had its time", async () => {
    const { put, step } = await start();
    const sprite = put(new AnimatedSpriteComponent({ source: row }));
    const onComplete = vi.fn();
    sprite.play({ speed: 0.1, loop: false, onComplete });
    step(39);
    expect(onComplete).not.toHaveBeenCalled();
    step();
    expect([sprite.frame, sprite.isPlaying]).toEqual([3, false]);
    step(50);
    expect(onComplete).toHaveBeenCalledOnce();
  });

  it("resumes on a bare play(), with its speed and loop and without its onComplete", async () => {
    const { put, step } = await start();
    const sprite = put(new AnimatedSpriteComponent({ source: row }));
    const onComplete = vi.fn();
    sprite.play({ speed: 0.5, loop: false, onComplete });
    sprite.gotoFrame(2);
    expect(framesOver(2, step, sprite)).toEqual([2, 2]);
    sprite.play();
    expect(framesOver(6, step, sprite)).toEqual([2, 3, 3, 3, 3, 3]);
    expect(onComplete).not.toHaveBeenCalled();
    expect(() => sprite.gotoFrame(4)).toThrow(/from 0 to 3, got 4/);
  });

  it("tells listeners of every frame that a long step passes, and survives any speed", async () => {
    const { put, step } = await start();
    const sprite = put(new AnimatedSpriteComponent({ source: row }));
    const seen = [];
    const stop = sprite.onFrameChange((frame) => seen.push(frame));
    sprite.play({ speed: 3 });
    step();
    stop();
    sprite.speed = 1e15;
    step();
    expect(seen).toEqual([1, 2, 3]);
  });
});

async function controlled() {
  const world = await start();
  const add = () =>
    world.put(new AnimatedSpriteComponent({ source: row })).entity.add(
      new AnimationController({
        idle: { source: row, speed: 0.25 },
        swing: { source: all, speed: 0.5, anchor: { x: 0.5, y: 1 } },
        hurt: { source: { atlas: "hero.json", animation: "walk" } },
      }),
    );
  const controller = add();
  return { ...world, add, controller, sprite: controller.entity.get(AnimatedSpriteComponent) };
}

describe("AnimationController", () => {
  it("starts on its first animation, and lets play() be called every frame", async () => {
    const { controller, step } = await controlled();
    for (let i = 0; i < 8; i++) {
      controller.play("idle");
      step();
    }
    expect([controller.current, controller.frame]).toEqual(["idle", 2]);
    expect(() => controller.play("fly")).toThrow(/"fly". The controller has: "idle", "swing", "hurt"/);
  });

  it("applies an animation's anchor while it shows", async () => {
    const { controller, sprite } = await controlled();
    controller.play("swing");
    expect(sprite.anchor).toEqual({ x: 0.5, y: 1 });
    controller.play("idle");
    expect(sprite.anchor).toEqual({ x: 0, y: 0 });
  });

  it("times a one-shot by its remaining frames and the three speeds", async () => {
    const { controller } = await controlled();
    controller.speed = 2;
    expect(controller.calcDuration("swing", { startFrame: 2, speed: 3 })).toBeCloseTo(6 / 60 / 3);
    expect(controller.calcDuration("hurt")).toBeCloseTo(0.35 / 2);
  });

  it("locks play() out for a one-shot, and ignores a repeat of it", async () => {
    const { controller, step } = await controlled();
    const [onComplete, onCancel, repeated] = [vi.fn(), vi.fn(), vi.fn()];
    controller.playOneShot("swing", { onComplete, onCancel });
    step(15);
    controller.play("idle");
    controller.playOneShot("swing", { onComplete: repeated, onCancel: repeated });
    expect([controller.current, controller.frame, onComplete.mock.calls.length]).toEqual(["swing", 7, 0]);
    step();
    controller.play("idle");
    controller.entity.destroy();
    step();
    expect(controller.current).toBe("idle");
    expect([onComplete, onCancel, repeated].map((fn) => fn.mock.calls.length)).toEqual([1, 0, 0]);
  });

  it.each([
    ["another one-shot", (controller) => controller.playOneShot("hurt")],
    ["forcePlay", (controller) => controller.forcePlay("idle")],
    ["unlock", (controller) => controller.unlock()],
    ["destroy", (controller) => controller.entity.destroy()],
  ])("cancels a one-shot, and never completes it, on %s", async (_name, interrupt) => {
    const { controller, step } = await controlled();
    const [onComplete, onCancel] = [vi.fn(), vi.fn()];
    controller.playOneShot("swing", { onComplete, onCancel });
    interrupt(controller);
    step(60);
    expect([onComplete, onCancel].map((fn) => fn.mock.calls.length)).toEqual([0, 1]);
  });

  it("runs the same frames and completes on the same one after a restore", async () => {
    const { engine, controller, step } = await controlled();
    controller.playOneShot("hurt", { onComplete: () => controller.play("swing") });
    step(7);
    const saved = checkpoint(engine);
    const run = () =>
      Array.from({ length: 30 }, () => (step(), [controller.current, controller.frame, checksum(engine)]));
    const first = run();
    restore(engine, saved);
    expect(controller.locked).toBe(true);
    expect(run()).toEqual(first);
    expect(first.at(-1)[0]).toBe("swing");
  });
});

describe("LayeredAnimationController", () => {
  it("ends a one-shot on every layer at once, timed by the first", async () => {
    const { controller, add, put, step } = await controlled();
    const second = add();
    second.speed = 0.1;
    const layered = put(new LayeredAnimationController({ controllers: [controller, second] }));
    layered.playOneShot("swing", { onComplete: () => layered.play("idle") });
    step(15);
    expect([controller.current, second.current]).toEqual(["swing", "swing"]);
    step();
    expect([controller.current, second.current]).toEqual(["idle", "idle"]);
  });

  it("checks every layer before any switches", async () => {
    const { controller, put } = await controlled();
    const hat = put(new AnimatedSpriteComponent({ source: row })).entity.add(
      new AnimationController({ idle: { source: row } }),
    );
    const layered = put(new LayeredAnimationController({ controllers: [controller, hat] }));
    expect(layered.has("swing")).toBe(false);
    expect(() => layered.play("swing")).toThrow(/"swing"/);
    expect(() => layered.playOneShot("idle", { startFrame: 5 })).toThrow(/startFrame/);
    expect([controller.current, layered.locked]).toEqual(["idle", false]);
  });
});
