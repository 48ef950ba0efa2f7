// Works out, for a save, where a load will find each thing without building it.
import { Entity, Scene } from "../../../core/index.js";
import {
  allNamedConstants,
  markOf,
  noteBoot,
  noteOf,
  Registration,
  type Kernel,
  type Wiring,
} from "../../../core/internal.js";
import { UNSUBSCRIBE, type Origin } from "../format/save-data.js";
import {
  classOf,
  contentsOf,
  fieldOf,
  isOwner,
  isPlain,
  isThing,
  kindOf,
  type Owner,
  type Thing,
} from "./contents.js";
import { listNote, notesOf, ownersIn, type Noted } from "./hook-paths.js";
import { givenTo, thingsIn, type Starts } from "./starts.js";
import { capturedParameter, lineageOf, sourceOf, takesArguments, type TypeTable } from "./type-table.js";

type Unnumbered<T> = T extends unknown ? Omit<T, "owner"> & { owner?: Thing | undefined } : never;
/** An origin whose owner is still an object. */
export type Found = Unnumbered<Origin>;

const isBound = (code: unknown): boolean => (code as () => void).name.startsWith("bound ");

function isWrittenIn(code: unknown, type: unknown): boolean {
  return isBound(code) || lineageOf(type).some((each) => sourceOf(each).includes(sourceOf(code)));
}

/** Whether a function's text is in its class, but in none of that class's methods. */
function isMadeByConstructor(code: unknown, type: unknown, key: string): boolean {
  if (isBound(code)) return (code as () => void).name === `bound ${key}`;
  const members = lineageOf(type)
    .flatMap((each) => [each, each.prototype as object])
    .flatMap((holder) => Object.entries(Object.getOwnPropertyDescriptors(holder)))
    .flatMap(([name, { value, get, set }]) => (name === "constructor" ? [] : [value as unknown, get, set]));
  const text = sourceOf(code);
  return (
    isWrittenIn(code, type) &&
    !members.some((each) => typeof each === "function" && sourceOf(each).includes(text))
  );
}

export class Origins {
  private readonly byHook = new Map<Thing, Found>();
  private readonly inConstants = new Map<Thing, Found>();
  /** Which start claimed each thing. */
  private readonly turns = new Map<Thing, number>();
  /** Handed to a start from outside. Its hooks will hold these again only if the load supplies them. */
  private readonly handedIn = new Set<Thing>();
  private turn = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly types: TypeTable,
    private readonly sceneData: ReadonlyMap<Scene, unknown>,
    starts: Starts,
    state: Iterable<Thing>,
  ) {
    this.claim(undefined, noteBoot(kernel), listNote(types, undefined, noteBoot(kernel)));
    for (const owner of starts.list) this.follow(owner);
    const named = [...allNamedConstants()].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, value]) => value);
    const constants = new Set(
      [...state, ...this.byHook.keys(), ...types.listed(), ...named].filter(isConstant),
    );
    for (const owner of constants) if (this.of(owner)) this.enter(owner);
  }

  of(thing: Thing): Found | undefined {
    const mark = markOf(thing as object);
    if (mark?.kind === "service") {
      const isOf = (scene: Scene): boolean =>
        scene._scopedViews.get(mark.name!) === thing || scene.assets === thing;
      const owner = [...this.sceneData.keys()].find(isOf);
      const isOfEngine = thing === this.kernel.context || this.kernel.context._held.get(mark.name!) === thing;
      if (owner || isOfEngine)
        return { from: "service", name: mark.name!, owner: isOfEngine ? undefined : owner };
    } else if (mark?.name !== undefined) return { from: "constant", name: mark.name };
    const named = isOwner(thing) ? undefined : this.types.nameOf(thing);
    if (named) return { from: "name", ...named };
    const found = this.inConstants.get(thing) ?? this.byHook.get(thing);
    const registration = typeof thing === "function" && !mark && fieldOf(thing, "_registration");
    return (
      found ??
      (registration instanceof Registration
        ? { from: "within", owner: registration, path: UNSUBSCRIBE }
        : undefined)
    );
  }

  /** The origin of a function in a field of a plain helper that was built in play, if its constructor made it. */
  ofOwnField(holder: object, key: string, code: unknown): Found | undefined {
    const type = classOf(holder);
    if (typeof type !== "function" || isOwner(holder) || this.of(holder)) return undefined;
    if (this.types.classNameOf(type)?.includes(":") ?? true) return undefined;
    if (takesArguments(type) && !this.types.factoryOf(type)) return undefined;
    return isMadeByConstructor(code, type, key) ? { from: "within", owner: holder, path: key } : undefined;
  }

  /** Whether an earlier start than `owner`'s own, or none, provides this thing. */
  precedes(thing: Thing, owner: Owner): boolean {
    const found = this.of(thing);
    return found !== undefined && (found.from !== "hook" || this.turns.get(thing)! < this.turns.get(owner)!);
  }

  private enter(outermost: object): void {
    const constants = new Set([outermost]);
    for (const owner of constants) {
      for (const [path, thing] of contentsOf(owner)) {
        // What a hook made directly is surer, and a constant must not be found through itself.
        if (this.inConstants.has(thing) || (kindOf(thing) === "code" && this.of(thing))) continue;
        if (kindOf(thing) !== "code" && !isPlain(thing) && this.of(thing)) continue;
        this.inConstants.set(thing, { from: "within", owner, path });
        if (isConstant(thing)) constants.add(thing);
      }
    }
  }

  private follow(start: Owner): void {
    this.turns.set(start, ++this.turn);
    this.noteHandedIn(start);
    const notes: [Owner, Wiring, Noted[]][] = [];
    const owners = new Set([start]);
    for (const owner of owners) {
      for (const note of notesOf(owner)) {
        notes.push([owner, note, listNote(this.types, owner, note)]);
        for (const made of ownersIn(note)) if (!this.turns.has(made)) owners.add(made);
      }
    }
    // An owner's own path to a thing outlasts more edits than the path through whoever spawned that owner.
    const isLate = (note: Wiring, entry: Noted): boolean =>
      !!entry.isForeign || (note.hook === "onEnable" && !entry.label);
    for (const late of [false, true]) {
      for (const [owner, note, all] of notes) {
        const chosen = all.filter((entry) => isLate(note, entry) === late);
        this.claim(owner, note, chosen);
      }
    }
  }

  private noteHandedIn(start: Owner): void {
    const handIn = (thing: Thing): void =>
      void (this.byHook.has(thing) || isOwner(thing) || this.handedIn.add(thing));
    if (start instanceof Entity) {
      const note = noteOf(start, "setup");
      thingsIn(start._params).forEach(handIn);
      [note?.source, ...(note?.copies?.keys() ?? [])].filter(isThing).forEach(handIn);
      return;
    }
    if (start instanceof Scene) thingsIn(this.sceneData.get(start)).forEach(handIn);
    const type = start.constructor;
    if (!takesArguments(type) || this.types.factoryOf(type)) return;
    // With no arguments, the constructor will make again only the functions that are written in its class.
    const fields: Partial<Noted>[] =
      start instanceof Scene
        ? [...thingsIn(...givenTo(start).map(([, value]) => value))].map((value) => ({ value }))
        : notesOf(start).flatMap((note) => (note.hook === "new" ? listNote(this.types, start, note) : []));
    for (const { value, holder } of fields) {
      if (typeof value !== "function") continue;
      const isOwn = isWrittenIn(value, type) || isWrittenIn(value, holder && classOf(holder));
      if (!isOwn || (isMadeByConstructor(value, type, "") && capturedParameter(type, value))) handIn(value);
    }
  }

  private claim(owner: Owner | undefined, note: Wiring, entries: readonly Noted[]): void {
    const peers = new Map<string | undefined, number>();
    for (const { label } of entries) peers.set(label, (peers.get(label) ?? 0) + 1);
    // What lies inside an older object was put there at some time in play, and not by this hook.
    const older = new Set<unknown>();
    const before = note.before && new Set(note.before);
    for (const { path, value, holder, label } of entries) {
      const isOlder = this.handedIn.has(value) || (this.turns.get(value) ?? this.turn) < this.turn;
      if (isOlder || older.has(holder)) older.add(value);
      else if (!this.byHook.has(value) && (label !== undefined || !before?.has(value))) {
        const count = label !== undefined && !isOwner(value) && { peers: peers.get(label)! };
        this.byHook.set(value, { from: "hook", owner, hook: note.hook, path, ...count });
        this.turns.set(value, this.turn);
      }
    }
  }
}

function isConstant(thing: unknown): thing is object {
  return typeof thing === "object" && markOf(thing!)?.kind === "constant";
}
