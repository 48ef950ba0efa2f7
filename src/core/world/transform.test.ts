import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { createMockScene, Transform, Vec2, Vec2Buffer } from "reprise";

function family(parentOptions, childOptions = {}) {
  const entity = createMockScene().scene.spawn("parent");
  return [
    entity.add(new Transform(parentOptions)),
    entity.spawnChild("child").add(new Transform(childOptions)),
  ];
}

const near = (x, y) => ({ x: expect.closeTo(x, 9), y: expect.closeTo(y, 9) });
const plain = ({ x, y }) => ({ x, y });

describe("Transform", () => {
  it("copies its options, and gives snapshots that keep their identity until a write", () => {
    const position = new Vec2(1, 2);
    const transform = new Transform({ position });
    const snapshot = transform.position;
    expect([
      snapshot === position,
      transform.position === snapshot,
      transform.worldPosition === snapshot,
    ]).toEqual([false, true, true]);
    expect(transform.worldScale).toBe(transform.scale);
    transform.translate(1, 1);
    expect([plain(snapshot), plain(transform.position)]).toEqual([
      { x: 1, y: 2 },
      { x: 2, y: 3 },
    ]);
  });

  it.each(["position", "scale", "worldPosition"])("keeps the identity of a Vec2 assigned to %s", (field) => {
    const [transform, value] = [new Transform(), new Vec2(3, 4)];
    transform[field] = value;
    expect(transform[field]).toBe(value);
  });

  it("scales, turns and offsets a child by its parent", () => {
    const [, child] = family(
      { position: { x: 10, y: 0 }, rotation: Math.PI / 2, scale: { x: -2, y: 3 } },
      { position: { x: 1, y: 1 }, rotation: 1, scale: { x: -1, y: 1 } },
    );
    expect([plain(child.worldPosition), child.worldRotation, plain(child.worldScale)]).toEqual([
      near(7, -2),
      Math.PI / 2 + 1,
      { x: 2, y: 3 },
    ]);
    const snapshot = child.worldPosition;
    expect(child.worldPosition).toBe(snapshot);
  });

  it("writes into the caller's buffer, which later changes leave alone", () => {
    const [parent, child] = family(
      { position: { x: 5, y: 0 }, scale: { x: 2, y: 2 } },
      { position: { x: 1, y: 0 } },
    );
    const out = new Vec2Buffer();
    const read = (method) => (expect(child[method](out)).toBe(out), out.x);
    expect(
      ["getPositionInto", "getScaleInto", "getWorldScaleInto", "getWorldPositionInto"].map(read),
    ).toEqual([1, 1, 2, 7]);
    parent.translate(1, 0);
    expect(out.x).toBe(7);
  });

  it("converts points both ways, and sets a world position and rotation", () => {
    const [parent, child] = family(
      { position: { x: 3, y: 4 }, rotation: 0.7, scale: { x: 2, y: -1 } },
      { position: { x: 24, y: -6 } },
    );
    expect(parent.localToWorld({ x: 24, y: -6 })).toEqual(child.worldPosition);
    expect(plain(parent.worldToLocal(child.worldPosition))).toEqual(near(24, -6));
    child.setWorldPosition(-8, 9);
    child.worldRotation = 2;
    expect([plain(child.worldPosition), child.worldRotation]).toEqual([near(-8, 9), expect.closeTo(2)]);
  });

  it("keeps the local value on an axis that the parent scales to 0, and warns once", () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const [parent, child] = family({ scale: { x: 0, y: 2 } }, { position: { x: 5, y: 0 } });
    child.setWorldPosition(9, 8);
    child.worldPosition = new Vec2(9, 8);
    expect([plain(child.position), warn.mock.calls.length]).toEqual([{ x: 5, y: 4 }, 1]);
    expect(Number.isFinite(parent.worldToLocal({ x: 1, y: 1 }).x)).toBe(false);
    warn.mockRestore();
  });

  it.each([
    ["setPosition", 1, NaN],
    ["translate", Number.MAX_VALUE, 0],
    ["setWorldPosition", Infinity, 0],
    ["setScale", 2, undefined],
    ["rotate", NaN, undefined],
    ["setRotation", -Infinity, undefined],
  ])("refuses %s(%d, %d) and stores nothing", (method, a, b) => {
    const transform = new Transform({ position: { x: Number.MAX_VALUE, y: 0 } });
    expect(() => transform[method](a, b)).toThrow(
      new RegExp(`Transform.${method}: .* must be a finite number, got`),
    );
    expect([transform.position.x, transform.scale.x, transform.rotation]).toEqual([Number.MAX_VALUE, 1, 0]);
  });

  it("agrees with a plain sum after any moves, reads, reparentings and removals", () => {
    const step = fc.tuple(fc.constantFrom("move", "read", "link", "unlink", "toggle"), fc.nat(7), fc.nat(7));
    const expectedX = (entity) =>
      entity?.has(Transform) ? entity.get(Transform).position.x + expectedX(entity.parent) : 0;
    const isBelow = (entity, other) => entity !== null && (entity === other || isBelow(entity.parent, other));
    const property = fc.property(fc.array(step, { minLength: 40, maxLength: 120 }), (steps) => {
      const { scene } = createMockScene();
      const all = Array.from(
        { length: 8 },
        (_, x) => scene.spawn(`e${x}`).add(new Transform({ position: { x, y: 0 } })).entity,
      );
      for (const [what, i, j] of steps) {
        const [a, b] = [all[i], all[j]];
        if (what === "move") a.tryGet(Transform)?.translate(j, 0);
        else if (what === "link" && !a.parent && !isBelow(b, a)) b.addChild(a.name, a);
        else if (what === "unlink") a.parent?.removeChild(a.name);
        else if (what === "toggle" && a.has(Transform)) a.remove(Transform);
        else if (what === "toggle") a.add(new Transform({ position: { x: j, y: 0 } }));
        else if (a.has(Transform)) expect(a.get(Transform).worldPosition.x).toBe(expectedX(a));
      }
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
  });
});
