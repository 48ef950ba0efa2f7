import { Scene, transient } from "reprise";
import {
  bloom,
  crt,
  GraphicsComponent,
  graphicsMask,
  hitFlash,
  linearGradient,
  NineSliceComponent,
  rectMask,
  RendererPlugin,
  SceneRenderTreeKey,
  SplitTextComponent,
  SpriteComponent,
  TextComponent,
  texture,
  vignette,
} from "reprise/renderer";
import { checkpoint, checksum, restore } from "reprise/rewind";
import { describe, expect, it } from "vitest";
import { artFolder, headless } from "../renderer.fixture.js";

const folder = artFolder();
const sprite = (options = {}) => new SpriteComponent({ texture: "cells.png", ...options });

describe("a visual with no renderer", () => {
  it("has the stated defaults and no Pixi object", async () => {
    const visual = (await headless()).put(sprite());
    const { visible, alpha, blendMode, zIndex, sortOffset, renderAboveEffects, layerName, renderObject } =
      visual;
    expect([
      visible,
      alpha,
      blendMode,
      zIndex,
      sortOffset,
      renderAboveEffects,
      layerName,
      renderObject,
    ]).toEqual([true, 1, "inherit", 0, 0, false, "default", undefined]);
  });

  it("knows its bounds from the image's header and its anchor", async () => {
    const { put } = await headless({ preload: [texture("cells.png")] }, folder);
    const visual = put(sprite({ anchor: { x: 0.5, y: 0 } }));
    visual.anchor.y = 1;
    expect(visual.localBounds).toEqual({ x: -16, y: -16, width: 32, height: 16 });
  });

  it("refuses a bad value by name, and changes nothing", async () => {
    const { engine, put } = await headless();
    const visual = put(sprite());
    const insets = { left: 1, top: 1, right: 1, bottom: 1 };
    const panel = put(new NineSliceComponent({ texture: "frame.png", insets, width: 5, height: 5 }));
    const before = checksum(engine);
    expect(() => (visual.alpha = NaN)).toThrow(/alpha .* got NaN/);
    expect(() => (visual.tint = "reddish")).toThrow(/tint .* got "reddish"/);
    expect(() => (visual.blendMode = "plus")).toThrow(/blendMode/);
    expect(() => (visual.anchor = { x: 1, y: Infinity })).toThrow(/anchor.y/);
    expect(() => visual.modifiers.addTransform({ rotation: NaN })).toThrow(/rotation/);
    expect(() => visual.fx.addEffect(bloom)).toThrow(/such as bloom\(\)/);
    expect(() => visual.setTexture(undefined)).toThrow(/texture must be/);
    expect(() => panel.setSize(9, -1)).toThrow(/height/);
    expect(() => new TextComponent({ text: 3 })).toThrow(/String\(value\)/);
    expect(() => new RendererPlugin({ width: 1, height: 1, container: null })).toThrow(
      /container .* got null/,
    );
    expect(checksum(engine)).toBe(before);
  });

  it("leaves the checksum alone when it is only read or listened to", async () => {
    const { engine, scene, put } = await headless();
    const visual = put(sprite());
    const before = checksum(engine);
    const tree = scene.use(SceneRenderTreeKey);
    expect([visual.fx.size, visual.modifiers.size, tree.fx.size, tree.defaultLayer.fx.size]).toEqual([
      0, 0, 0, 0,
    ]);
    tree.ensureLayer({ name: "more", order: 3 });
    visual.onPointer("tap", () => {});
    transient(visual.fx.addEffect(bloom()));
    expect(checksum(engine)).toBe(before);
  });
});

describe("GraphicsComponent", () => {
  it("runs draw at once, adds to the drawing, and starts over on clear", async () => {
    const graphics = new GraphicsComponent({ pivot: { x: 1, y: 0 } });
    expect(graphics.draw((g) => g.rect(0, 0, 10, 10).fill(0xff0000))).toBe(graphics);
    graphics.draw((g) => g.circle(30, 0, 5).stroke({ width: 2 }));
    expect(graphics.localBounds).toEqual({ x: -1, y: -6, width: 36, height: 16 });
    graphics.draw((g) =>
      g.clear().save().scaleTransform(2).translateTransform(1, 1).rect(0, 0, 4, 4).restore().fill(),
    );
    expect(graphics.localBounds).toEqual({ x: 0, y: 1, width: 8, height: 8 });
  });

  it("keeps its drawing when a callback passes a bad number", () => {
    const graphics = new GraphicsComponent().draw((g) => g.rect(0, 0, 3, 3).fill(0));
    expect(() => graphics.draw((g) => g.clear().circle(0, 0, NaN))).toThrow(/circle's radius .* got NaN/);
    expect(() => graphics.draw((g) => g.clear().stroke({ width: Infinity }))).toThrow(/stroke's width/);
    expect(() => graphics.draw((g) => g.poly([{ x: 1 }]))).toThrow(/poly's points/);
    expect(() => linearGradient({ stops: [{ offset: 2, color: 0 }] })).toThrow(/stops\[0\].offset/);
    expect(graphics.localBounds.width).toBe(3);
  });
});

describe("text", () => {
  it("copies its style, replaces it on setStyle and patches it on mergeStyle", () => {
    const style = { fontSize: 10, stroke: { width: 1 } };
    const text = new TextComponent({ text: "a", style });
    style.stroke.width = 9;
    text.mergeStyle({ fill: 0xffffff });
    expect(text.style).toEqual({ fontSize: 10, stroke: { width: 1 }, fill: 0xffffff });
    text.setStyle({ fontSize: 5 });
    expect(text.style).toEqual({ fontSize: 5 });
  });

  it("splits into lines, words and whole characters, anew on each change", () => {
    const text = new SplitTextComponent({ text: "e\u0301a  👩‍🚀\r\nb" });
    expect(text.chars.map((char) => char.text)).toEqual(["e\u0301", "a", "👩‍🚀", "b"]);
    expect([text.words.length, text.lines.length]).toEqual([3, 2]);
    text.chars[0].alpha = 0;
    text.mergeStyle({ fontSize: 9 });
    expect(text.chars[0].alpha).toBe(1);
    text.autoSplit = false;
    text.setText("z");
    expect(text.chars).toHaveLength(4);
    text.resplit();
    expect(text.chars).toHaveLength(1);
  });
});

describe("layers", () => {
  it("always include default, and are never reordered by ensureLayer", async () => {
    const { scene } = await headless({
      layers: [
        { name: "hud", order: 9, space: "screen" },
        { name: "sky", order: -1 },
      ],
    });
    const tree = scene.use(SceneRenderTreeKey);
    expect(tree.ensureLayer({ name: "sky", order: 99 })).toBe(tree.get("sky"));
    expect(tree.getAll().map(({ name, space }) => `${name} ${space}`)).toEqual([
      "sky world",
      "default world",
      "hud screen",
    ]);
    expect(() => tree.get("skye")).toThrow(/no layer "skye"/);
    expect(() => tree.ensureLayer({ name: "x", order: NaN })).toThrow(/"x": order/);
  });
});

describe("effects", () => {
  it("are found by their definition, clamped, and shared between layers under one handle", async () => {
    const { scene } = await headless({ layers: [{ name: "sky", order: -1 }] });
    const tree = scene.use(SceneRenderTreeKey);
    const glow = tree.addLayerEffect(bloom(), ["sky", "default"]);
    glow.setIntensity(7);
    expect([
      glow.intensity,
      tree.get("sky").fx.findEffect(bloom),
      tree.get("sky").fx.findEffect(crt),
    ]).toEqual([1, glow, null]);
    glow.remove();
    expect(() => tree.addLayerEffect(bloom(), ["sky", "nowhere"])).toThrow(/"nowhere"/);
    expect([tree.get("sky").fx.size, tree.defaultLayer.fx.size]).toEqual([0, 0]);
  });

  it("stay out of the simulation when transient code adds them, and fade while the scene is paused", async () => {
    const { engine, scene, step } = await headless();
    const tree = scene.use(SceneRenderTreeKey);
    class Menu extends Scene {
      static transient = true;
      name = "menu";
      onEnter() {
        tree.fx.addEffect(vignette()).fadeIn(1);
      }
    }
    await engine.scenes.push(new Menu());
    step(30);
    expect(tree.fx.findEffect(vignette).intensity).toBeCloseTo(0.5);
    expect(scene._looks).toBeUndefined();
  });

  it("fade on simulated time, and stop fading when removed", async () => {
    const { put, step } = await headless();
    const effect = put(sprite()).fx.addEffect(vignette());
    effect.fadeOut(1);
    step(30);
    expect(effect.intensity).toBeCloseTo(0.5);
    const fade = effect.fadeIn(1);
    step(30);
    effect.remove();
    step(30);
    expect([effect.intensity, fade.completed]).toEqual([expect.closeTo(0.75), true]);
  });

  it("end with their visual", async () => {
    const visual = (await headless()).put(sprite());
    const fade = visual.fx.addEffect(bloom()).fadeOut(9);
    visual.destroy();
    expect([fade.completed, visual.fx.size]).toEqual([true, 0]);
  });

  it("come back from a checkpoint in mid-fade, with masks, modifiers and drawings", async () => {
    const { engine, scene, put, step } = await headless();
    const tree = scene.use(SceneRenderTreeKey);
    const visual = put(new GraphicsComponent().draw((g) => g.rect(0, 0, 5, 5).fill(0)));
    const flash = visual.fx.addEffect(hitFlash({ duration: 0.5 }));
    const modifier = visual.modifiers.addOpacity(0.5);
    const mask = visual.setMask(graphicsMask((g) => g.circle(0, 0, 1 + flash.intensity).fill()));
    flash.trigger();
    step(10);
    const saved = checkpoint(engine);
    const run = () => {
      tree.fx.addEffect(crt()).fadeOut(0.2);
      tree.setMask(rectMask({ x: 0, y: 0, width: 9, height: 9 }));
      visual.draw((g) => g.rect(0, 0, 50, 5).fill(0));
      modifier.remove();
      return Array.from({ length: 30 }, () => (step(), mask.redraw(), [flash.intensity, checksum(engine)]));
    };
    const first = run();
    restore(engine, saved);
    expect([tree.fx.size, modifier.active, visual.localBounds.width]).toEqual([0, true, 5]);
    expect(flash.intensity).toBeCloseTo(2 / 3);
    expect(run()).toEqual(first);
  });
});
