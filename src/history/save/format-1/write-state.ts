// The last step of a load: every saved field goes into the live objects.
import { Component } from "../../../core/index.js";
import {
  BoundMethod,
  contentOf,
  externalStateOf,
  isTransientValue,
  planOf,
  showStep,
} from "../../../core/internal.js";
import { capture, writeBack, type Restorable } from "../../rewind/internal.js";
import { damaged } from "../format/check-save.js";
import { readPrimitive, referenceIn } from "../format/primitives.js";
import type { Reader } from "../load/write-object.js";
import type { LoadReport } from "../update/report.js";
import type { Arguments } from "./arguments.js";
import { incompatible } from "../format/errors.js";
import { fieldOf, keysOf } from "./contents.js";
import { describeOrigin, type ObjectTable } from "./object-table.js";
import { MEMBERS } from "./tables.js";
import { isTable, writeObject } from "./write-object.js";

function readerOf(table: ObjectTable): Reader {
  return (value) => {
    const index = referenceIn(value);
    if (index < 0) return readPrimitive(value);
    if (table.live[index] !== undefined) return table.live[index];
    const { origin, spare } = table.objects[index]!;
    if (spare) return undefined;
    if (!origin) throw damaged("loadGame", `object ${index} is not one that a field may hold`);
    const fix =
      origin.from !== "hook"
        ? "Put it back under that name, or drop what holds it with a migration."
        : origin.owner === undefined
          ? "Run the same start-up code, before any scene, on the engine that loads."
          : "A hook must make the same callbacks each time from its params. If its class takes arguments, give it { type, create } in types; if it has been edited, drop what holds this with a migration.";
    throw incompatible(
      `the save needs ${describeOrigin(table.objects, origin)}, and this game has no such thing. ${fix}`,
    );
  };
}

/** Refuses a difference in one of this build's tables that play, or the update, may have made. */
function refuseUnclear(table: ObjectTable, index: number): void {
  const target = table.live[index] as object;
  const { fields = {}, items } = table.objects[index]!;
  const differing = items
    ? [MEMBERS].filter(() => !table.looksLike([index], target, 1))
    : Object.keys(fields).filter((key) => !table.looksLike(fields[key]!, fieldOf(target, key), 0));
  const key = differing.find((each) => table.writes.verdictOn(target, index, each) === "unclear");
  if (key === undefined || table.isPlayed(target, MEMBERS)) return;
  const { path } = contentOf(target)!;
  throw incompatible(
    `${[...path, ...(items ? [] : [key])].map(showStep).join("").slice(1)} is not as this save of format 1 has it, and the game's code may assign it, so it cannot be told whether play or the update changed it. Settle it with a migration: save.settleTable("${path[0]}", "build") for a table, or save.settleTable("${path[0]}", "save") for what play changes.`,
  );
}

/** Writes the saved state; `args.undo` can take all of it back. A field that the file lacks keeps its initial value. */
export function writeState(table: ObjectTable, args: Arguments, report: LoadReport): object[] {
  const { objects, live, kernel } = table;
  const wanted = objects.flatMap(({ kind, copyOf }, index) =>
    kind === "code" || copyOf !== undefined ? [] : [index],
  );
  for (const index of wanted) {
    const { spare, origin, class: name } = objects[index]!;
    const isLost = spare && (origin !== undefined || (name !== undefined && !table.typeOf(index)));
    if (table.find(index) === undefined && !isLost) args.build(index);
  }
  objects.forEach((_, index) => table.find(index));

  const written = wanted.filter((index) => live[index] !== undefined && !table.fixed.has(index));
  const before = capture(
    written
      .filter((index) => !table.built.has(index))
      .map((index) => live[index])
      .concat(kernel.simulationState()),
  );
  args.undo.push(() => writeBack({ ...before, externals: [] }));

  const read = readerOf(table);
  const gained = new Set<string>();
  for (const index of written) {
    const [target, saved] = [live[index] as object, objects[index]!];
    for (const key of saved.class === undefined || saved.class.includes(":") || contentOf(target)
      ? []
      : keysOf(target)) {
      const isNew = !Object.hasOwn(saved.fields ?? {}, key) && !key.startsWith("_");
      if (isNew && !isTransientValue(fieldOf(target, key))) gained.add(`${saved.class}.${key}`);
    }
    if (isTable(target)) refuseUnclear(table, index);
    // A hook that has just made the object has given it its definitions too.
    writeObject(target, table.built.has(index) ? saved : { ...saved, held: {} }, read, (key) =>
      table.isPlayed(target, key),
    );
    if (target instanceof Component) target._services = undefined;
    if (target instanceof BoundMethod && target.method in Object.prototype)
      throw damaged("loadGame", `object ${index} calls ${JSON.stringify(target.method)}`);
  }
  report.added.push(...gained);
  for (const index of written) if (objects[index]!.frozen) Object.freeze(live[index]);

  for (const index of written) {
    const [target, { external }] = [live[index] as object, objects[index]!];
    if (external !== undefined && planOf(target).hasExternalState)
      externalStateOf(target).load(read(external));
  }
  for (const index of written) (live[index] as Restorable)._afterRestore?.();
  return written.flatMap((index) => (objects[index]!.spare ? [] : [live[index] as object]));
}
