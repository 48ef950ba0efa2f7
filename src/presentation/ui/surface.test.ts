import { Component, Entity, LoadingScene, Scene, Transform } from "reprise";
import { checkpoint, checksum, restore } from "reprise/rewind";
import { loadGame, saveGame } from "reprise/save";
import { describe, expect, it, vi } from "vitest";
import * as UI from "./index.js";
import { sceneOf, uiGame } from "./ui.fixture.js";

const {
  attachTooltip,
  LoadingSceneProgressBar,
  UIButton,
  UICheckbox,
  UIPanel,
  UIProgressBar,
  UISplitText,
  UISurface,
  UIText,
} = UI;

class Counter extends Component {
  count = 0;
  onAdd() {
    const ui = this.entity.add(new UISurface({ focus: true, positioning: "transform" }));
    this.label = ui.text("");
    this.tip = attachTooltip(ui.button("a"), this.scene, { content: "tip" });
    this.tip.setActive(true);
  }
  update() {
    this.label.setText(++this.count);
  }
}

class Hud extends Entity {
  setup() {
    this.add(new Transform());
    this.add(new Counter());
  }
}

describe("UI and the simulation", () => {
  it("gives the same checksum with UIPlugin and without, whatever the elements go through", async () => {
    const sums = [];
    for (const options of [{}, { ui: null }]) {
      const { engine, scene, step } = await uiGame(options);
      const hud = scene.spawn(Hud);
      step(10);
      const before = checksum(engine);
      if (!("ui" in options)) hud.get(UISurface).button("more").visible = false;
      expect(checksum(engine)).toBe(before);
      sums.push(before);
    }
    expect(sums[0]).toBe(sums[1]);
  });

  it("goes with its simulated owner and comes back with it, to the same frames", async () => {
    const { engine, scene, step, ui } = await uiGame();
    const hud = scene.spawn(Hud);
    step(5);
    const [saved, nodes] = [checkpoint(engine), ui.layoutNodeCount];
    const play = () => {
      step();
      const alive = [
        checksum(engine),
        ui.layoutNodeCount,
        hud.get(Counter).label.content,
        hud.get(UISurface).focusScope.hasInput,
      ];
      hud.destroy();
      scene.spawn(Hud);
      step(3);
      return [alive, checksum(engine), ui.layoutNodeCount];
    };
    const first = play();
    expect(first[0].slice(1)).toEqual([nodes, "6", true]);
    restore(engine, saved);
    expect(play()).toEqual(first);
  });

  it("is built again by a load, with the game's fields pointing at the new elements", async () => {
    class Level extends Scene {
      name = "level";
      onEnter() {
        this.spawn(Hud, { key: "hud" });
      }
    }
    const types = { Level, Hud, Counter };
    const [saving, loading] = [await uiGame(), await uiGame()];
    await saving.engine.scenes.replace(new Level());
    saving.step(4);
    await loadGame(loading.engine, JSON.parse(JSON.stringify(saveGame(saving.engine, { types }))), { types });
    for (const { step } of [saving, loading]) step();
    const [label] = loading.engine.scenes.active.findByKey("hud").get(UISurface).root.children;
    expect([label.content, loading.ui.layoutNodeCount]).toEqual(["5", saving.ui.layoutNodeCount]);
    expect(checksum(loading.engine)).toBe(checksum(saving.engine));
  });

  it("goes when the frame that added it is undone, and is added anew when that frame runs again", async () => {
    class Late extends Component {
      frames = 0;
      update() {
        if (++this.frames === 3) this.entity.add(new UISurface()).text("hello");
      }
    }
    const { engine, scene, step, ui } = await uiGame();
    scene.spawn("host").add(new Late());
    step();
    const saved = checkpoint(engine);
    step(4);
    const first = [checksum(engine), ui.layoutNodeCount];
    restore(engine, saved);
    step();
    expect(ui.layoutNodeCount).toBe(0);
    step(3);
    expect([checksum(engine), ui.layoutNodeCount]).toEqual(first);
  });

  it("leaves no Yoga node after 100 scene changes", async () => {
    const { engine, step, ui } = await uiGame();
    for (let i = 0; i < 100; i++) {
      const scene = sceneOf({ onEnter: () => scene.spawn(Hud) });
      await engine.scenes.replace(scene);
      step();
      expect(ui.layoutNodeCount).toBe(8);
    }
    await engine.scenes.replace(sceneOf());
    expect(ui.layoutNodeCount).toBe(0);
  });
});

describe("an element", () => {
  it.each([
    [() => new UIPanel({ width: NaN }), /UIPanel: width must be a finite number, 0 or more, got NaN/],
    [() => new UIPanel({ height: "10px" }), /height must be a number of pixels or a percentage/],
    [() => new UIPanel({ padding: { left: -1 } }), /padding\.left/],
    [() => new UIPanel({ focus: { pointerFocus: "click" } }), /focus\.pointerFocus must be one of/],
    [() => new UIPanel({ background: { texture: "a.png", mode: "nine-slice" } }), /needs nineSlice/],
    [() => new UIButton({ onClick: "go" }), /UIButton: onClick must be a function/],
    [() => new UIText({ children: {} }), /children must be a string or a number/],
    [() => new UI.UIImage({}), /UIImage: texture must be a key/],
    [() => new UI.PixiSlider({ min: 5, max: 5 }), /max must be above min/],
    [() => new UI.PixiSelect({ items: ["a"], selected: 1 }), /selected must be a whole number from 0 to 0/],
    [() => new UISurface({ anchor: "middle" }), /UISurface: anchor must be one of/],
  ])("refuses a bad prop by name (%#)", (make, message) => expect(make).toThrow(message));

  it("changes nothing when one prop of an update is bad", () => {
    const bar = new UIProgressBar({ value: 0.5 });
    expect(() => bar.update({ value: 1, width: Infinity })).toThrow(/UIProgressBar.update: width/);
    expect(bar.value).toBe(0.5);
    expect([-1, 7].map((value) => (bar.update({ value }), bar.value))).toEqual([0, 1]);
  });

  it("refuses to go inside itself or into what is destroyed", () => {
    const outer = new UIPanel();
    const inner = outer.panel();
    expect(() => inner.addElement(outer)).toThrow(/inside itself/);
    outer.destroy();
    expect(() => inner.text("late")).toThrow(/UIPanel is destroyed/);
  });

  it("tells a checkbox's onChange of the player, and never of update", () => {
    const onChange = vi.fn();
    const box = new UICheckbox({ onChange });
    box.update({ checked: true });
    box.activate();
    expect(onChange.mock.calls).toEqual([[false]]);
  });

  it("splits text anew on each change of wording, and only then", () => {
    const [text, onSplit] = [new UISplitText({ children: "go on\nnow" }), vi.fn()];
    text.onSplit(onSplit);
    expect([text.chars.length, text.words.length, text.lines.length]).toEqual([7, 3, 2]);
    text.update({ width: 50, children: "go on\nnow" });
    text.setText("ok");
    expect(onSplit.mock.calls.map(([{ chars }]) => chars.map((char) => char.text))).toEqual([["o", "k"]]);
  });
});

describe("LoadingSceneProgressBar", () => {
  it("shows its scene's progress, 400 by 16 in the centre, and throws in any other scene", async () => {
    const { engine, scene, step } = await uiGame();
    expect(() => scene.spawn(LoadingSceneProgressBar)).toThrow(/"test" is not a LoadingScene/);
    const boot = Object.assign(new (class extends LoadingScene {})(), {
      target: new (class extends Scene {
        name = "next";
      })(),
    });
    await engine.scenes.replace(boot);
    const { bar } = boot.spawn(LoadingSceneProgressBar, { backdrop: { color: 0 } });
    engine.events.emit("scene:loading:progress", { scene: boot, ratio: 0.25 });
    engine.events.emit("scene:loading:progress", { scene, ratio: 0.75 });
    step();
    expect([bar.value, bar.bounds]).toEqual([0.25, { x: 200, y: 292, width: 400, height: 16 }]);
  });
});
