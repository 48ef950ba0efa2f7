import { MOUSE_CODES, PAD_BUTTON_CODES, STICK_CODES, WHEEL_CODES } from "../bindings/codes.js";
import { ByteReader, ByteWriter, malformed } from "./bytes.js";
import {
  emptyRecord,
  POSITION_STEPS,
  predictRecord,
  sameData,
  sealRecord,
  type CommandRecord,
  type InputRecord,
  type PadRecord,
  type PlaceRecord,
  type PointerRecord,
  type PointerType,
  type WheelRecord,
} from "./input-record.js";
import { isInputRecord } from "./record-check.js";

/** Both directions of one value's wire format, side by side. `base` is the value that it is written against. */
interface Codec<T> {
  write(out: ByteWriter, value: T, base: T | undefined): void;
  read(source: ByteReader, base: T | undefined): T;
}

const POINTER_TYPES: readonly PointerType[] = ["mouse", "touch", "pen"];

function listOf<T>(item: Codec<T>): Codec<readonly T[]> {
  return {
    write(out, list, base) {
      out.unsigned(list.length);
      list.forEach((value, index) => item.write(out, value, base?.[index]));
    },
    read: (source, base) => Array.from({ length: source.count() }, (_, i) => item.read(source, base?.[i])),
  };
}

/** A mask, then the changes that are not 0. With `lag`, a value is expected to move as the one `lag` before it did. */
function deltas(length: number, steps: number, lag = length): Codec<readonly number[]> {
  return {
    write(out, values, base) {
      const moves = values.map((value, i) => (value - (base?.[i] ?? 0)) * steps);
      const changes = moves.map((move, i) => move - (i < lag ? 0 : moves[i - lag]!));
      out.unsigned(changes.reduce((mask, change, i) => (change === 0 ? mask : mask | (1 << i)), 0));
      for (const change of changes) if (change !== 0) out.signed(change);
    },
    read(source, base) {
      const mask = source.unsigned();
      const moves: number[] = [];
      for (let i = 0; i < length; i++)
        moves.push((mask & (1 << i) ? source.signed() : 0) + (i < lag ? 0 : moves[i - lag]!));
      return moves.map((move, i) => (base?.[i] ?? 0) + move / steps);
    },
  };
}

// The codes most pressed in play: a stick alone presses several a second. Their order is part of the wire format.
const COMMON_NAMES: readonly string[] = /* @__PURE__ */ (() => [
  ...STICK_CODES.flat(),
  ...PAD_BUTTON_CODES,
  ...MOUSE_CODES,
  ...WHEEL_CODES,
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`),
  ...["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "Enter", "ShiftLeft", "ControlLeft"],
])();

// A name that is common, or that the base list has, costs one byte.
const names: Codec<readonly string[]> = {
  write(out, list, base = []) {
    const table = [...COMMON_NAMES, ...base];
    out.unsigned(list.length);
    for (const name of list) {
      const known = table.indexOf(name);
      out.unsigned(known + 1);
      if (known < 0) out.text(name);
    }
  },
  read: (source, base) =>
    Array.from({ length: source.count() }, () => {
      const known = source.unsigned() - 1;
      const name = known < 0 ? source.text() : (COMMON_NAMES[known] ?? base?.[known - COMMON_NAMES.length]);
      if (name === undefined) throw malformed("a name refers to another previous record");
      return name;
    }),
};

// Under a camera at rest, the world position moves as the screen position does.
const place = /* @__PURE__ */ deltas(4, POSITION_STEPS, 2) as Codec<PlaceRecord>;
const axes = /* @__PURE__ */ deltas(6, 1);

const pointer: Codec<PointerRecord> = {
  write(out, value, base) {
    const flags = (value.primary ? 8 : 0) + (value.claimed ? 16 : 0) + (value.cancelled ? 32 : 0);
    out.signed(value.id);
    out.unsigned(value.buttons + flags + POINTER_TYPES.indexOf(value.type) * 64);
    place.write(out, value.place, base?.place);
    names.write(out, value.actions, base?.actions);
  },
  read(source, base) {
    const id = source.signed();
    const bits = source.unsigned();
    return {
      id,
      type: POINTER_TYPES[Math.floor(bits / 64)]!,
      primary: (bits & 8) !== 0,
      buttons: bits & 7,
      claimed: (bits & 16) !== 0,
      cancelled: (bits & 32) !== 0,
      place: place.read(source, base?.place),
      actions: names.read(source, base?.actions),
    };
  },
};

const pad: Codec<PadRecord> = {
  write(out, value, base) {
    out.unsigned(value.index);
    out.text(value.id === base?.id ? "" : value.id);
    axes.write(out, value.axes, base?.axes);
  },
  read: (source, base) => ({
    index: source.unsigned(),
    id: source.text() || (base?.id ?? ""),
    axes: axes.read(source, base?.axes),
  }),
};

const wheel: Codec<WheelRecord> = {
  write(out, value) {
    out.signed(value.dx * POSITION_STEPS);
    out.signed(value.dy * POSITION_STEPS);
    names.write(out, value.actions, undefined);
  },
  read: (source) => ({
    dx: source.signed() / POSITION_STEPS,
    dy: source.signed() / POSITION_STEPS,
    actions: names.read(source, undefined),
  }),
};

const command: Codec<CommandRecord> = {
  write(out, value) {
    out.text(value.name);
    out.text(JSON.stringify(value.data) ?? "");
  },
  read(source) {
    const name = source.text();
    const json = source.text();
    try {
      return json === "" ? { name } : { name, data: JSON.parse(json) as CommandRecord["data"] };
    } catch {
      throw malformed("a command is not JSON");
    }
  },
};

// The order gives each field its bit in the masks; the seven that change most fit the first byte.
const CODECS: { [Field in keyof InputRecord]-?: Codec<NonNullable<InputRecord[Field]>> } = {
  held: names,
  keys: names,
  cursor: place,
  pointers: /* @__PURE__ */ listOf(pointer),
  pads: /* @__PURE__ */ listOf(pad),
  pointerSteps: /* @__PURE__ */ listOf(pointer),
  wheel,
  activePad: { write: (out, index) => out.unsigned(index), read: (source) => source.unsigned() },
  bounced: names,
  bouncedKeys: names,
  cancelled: names,
  commands: /* @__PURE__ */ listOf(command),
};

const FIELDS = /* @__PURE__ */ Object.entries(CODECS) as [keyof InputRecord, Codec<unknown>][];

/** Packs a record as its difference from what `previous` predicts. No difference takes one byte. */
export function encodeRecord(record: InputRecord, previous: InputRecord = emptyRecord): Uint8Array {
  const base = predictRecord(previous);
  let changed = 0;
  let present = 0;
  FIELDS.forEach(([field], bit) => {
    if (sameData(record[field], base[field])) return;
    changed |= 1 << bit;
    if (record[field] !== undefined) present |= 1 << bit;
  });
  const out = new ByteWriter();
  out.unsigned(changed);
  if (changed !== 0) out.unsigned(present);
  FIELDS.forEach(([field, codec], bit) => {
    if (present & (1 << bit)) codec.write(out, record[field], base[field]);
  });
  return out.finish();
}

/** Unpacks exactly what `encodeRecord` made against an equal `previous`. Throws on malformed bytes. */
export function decodeRecord(bytes: Uint8Array, previous: InputRecord = emptyRecord): InputRecord {
  const base = predictRecord(previous);
  const source = new ByteReader(bytes);
  const changed = source.unsigned();
  const present = changed === 0 ? 0 : source.unsigned();
  if (changed >= 1 << FIELDS.length || present > changed || present & ~changed) {
    throw malformed("they name an unknown field");
  }
  const fields: Record<string, unknown> = { ...base };
  FIELDS.forEach(([field, codec], bit) => {
    if (present & (1 << bit)) fields[field] = codec.read(source, base[field]);
    else if (changed & (1 << bit)) delete fields[field];
  });
  if (source.remaining > 0) throw malformed(`${source.remaining} are left over`);
  if (changed === 0) return base;
  if (!isInputRecord(fields)) throw malformed("a value is out of range");
  return sealRecord(fields);
}
