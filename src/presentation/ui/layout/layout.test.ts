import { Transform } from "reprise";
import { texture } from "reprise/renderer";
import { afterEach, describe, expect, it, vi } from "vitest";
import { artFolder } from "../../renderer/renderer.fixture.js";
import { Anchor, UIImage, UINineSlice, UIPanel, UIProgressBar, UISurface } from "../index.js";
import { uiGame } from "../ui.fixture.js";

const box = (x, y, width, height) => ({ x, y, width, height });
const folder = artFolder();
afterEach(() => vi.restoreAllMocks());

describe("a surface", () => {
  it("meets the screen at each of the nine anchors, and moves by its offset", async () => {
    const { surface } = await uiGame();
    const corners = Object.values(Anchor).map((anchor) => {
      const { x, y } = surface({ anchor, width: 100, height: 40, offset: { x: 1, y: 2 } }).root.bounds;
      return [x - 1, y - 2];
    });
    expect(corners).toEqual([0, 280, 560].flatMap((y) => [0, 350, 700].map((x) => [x, y])));
  });

  it("shrinks to its content, keeps its margin from the edge, and takes percentages of the screen", async () => {
    const { surface } = await uiGame();
    const ui = surface({ anchor: Anchor.BottomRight, margin: 10, padding: 5, gap: 4 });
    ui.panel({ width: 30, height: 20 });
    ui.panel({ width: 50, height: 20 });
    expect(ui.root.bounds).toEqual(box(730, 536, 60, 54));
    expect(surface({ width: "50%", height: "100%" }).root.bounds).toEqual(box(0, 0, 400, 600));
  });

  it("sits on the Transform with the anchor as its pivot, and refuses an entity with none", async () => {
    const { scene } = await uiGame();
    const options = { positioning: "transform", anchor: Anchor.BottomCenter, width: 40, height: 10 };
    const entity = scene.spawn("hero");
    const transform = entity.add(new Transform({ position: { x: 100, y: 50 } }));
    const ui = entity.add(new UISurface(options));
    expect(ui.root.bounds).toEqual(box(80, 40, 40, 10));
    transform.setPosition(200, 50);
    ui.setOffset(0, -8);
    expect(ui.root.bounds).toEqual(box(180, 32, 40, 10));
    expect(() => scene.spawn("bare").add(new UISurface(options))).toThrow(/needs a Transform on "bare"/);
  });
});

describe("layout", () => {
  it("gives flex children equal shares whatever their content, and shrinks nothing by default", async () => {
    const { surface } = await uiGame();
    const row = surface({ direction: "row", width: 300, height: 20 });
    const [wide, empty] = [row.panel({ flex: 1, overflow: "hidden" }), row.panel({ flex: 2 })];
    wide.panel({ width: 250 });
    expect([wide.bounds.width, empty.bounds.width]).toEqual([100, 200]);
    expect(
      surface({ direction: "row", width: 50, overflow: "hidden" }).panel({ width: 80 }).bounds.width,
    ).toBe(80);
  });

  it("places an absolute child by pixels or percentages, outside the flow", async () => {
    const { surface } = await uiGame();
    const ui = surface({ width: 200, height: 100 });
    const pinned = ui.panel({ position: "absolute", left: "50%", bottom: 10, width: 20, height: 20 });
    expect(pinned.bounds).toEqual(box(100, 70, 20, 20));
    expect(ui.panel({ height: 5 }).bounds.y).toBe(0);
  });

  it("closes the gap that a hidden, destroyed or moved element leaves", async () => {
    const { surface } = await uiGame();
    const ui = surface();
    const [a, b, c, d] = [1, 2, 4, 8].map((height) => ui.panel({ width: 10, height }));
    expect(d.bounds.y).toBe(7);
    a.visible = false;
    expect(d.bounds.y).toBe(6);
    b.destroy();
    expect(d.bounds.y).toBe(4);
    ui.addElement(d, 0);
    a.visible = true;
    expect([d.bounds.y, a.bounds.y, c.bounds.y]).toEqual([0, 8, 9]);
    surface({ offset: { x: 50, y: 0 } }).addElement(d);
    expect([d.bounds.x, c.bounds.y]).toEqual([50, 1]);
  });

  it("returns a prop to its default on an explicit undefined, and keeps those not named", async () => {
    const { surface } = await uiGame();
    const panel = surface().panel({ padding: 10, width: 100, maxWidth: 60, left: 5, margin: 3 });
    expect(panel.bounds).toEqual(box(8, 3, 60, 20));
    panel.update({ maxWidth: undefined, left: undefined, margin: undefined });
    expect(panel.bounds).toEqual(box(0, 0, 100, 20));
  });

  it("is untouched by scale, rotation and zIndex", async () => {
    const { surface } = await uiGame();
    const ui = surface();
    ui.panel({ width: 10, height: 10, scale: 3, rotation: 1, transformOrigin: 0.5, zIndex: 5 });
    expect(ui.panel({ height: 10 }).bounds).toEqual(box(0, 10, 10, 10));
  });

  it("wraps text under a definite width, unless it is truncated", async () => {
    const { surface } = await uiGame();
    const words = "one two three four five six";
    const line = surface().text(words).bounds.height;
    expect(surface({ width: 100 }).text(words).bounds.height).toBeGreaterThan(2 * line);
    expect(surface({ width: 100 }).text(words, {}, { truncate: "ellipsis" }).bounds).toEqual(
      box(0, 0, 100, line),
    );
  });

  it("pads a button's label by 12 and 6, and follows a change of text", async () => {
    const { surface } = await uiGame();
    const button = surface().button("Go");
    for (const text of ["Go", "Go a good deal further"]) {
      button.setText(text);
      const { width, height } = surface().text(text).bounds;
      expect(button.bounds).toEqual(box(0, 0, width + 24, height + 12));
    }
  });

  it("sizes an image from its metadata, and keeps its proportions with one sized axis", async () => {
    const { surface } = await uiGame({ base: folder, fields: { preload: [texture("cells.png")] } });
    const sizeOf = (element) => {
      const { width, height } = surface({ width: 300 }).addElement(element).bounds;
      return [width, height];
    };
    const sizes = [{}, { width: 64 }, { height: 64 }, { width: "50%" }, { width: 10, height: 10 }];
    expect(sizes.map((size) => sizeOf(new UIImage({ texture: "cells.png", ...size })))).toEqual([
      [32, 16],
      [64, 32],
      [128, 64],
      [150, 75],
      [10, 10],
    ]);
    expect(sizeOf(new UINineSlice({ texture: "cells.png", insets: 4 }))).toEqual([300, 16]);
    expect(sizeOf(new UIProgressBar())).toEqual([300, 12]);
  });

  it("keeps an image's proportions under maxWidth, and stretches one between insets", async () => {
    const { surface } = await uiGame({ base: folder, fields: { preload: [texture("cells.png")] } });
    const sizes = [
      { maxWidth: 16 },
      { maxWidth: "100%" },
      { width: "100%", maxWidth: 64 },
      { position: "absolute", left: 0, right: 0 },
      { position: "absolute", left: 0, right: 0, top: 0, bottom: 0 },
    ].map(
      (props) =>
        surface({ width: 100, height: 90 }).addElement(new UIImage({ texture: "cells.png", ...props }))
          .bounds,
    );
    expect(sizes.map(({ width, height }) => `${width}×${height}`)).toEqual([
      "16×8",
      "32×16",
      "64×32",
      "100×50",
      "100×90",
    ]);
  });

  it.each([
    ["row", "width"],
    ["column", "height"],
  ])(
    "makes room for flex children, in their ratio, in a %s that shrinks to its content",
    async (direction, axis) => {
      const { surface } = await uiGame();
      const ui = surface({ direction });
      const shares = [1, 1, 2].map((flex) => ui.panel({ flex }));
      const [content] = [40, 10, 10].map((size, i) => shares[i].panel({ [axis]: size }));
      const sizes = () => shares.map((share) => share.bounds[axis]);
      expect(sizes()).toEqual([40, 40, 80]);
      content.update({ [axis]: 20 });
      expect(sizes()).toEqual([20, 20, 40]);
      ui.root.update({ [axis]: 400 });
      expect(sizes()).toEqual([100, 100, 200]);
    },
  );

  it("keeps the margins of children that wrap", async () => {
    const { surface } = await uiGame();
    const topOf = (alignItems) =>
      surface({ direction: "row", flexWrap: "wrap", width: 50, alignItems }).panel({
        width: 20,
        height: 20,
        margin: { top: 8 },
      }).bounds.y;
    expect(["flex-start", "center", "flex-end", "stretch"].map(topOf)).toEqual([8, 8, 8, 8]);
  });

  it("stands text of any size, and a button's label, on one baseline", async () => {
    const { surface } = await uiGame();
    const row = surface({ direction: "row", alignItems: "baseline" });
    const parts = [
      row.text("120", { fontSize: 40 }),
      row.text("a\nb", { fontSize: 20 }),
      row.button("Buy", { textStyle: { fontSize: 20 } }),
    ];
    expect(parts.map((part) => part.bounds.y)).toEqual([0, 19, 13]);
    row.root.update({ alignItems: "flex-start" });
    expect(parts.map((part) => part.bounds.y)).toEqual([0, 0, 0]);
  });

  it("lets cut text give way in a row, and never squashes it in a column", async () => {
    const { surface } = await uiGame();
    const ui = surface({ width: 100, height: 30, overflow: "hidden" });
    const lines = [1, 2].map(() => ui.text("one two three four", { lineHeight: 20 }, { truncate: "clip" }));
    expect(lines[1].bounds).toEqual(box(0, 20, 100, 20));
    ui.root.update({ direction: "row" });
    expect(lines[1].bounds).toEqual(box(50, 0, 50, 30));
  });

  it("warns once of a child that overflows", async () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const { surface, step } = await uiGame();
    const child = surface({ width: 50, height: 50 }).addElement(new UIPanel({ height: 80 }));
    step();
    child.update({ height: 90 });
    step();
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/overflows its 50×50 UIPanel by 30 px/)]]);
  });
});

describe("a scroll view", () => {
  async function list(props = {}) {
    const { surface } = await uiGame();
    const view = surface().scrollView({ width: 100, height: 100, ...props });
    return { view, rows: Array.from({ length: 10 }, () => view.panel({ width: 30, height: 30 })) };
  }

  it("clamps to its content, and reports each real change", async () => {
    const onScroll = vi.fn();
    const { view, rows } = await list({ onScroll });
    view.scrollTo(999);
    view.scrollBy(5);
    view.scrollBy(-50);
    expect([view.maxScroll, view.scrollOffset, rows[5].bounds.y]).toEqual([200, 150, 0]);
    expect(onScroll.mock.calls).toEqual([[200], [150]]);
    for (const row of rows.slice(4)) row.destroy();
    expect(view.scrollOffset).toBe(20);
  });

  it.each(["vertical", "horizontal"])(
    "scrolls an element into view by each alignment (%s)",
    async (direction) => {
      const { view, rows } = await list({ direction });
      const after = (row, options) => (view.scrollIntoView(rows[row], options), view.scrollOffset);
      expect([after(1), after(5), after(4), after(2, { padding: 8 })]).toEqual([0, 80, 80, 52]);
      expect(["start", "center", "end"].map((align) => after(5, { align }))).toEqual([150, 115, 80]);
      expect(() => view.scrollIntoView(new UIPanel())).toThrow(/not inside this scroll view/);
    },
  );
});
