// Says where something unsaveable is, and what to do about it.
import { Component, Entity, Process, Scene } from "../../../core/index.js";
import { describeValue, markOf } from "../../../core/internal.js";
import { classOf, isOwner, kindOf, type Owner } from "./contents.js";
import type { Entry } from "./survey.js";
import { capturedParameter } from "./type-table.js";

function nameOf(owner: Owner): string {
  if (owner instanceof Scene) return `Scene "${owner.name}"`;
  if (owner instanceof Entity) return `${owner.name}#${owner.id}`;
  return `${(owner.entity as Entity | undefined) ? `${nameOf(owner.entity)}.` : ""}${owner.constructor.name}`;
}

function holdersOf(entry: Entry): Entry[] {
  const chain: Entry[] = [];
  for (let at: Entry | undefined = entry; at; at = at.parent) {
    chain.unshift(at);
    if (isOwner(at.thing)) break;
  }
  return chain;
}

/** The path to an entry from the nearest scene, entity or component, as in `Goblin#12.Brain.timer`. */
export function pathOf(entry: Entry): string {
  const [first, ...rest] = holdersOf(entry);
  const start = isOwner(first!.thing) ? nameOf(first!.thing) : `engine.${first!.key}`;
  return rest.reduce(
    (path, { key }) => (typeof key === "number" ? `${path}[${key}]` : `${path}.${key}`),
    start,
  );
}

/** The component of the same entity in whose code a closure is written, to blame it and not the one that runs it. */
function authorOf(entry: Entry): string {
  const owner = holdersOf(entry)[0]!.thing;
  const entity = !isOwner(owner) ? undefined : owner instanceof Component ? owner.entity : owner;
  if (!(entity instanceof Entity)) return "";
  const author = [...entity._attached, entity].find((each) =>
    String(each.constructor).includes(String(entry.thing)),
  );
  return author && author !== owner ? ` by ${author.constructor.name}` : "";
}

/** Why a thing that has no origin cannot be written, and the remedy. */
export function explainCode(entry: Entry): string {
  const { thing } = entry;
  if (typeof thing === "symbol")
    return `is ${String(thing)}, which has no name in a file. Use Symbol.for, or add it to types.`;
  const mark = markOf(thing);
  if (mark?.kind === "lazy")
    return "is a service() or sibling() made during play. Make it in a field initializer.";
  if (mark?.kind === "service")
    return `is the service "${mark.name}" of a scene or an engine that has ended. Clear the field.`;
  if (mark)
    return "is a definition that has no name and that no hook made. Add it to types, or name it with constant(value, name).";
  if (typeof thing !== "function") {
    return `is ${describeValue(thing)}, which a file cannot hold. Make it in a constructor or a hook, or list its field in "static transient".`;
  }
  if (/^class\b/.test(String(thing)))
    return `is the class ${thing.name}, which is not in types. Add it there.`;
  const holders = holdersOf(entry).slice(0, -1);
  for (const { thing: holder } of holders) {
    const type =
      kindOf(holder) === "object" ? (classOf(holder as object) as { name: string } | undefined) : undefined;
    const parameter = type && capturedParameter(type, thing);
    if (!parameter) continue;
    return `is a function that captures "${parameter}" from a constructor that a load calls with no arguments. Read it from a field, or make the entry in types { type: ${type.name}, create(saved) }.`;
  }
  const text = String(thing).replace(/\s+/g, " ");
  const what = `is a function made during play${authorOf(entry)} (${text.length > 60 ? `${text.slice(0, 57)}...` : text}), which a file cannot hold.`;
  if (holders.some(({ thing }) => kindOf(thing) === "object" && thing instanceof Process))
    return `${what} Use a slot made in setup, Tween.to, a sequence, or transient(process) if it is only for show.`;
  if (!isOwner(holders[0]?.thing) && holders[0]?.key === "bus")
    return `${what} Add the listener before the first scene or in a hook, or wrap it in transient(listener) if it is only for show.`;
  return `${what} Make it in a constructor, onEnter, setup or onAdd, and keep it in a field of that same object; add it to types if it is a top-level function; or wrap it in transient() if it is only for show.`;
}

export function explainClass(object: object): string {
  const type = classOf(object);
  if (typeof type !== "function")
    return "has a prototype that is not a class's. Use a class that is in types, or a plain object.";
  return `is an instance of ${type.name || "an unnamed class"}, which is not in types. Add it there, or give the class "static transient = true" if it is only for show.`;
}
