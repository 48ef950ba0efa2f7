import { expect, it } from "vitest";
import { BLACK, BLUE, describeOnStage, GREEN, RED, WHITE } from "./renderer-page.fixture.js";

// A canvas of 200 by 150 with a virtual area of 200 by 100, so that there are green bars of 25 above and below.
const setUp = { virtualHeight: 100, backgroundColor: 0x00ff00 };
const [MIDDLE, LEFT, RIGHT, BAR] = [
  [100, 75],
  [5, 30],
  [195, 120],
  [100, 10],
];

/** Allows for the rounding of a half blend. */
const rough = (rows) =>
  rows.map((row) => row.map((color) => color.replace(/7f|81/g, "80").replace(/3f|41/g, "40")));

describeOnStage("scene transitions", ({ run }) => {
  const play = async (name, options, points, door = "replace") =>
    rough(
      await run(
        async ({ setUp, name, options, points, door }) => {
          await boot(setUp);
          await engine.scenes.replace(plain(door === "pop" ? 0x0000ff : 0xff0000));
          const transition = gfx[name]({ duration: 1, ...options });
          if (door !== "pop")
            return quarters(() => engine.scenes[door](plain(0x0000ff), { transition }), points);
          await engine.scenes.push(plain(0xff0000));
          return quarters(() => engine.scenes.pop({ transition }), points);
        },
        { setUp, name, options, points, door },
      ),
    );

  it.each(["replace", "push", "pop"])("fade swaps at its opaque midpoint, on a %s", async (door) => {
    const seen = await play("fade", {}, [MIDDLE, BAR], door);
    expect(seen).toEqual([RED, "#800000", BLACK, "#000080", BLUE].map((color) => [color, GREEN]));
  });

  it("flash starts opaque and swaps at once, over the bars too with coverScreen", async () => {
    const seen = await play("flash", { coverScreen: true }, [MIDDLE, BAR]);
    expect([seen[0], seen[2], seen[4]]).toEqual([
      [WHITE, WHITE],
      ["#8080ff", "#80ff80"],
      [BLUE, GREEN],
    ]);
  });

  it("crossFade ramps the two alphas in opposite directions", async () => {
    const seen = await play("crossFade", {}, [MIDDLE]);
    expect([seen[0], seen[2], seen[4]].flat()).toEqual([RED, "#404080", BLUE]);
  });

  it("iris closes, swaps and opens", async () => {
    expect(await play("iris", {}, [MIDDLE, LEFT, BAR])).toEqual([
      [RED, RED, GREEN],
      [RED, BLACK, GREEN],
      [BLACK, BLACK, GREEN],
      [BLUE, BLACK, GREEN],
      [BLUE, BLUE, GREEN],
    ]);
  });

  it.each(["replace", "pop"])("irisReveal grows the new scene from its centre, on a %s", async (door) => {
    const seen = await play("irisReveal", { center: { x: 0, y: 0 } }, [LEFT, MIDDLE, RIGHT, BAR], door);
    expect([seen[0], seen[1], seen[3], seen[4]]).toEqual([
      [RED, RED, RED, GREEN],
      [BLUE, RED, RED, GREEN],
      [BLUE, BLUE, RED, GREEN],
      [BLUE, BLUE, BLUE, GREEN],
    ]);
  });

  it("chessboard grows the even cells first, and the odd ones after", async () => {
    // The middle and the corner of an even cell, and then of an odd one.
    const seen = await play("chessboard", { rows: 1, cols: 2 }, [
      [50, 75],
      [2, 27],
      [150, 75],
      [198, 27],
    ]);
    expect(seen).toEqual([
      [RED, RED, RED, RED],
      [BLUE, RED, RED, RED],
      [BLUE, RED, BLUE, RED],
      [BLUE, BLUE, BLUE, RED],
      [BLUE, BLUE, BLUE, BLUE],
    ]);
  });

  it("slidePush sends the old scene toward its direction, and never into the bars", async () => {
    const seen = await play("slidePush", { direction: "up" }, [LEFT, RIGHT, BAR, [100, 140]]);
    expect([seen[0], seen[2], seen[4]]).toEqual(
      [
        [RED, RED],
        [RED, BLUE],
        [BLUE, BLUE],
      ].map((row) => [...row, GREEN, GREEN]),
    );
  });

  it("slidePush goes the other way on a pop", async () => {
    expect((await play("slidePush", {}, [LEFT, RIGHT], "pop"))[2]).toEqual([BLUE, RED]);
  });

  it("leaves the level alone while a see-through menu slides over it", async () => {
    const seen = await run(
      async ({ setUp, points }) => {
        await boot(setUp);
        await engine.scenes.replace(plain(0xff0000));
        const menu = sceneOf({
          transparentBelow: true,
          onEnter: () => put(box(0x0000ff, 200, 20), 0, 0, menu),
        });
        return quarters(
          () => engine.scenes.push(menu, { transition: gfx.slidePush({ duration: 1 }) }),
          points,
        );
      },
      { setUp, points: [LEFT, RIGHT] },
    );
    expect([seen[0], seen[2], seen[4]]).toEqual([
      [RED, RED],
      [RED, RED],
      [BLUE, RED],
    ]);
  });

  it("shows both scenes to a custom transition, and clears up after it", async () => {
    const seen = await run(
      async ({ setUp, points }) => {
        await boot(setUp);
        await engine.scenes.replace(plain(0xff0000));
        const transition = {
          duration: 1,
          begin(context) {
            const { graphics, bounds } = gfx.createTransitionOverlay(context, { coverScreen: true });
            graphics.rect(bounds.x, bounds.y, bounds.width, 20).fill(0xffffff);
          },
          tick: (_dt, context) =>
            (gfx.getSceneContainer(context, context.toScene).x = gfx.getVirtualBounds(context).width / 2),
        };
        return quarters(() => engine.scenes.push(plain(0x0000ff), { transition }), points);
      },
      { setUp, points: [LEFT, RIGHT, BAR] },
    );
    expect([seen[2], seen[4]]).toEqual([
      [RED, BLUE, WHITE],
      [BLUE, BLUE, GREEN],
    ]);
  });

  it.each([
    ["scene", [200, 100]],
    ["screen", [200, 150]],
  ])(
    "gives a session placed on the %s the outgoing and the current frame as textures",
    async (placement, size) => {
      const seen = await run(
        async ({ setUp, placement, points }) => {
          await boot(setUp);
          await engine.scenes.replace(plain(0x0000ff));
          await engine.scenes.push(plain(0xff0000));
          let frame;
          const createSession = (environment) => ({
            placement,
            get done() {
              return environment.elapsed >= 1;
            },
            update: () => environment.elapsed >= 0.5 && environment.commit(),
            render(given) {
              const { container, pixi, outgoing, current } = (frame = given);
              if (container.children.length > 0) return;
              container.addChild(
                new pixi.Sprite({ texture: outgoing, x: -110 }),
                new pixi.Sprite({ texture: current, x: 110 }),
              );
            },
          });
          const transition = { outgoingFrame: "snapshot", currentFrame: "texture", createSession };
          const shown = await quarters(() => engine.scenes.pop({ transition }), points);
          return {
            shown,
            size: [frame.width, frame.height],
            freed: [frame.outgoing, frame.current, frame.container].map((each) => each.destroyed),
          };
        },
        { setUp, placement, points: [LEFT, MIDDLE, RIGHT] },
      );
      const [before, after] = [
        [RED, GREEN, RED],
        [RED, GREEN, BLUE],
      ];
      expect(seen).toEqual({
        shown: [before, before, after, after, [BLUE, BLUE, BLUE]],
        size,
        freed: [true, true, true],
      });
    },
  );
});
