import { createRef, StrictMode, Suspense, use, useEffect, useState } from "react";
import {
  Component,
  createCounter,
  createList,
  createMap,
  createRecord,
  createSet,
  createStore,
  createValue,
  QueryCacheKey,
  Transform,
  Tween,
} from "reprise";
import { checkpoint, checksum, restore } from "reprise/rewind";
import { FloatingOverlayKey, UIButton } from "reprise/ui";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { sceneOf, uiGame } from "../ui/ui.fixture.js";
import {
  Button,
  Checkbox,
  Panel,
  ScrollView,
  SplitText,
  Text,
  Tooltip,
  UIReactPlugin,
  UIRoot,
  useEngine,
  useFloating,
  useQuery,
  useScene,
  useSceneSelector,
  useSplitText,
  useStore,
  ZStack,
} from "./index.js";

async function mount(node, options = {}) {
  const game = await uiGame({ plugins: [new UIReactPlugin()] });
  const root = game.scene.spawn("ui").add(new UIRoot(options));
  root.render(node);
  return { ...game, root };
}

/** A component that notes each result of a hook. */
function probe(hook) {
  const seen = [];
  return [() => (seen.push(hook()), null), seen];
}

let complaints;
beforeEach(() => void (complaints = vi.spyOn(console, "error").mockImplementation(() => {})));
afterEach(() => {
  const calls = complaints.mock.calls;
  vi.restoreAllMocks();
  expect(calls).toEqual([]);
});

describe("a React tree", () => {
  it("gives a ref the element, resets a dropped prop, and destroys what unmounts", async () => {
    const ref = createRef();
    const { root } = await mount(
      <Button ref={ref} width={200} bg={{ color: 0xff0000 }}>
        Buy {3}
      </Button>,
    );
    const button = ref.current;
    expect(button).toBeInstanceOf(UIButton);
    expect([button.content, button.bounds.width, button._background.color]).toEqual(["Buy 3", 200, 0xff0000]);
    root.render(
      <Button ref={ref}>
        <Panel width={10} height={10} />
      </Button>,
    );
    expect([button.content, button.bounds.width, button._background.color]).toEqual(["", 34, 0x444444]);
    root.render(null);
    expect(button.destroyed).toBe(true);
  });

  it("keeps scroll and focus through a re-render that reorders the rows", async () => {
    const ref = createRef();
    const list = (keys) => (
      <ScrollView ref={ref} height={50}>
        {[...keys].map((key) => (
          <Button key={key} height={40}>
            {key}
          </Button>
        ))}
      </ScrollView>
    );
    const { root, step, tap } = await mount(list("abcd"), { focus: true });
    step();
    tap("ArrowDown");
    root.render(list("dbxac"));
    step();
    expect([ref.current.scrollOffset, root.focusScope.focused.content]).toEqual([32, "b"]);
    expect(ref.current.children.map((row) => row.content + (row.bounds.y + 32))).toEqual([
      "d0",
      "b40",
      "x80",
      "a120",
      "c160",
    ]);
  });

  it("shows a handler's change of state on the next frame", async () => {
    const ref = createRef();
    function Toggle() {
      const [on, setOn] = useState(false);
      return <Checkbox ref={ref} checked={on} label={String(on)} onChange={setOn} />;
    }
    const { step } = await mount(<Toggle />);
    ref.current.activate();
    step();
    expect([ref.current.checked, ref.current._props.label]).toEqual([true, "true"]);
  });

  it("fills the screen with a ZStack", async () => {
    const ref = createRef();
    await mount(
      <ZStack>
        <Panel ref={ref} position="absolute" right={0} bottom={0} width={10} height={10} />
      </ZStack>,
    );
    expect(ref.current.bounds).toEqual({ x: 790, y: 590, width: 10, height: 10 });
  });

  it("shows a Suspense fallback, and then the content", async () => {
    const later = Promise.resolve("loaded");
    const Late = () => <Text>{use(later)}</Text>;
    const { root } = await mount(
      <Suspense fallback="waiting">
        <Late />
      </Suspense>,
    );
    const shown = () => root._root.children.map((child) => child.content);
    await vi.waitFor(() => expect(shown()).toEqual(["loaded"]), { timeout: 60_000 });
  });

  it("throws what a component throws, and names a tag that it cannot draw", async () => {
    const { root } = await mount(null);
    expect(() => root.render(<div />)).toThrow(/<div> cannot be drawn in a UIRoot/);
    expect(() => root.render(<Panel gap={NaN} />)).toThrow(/UIPanel: gap/);
    expect(() =>
      root.render(
        <Text>
          <Panel />
        </Text>,
      ),
    ).toThrow(/UIText cannot hold a UIPanel/);
  });

  it("leaves no Yoga node and no effect after 100 scene changes", async () => {
    const { engine, step, ui } = await mount(null);
    let effects = 0;
    function Menu() {
      useEffect(() => (effects++, () => void effects--), []);
      return (
        <Tooltip content="tip" opened>
          <Button>a</Button>
        </Tooltip>
      );
    }
    for (let i = 0; i < 100; i++) {
      const scene = sceneOf({
        onEnter: () =>
          scene
            .spawn("ui")
            .add(new UIRoot())
            .render(<Menu />),
      });
      await engine.scenes.replace(scene);
      step();
      expect([ui.layoutNodeCount, effects]).toEqual([9, 1]);
    }
    await engine.scenes.replace(sceneOf());
    expect([ui.layoutNodeCount, effects]).toEqual([0, 0]);
  });

  it("renders with no plugin at all", async () => {
    const { scene } = await uiGame({ ui: null });
    const [ref, root] = [createRef(), new UIRoot()];
    root.render(<Text ref={ref}>hello</Text>);
    scene.spawn("ui").add(root);
    expect(ref.current.content).toBe("hello");
  });
});

describe("useStore", () => {
  it.each([
    ["value", () => createValue({ default: 1 }), (s) => s.set(2), [1, 2]],
    ["counter", () => createCounter(), (s) => s.increment(), [0, 1]],
    [
      "record",
      () => createRecord({ default: () => ({ a: 1 }) }),
      (s) => s.set({ a: 2 }),
      [{ a: 1 }, { a: 2 }],
    ],
    ["map", () => createMap(), (s) => s.set("a", 1), [[], [["a", 1]]]],
    ["set", () => createSet(), (s) => s.add("a"), [[], ["a"]]],
    ["list", () => createList(), (s) => s.add("a"), [[], ["a"]]],
    [
      "compound",
      () => createStore((s) => ({ gold: s.counter() })),
      (s) => s.gold.increment(),
      [{ gold: 0 }, { gold: 1 }],
    ],
  ])("renders once for each change of a %s", async (_, make, change, expected) => {
    const store = make();
    const [Probe, seen] = probe(() => useStore(store));
    const { step } = await mount(<Probe />);
    step(2);
    change(store);
    step(2);
    expect(seen).toEqual(expected);
  });

  it("renders once for a compound store whose encoding is new on every read", async () => {
    const store = createStore((s) => ({ items: s.map() }));
    const [Probe, seen] = probe(() => useStore(store));
    const { step } = await mount(<Probe />);
    step(3);
    expect(seen).toEqual([{ items: [] }]);
  });

  it("hands the selector the store, and skips a change that leaves its result alone", async () => {
    const map = createMap();
    const [Probe, seen] = probe(() => useStore(map, (source) => ({ a: source.get("a") })));
    const { step } = await mount(<Probe />);
    for (const key of ["b", "a"]) {
      map.set(key, 1);
      step();
    }
    expect(seen).toEqual([{ a: undefined }, { a: 1 }]);
  });

  it("follows a rewind, and changes no checksum", async () => {
    class Purse extends Component {
      gold = createCounter();
      update() {
        this.gold.increment();
      }
    }
    const { engine, scene, root, step } = await mount(null);
    const { gold } = scene.spawn("purse").add(new Purse());
    step(3);
    const [saved, sum] = [checkpoint(engine), checksum(engine)];
    const [Probe, seen] = probe(() => [useStore(gold), useQuery([Purse], (found) => found.size)][0]);
    root.render(<Probe />);
    expect(checksum(engine)).toBe(sum);
    step(2);
    const later = checksum(engine);
    restore(engine, saved);
    await Promise.resolve();
    expect(seen).toEqual([3, 4, 5, 3]);
    step(2);
    expect(checksum(engine)).toBe(later);
  });

  it.each([
    ["value", () => createValue({ default: () => ({ hp: 1 }) }), (it, n) => it.set({ hp: n })],
    ["record", () => createRecord({ default: () => ({ hp: 1 }) }), (it, n) => it.set({ hp: n })],
    ["map", () => createMap(), (it, n) => it.set("hp", n)],
    ["set", () => createSet(), (it, n) => it.add(n)],
    ["list", () => createList(), (it, n) => it.add(n)],
    ["compound", () => createStore((s) => ({ hp: s.counter() })), (it, n) => it.hp.set(n)],
  ])("shows a %s as it was at a checkpoint, backward and forward", async (_, create, change) => {
    class Holder extends Component {
      store = create();
      frames = 1;
      update() {
        change(this.store, ++this.frames);
      }
    }
    const { engine, scene, root, step } = await mount(null);
    const { store } = scene.spawn("holder").add(new Holder());
    const [Probe, seen] = probe(() => JSON.stringify(useStore(store)));
    root.render(<Probe />);
    const taken = [1, 2].map(() => (step(2), { saved: checkpoint(engine), shown: seen.at(-1) }));
    expect(taken[0].shown).not.toBe(taken[1].shown);
    for (const { saved, shown } of taken) {
      restore(engine, saved);
      await Promise.resolve();
      expect(seen.at(-1)).toBe(shown);
    }
  });
});

describe("the other hooks", () => {
  it("give the engine and the scene, and poll a selector even while the scene is paused", async () => {
    const [Probe, seen] = probe(() => [useEngine(), useScene(), useSceneSelector((scene) => scene.paused)]);
    const { engine, scene, step } = await mount(<Probe />);
    step(2);
    scene.paused = true;
    step(2);
    expect(seen.map(([e, s, paused]) => [e === engine, s === scene, paused])).toEqual([
      [true, true, false],
      [true, true, true],
    ]);
  });

  it("keep one query for an inline array, through StrictMode, and release it on unmount", async () => {
    const { engine, scene, root, step } = await mount(null);
    const cache = engine.context.resolve(QueryCacheKey);
    const results = new Set();
    const [Probe, seen] = probe(() =>
      useQuery([Transform], (found) => (found._frozen || results.add(found), found.size)),
    );
    root.render(
      <StrictMode>
        <Probe />
      </StrictMode>,
    );
    step();
    results.clear();
    for (let i = 0; i < 2; i++) {
      scene.spawn("thing").add(new Transform());
      step();
    }
    expect([seen.at(-1), results.size]).toEqual([2, 1]);
    const unregister = vi.spyOn(cache, "unregister");
    root.render(null);
    expect(unregister.mock.calls).toEqual([[...results]]);
  });

  it("animate split text outside the simulation, until it is split anew", async () => {
    let controls, tween;
    function Title({ text }) {
      const [ref, split] = useSplitText();
      controls = split;
      useEffect(() => void split.run((tween = Tween.to(split.chars[0], "y", 60, 1))), [split]);
      return <SplitText ref={ref}>{text}</SplitText>;
    }
    const { engine, root, step } = await mount(null);
    const sum = checksum(engine);
    root.render(<Title text="hi" />);
    expect(checksum(engine)).toBe(sum);
    step(30);
    expect(controls.chars[0].y).toBeCloseTo(30);
    root.render(<Title text="bye" />);
    expect([tween.completed, controls.chars.length]).toEqual([true, 3]);
  });

  it("float content beside a reference while it is open", async () => {
    const ref = createRef();
    function Popover({ open }) {
      const { setReference, renderFloating } = useFloating({ open, placement: "right-start", offset: 4 });
      return (
        <Panel ref={setReference} width={40} height={40} overflow="hidden">
          {renderFloating(<Panel ref={ref} width={100} height={20} />)}
        </Panel>
      );
    }
    const { root, scene } = await mount(<Popover open />);
    expect(ref.current.bounds).toEqual({ x: 44, y: 0, width: 100, height: 20 });
    root.render(<Popover open={false} />);
    expect([ref.current, scene.use(FloatingOverlayKey).size]).toEqual([null, 0]);
  });
});
