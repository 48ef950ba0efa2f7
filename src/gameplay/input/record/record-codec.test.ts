import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  decodeRecord,
  emptyRecord,
  encodeRecord,
  isInputRecord,
  predictRecord,
  recordsEqual,
} from "../internal.js";
import { sealRecord } from "./input-record.js";

const seeded = { seed: 7, numRuns: 300 };
const name = fc.constantFrom("jump", "left", "__proto__", "跳ぶ", "\uFEFFfire", "KeyW", "GamepadA");
const nameSet = fc.uniqueArray(name);
const position = fc.integer({ min: -16e9, max: 16e9 }).map((steps) => steps / 16);
const place = fc.tuple(position, position, position, position);
const plain = { noNullPrototype: true };
const pointer = fc.record(
  {
    id: fc.integer({ min: -1, max: 0xffffffff }),
    type: fc.constantFrom("mouse", "touch", "pen"),
    primary: fc.boolean(),
    buttons: fc.nat(7),
    claimed: fc.boolean(),
    cancelled: fc.boolean(),
    place,
    actions: nameSet,
  },
  plain,
);
const axes = fc.array(fc.integer({ min: -1024, max: 1024 }), { minLength: 6, maxLength: 6 });
const data = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value)));
const record = fc
  .record(
    {
      held: nameSet,
      keys: nameSet,
      cursor: place,
      pointers: fc.uniqueArray(pointer, { selector: ({ id }) => id, maxLength: 3 }),
      pads: fc.uniqueArray(fc.record({ index: fc.nat(255), id: name, axes }, plain), {
        selector: ({ index }) => index,
        maxLength: 3,
      }),
      activePad: fc.nat(255),
      bounced: fc.array(name),
      bouncedKeys: fc.array(name),
      cancelled: nameSet,
      pointerSteps: fc.array(pointer, { maxLength: 3 }),
      wheel: fc.record({ dx: position, dy: position, actions: nameSet }, plain),
      commands: fc.array(fc.record({ name, data }, { ...plain, requiredKeys: ["name"] }), { maxLength: 2 }),
    },
    { requiredKeys: [] },
  )
  .map(sealRecord);

describe("an input record", () => {
  it("survives the wire exactly, against any previous record", () => {
    fc.assert(
      fc.property(record, record, (previous, next) => {
        expect(decodeRecord(encodeRecord(next, previous), previous)).toEqual(next);
      }),
      seeded,
    );
  });

  it("survives JSON", () => {
    fc.assert(
      fc.property(record, (value) => {
        const copy = JSON.parse(JSON.stringify(value));
        expect(isInputRecord(copy) && recordsEqual(copy, value)).toBe(true);
      }),
      seeded,
    );
  });

  it("takes one byte when nothing changes, and decodes to the same object", () => {
    const held = sealRecord({ held: ["left", "jump"], cursor: [1, 2, 3, 4] });
    expect(encodeRecord(held, held)).toHaveLength(1);
    expect(decodeRecord(encodeRecord(held, held), held)).toBe(held);
    expect(encodeRecord({ ...held, held: ["jump"] }, held)).toHaveLength(4);
  });

  it("spends a byte on a pad's code, and nothing on an axis at rest or a world position that follows", () => {
    const pads = (x) => [{ index: 0, id: "pad", axes: [x, 0, 0, 0, 0, 0] }];
    expect(encodeRecord({ keys: ["GamepadRightStickRight"] })).toHaveLength(4);
    expect(encodeRecord({ pads: pads(9) }, { pads: pads(1) })).toHaveLength(7);
    expect(encodeRecord({ cursor: [2, 3, 102, 103] }, { cursor: [1, 1, 101, 101] })).toHaveLength(5);
  });

  it("is predicted by its levels alone", () => {
    const levels = { held: ["left"], keys: ["KeyA"] };
    const wheel = { dx: 0, dy: 1, actions: [] };
    const full = { ...levels, bounced: ["jump"], cancelled: ["fire"], wheel, commands: [{ name: "buy" }] };
    expect(predictRecord(full)).toEqual(levels);
    expect(predictRecord(levels)).toBe(levels);
    expect(predictRecord({ wheel })).toBe(emptyRecord);
  });

  it("is refused when cut short or followed by more bytes", () => {
    fc.assert(
      fc.property(record, fc.nat(), (value, cut) => {
        const bytes = encodeRecord(value, emptyRecord);
        expect(() => decodeRecord(bytes.subarray(0, cut % bytes.length), emptyRecord)).toThrow(
          /decodeRecord/,
        );
        expect(() => decodeRecord(Uint8Array.from([...bytes, 0]), emptyRecord)).toThrow(/left over/);
      }),
      seeded,
    );
  });

  it("decodes damaged bytes to a well-formed record or to its own error", () => {
    fc.assert(
      fc.property(record, fc.nat(), fc.nat(255), (value, at, byte) => {
        const bytes = encodeRecord(value, emptyRecord);
        bytes[at % bytes.length] = byte;
        let decoded;
        try {
          decoded = decodeRecord(bytes, emptyRecord);
        } catch (error) {
          return /^decodeRecord: /.test(error.message);
        }
        return isInputRecord(decoded);
      }),
      seeded,
    );
  });

  it.each([
    null,
    [],
    { held: "jump" },
    { held: [] },
    { held: ["a", "a"] },
    { held: [1] },
    { cursor: [0.01, 0, 0, 0] },
    { cursor: [NaN, 0, 0, 0] },
    { pads: [{ index: 0, id: "pad", axes: [9999, 0, 0, 0, 0, 0] }] },
    { commands: [{ name: "buy", data: new Date(0) }] },
    { toString: [] },
  ])("is not %j", (value) => {
    expect(isInputRecord(value)).toBe(false);
  });
});
