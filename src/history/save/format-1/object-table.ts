// Which live thing stands for each object of the file.
import { constant, type Scene } from "../../../core/index.js";
import {
  bytesOf,
  contentOf,
  markOf,
  Registration,
  unsubscriber,
  type Kernel,
  type Thing,
} from "../../../core/internal.js";
import {
  fromBase64,
  isSavedAs,
  readPrimitive,
  referenceIn,
  toBase64,
  viewNameOf,
} from "../format/primitives.js";
import type { Migrated } from "../format/migrations.js";
import type { Origin, SavedObject, SavedValue } from "../format/save-data.js";
import { incompatible } from "../format/errors.js";
import { constantOrToken, serviceOf } from "../load/object-table.js";
import { build } from "./builder.js";
import { GameWrites, rowLike } from "./tables.js";
import { classOf, contentsOf, fieldOf, isPlain, isThing, itemsOf, keysOf, kindOf } from "./contents.js";
import type { TypeTable } from "../names/type-table.js";

const LOOK_DEPTH = 8;

/** The path, within a listener's registration, of the function that ends it. */
const UNSUBSCRIBE = "(unsubscribe)";

export function describeOrigin(objects: readonly SavedObject[], origin: Origin): string {
  if (origin.from === "name")
    return `types.${origin.name}${origin.path === undefined ? "" : `.${origin.path}`}`;
  if (origin.from === "constant") return `the constant "${origin.name}"`;
  if (origin.from === "service") return `the service "${origin.name}"`;
  if (origin.from !== "within" && origin.from !== "hook") return "something of a later format";
  const owner = origin.owner === undefined ? undefined : objects[origin.owner]!;
  if (origin.from === "within") return `${origin.path} inside ${owner!.class ?? "a definition"}`;
  if (!owner) return `${origin.path.replace("this", "engine")}, which the game's start-up code made`;
  return `${origin.path}, which ${owner.class}.${origin.hook === "new" ? "constructor" : origin.hook} made`;
}

export class ObjectTable {
  readonly live: (Thing | undefined)[];
  /** Made by the load, and so known to nothing else. */
  readonly built = new Set<number>();
  /** Frozen, or part of a constant: never written. */
  readonly fixed = new Set<number>();
  readonly writes: GameWrites;
  private readonly indexes = new Map<Thing, number>();

  constructor(
    readonly kernel: Kernel,
    readonly types: TypeTable,
    readonly objects: readonly SavedObject[],
    settled: Migrated["settledTables"],
  ) {
    this.writes = new GameWrites(objects, (index) => this.typeOf(index), settled);
    this.live = objects.map(() => undefined);
    const names = new Set(objects.flatMap((object) => (object.spare ? [] : (object.class ?? []))));
    const missing = [...names].filter((name) => !types.classNamed(name));
    if (missing.length === 0) return;
    throw incompatible(
      `the save holds ${missing
        .slice(0, 12)
        .map((name) => JSON.stringify(name))
        .join(
          ", ",
        )}, which this game does not know. Add a class to types under that key, or follow a rename with a migration; for one of the engine's own, import its package.`,
    );
  }

  /** The number of the file's object that this thing stands for, or -1. */
  indexOf(thing: Thing): number {
    return this.indexes.get(thing) ?? -1;
  }

  typeOf(index: number): unknown {
    const name = this.objects[index]?.class;
    return name === undefined ? undefined : this.types.classNamed(name);
  }

  /** The number of the object in one of an object's fields, or -1. */
  referenceAt(index: number, key: string): number {
    return referenceIn(this.objects[index]?.fields?.[key]);
  }

  /** The primitive in one of an object's fields. */
  primitiveAt(index: number, key: string): unknown {
    return readPrimitive(this.objects[index]?.fields?.[key] ?? null);
  }

  /** Whether the file's value of a key is to be written to the table that stands for a saved object. */
  isPlayed(target: object, key: string): boolean {
    return this.writes.verdictOn(target, this.indexOf(target), key) === "save";
  }

  /** Whether a live value is of the kind and class of a saved object. */
  fits(index: number, value: unknown): value is Thing {
    const saved = this.objects[index];
    if (!saved || !isThing(value) || kindOf(value) !== saved.kind) return false;
    if (saved.kind === "code") return true;
    if (saved.class !== undefined && this.typeOf(index) === undefined) return false;
    if (saved.bytes)
      return (
        viewNameOf(value as object) === saved.bytes[0] &&
        bytesOf(value as object).length === fromBase64(saved.bytes[1]).length
      );
    return (
      classOf(value as object) === this.typeOf(index) &&
      (Object.getPrototypeOf(value) === null) === !!saved.bare
    );
  }

  /** Whether a live value holds what the file says, as far as that can be told. */
  looksLike(saved: SavedValue, value: unknown, depth = LOOK_DEPTH): boolean {
    const index = referenceIn(saved);
    if (index < 0) return !isThing(value) && isSavedAs(value, saved);
    if (!this.fits(index, value)) return false;
    const { kind, items = [], fields = {}, bytes, origin } = this.objects[index]!;
    if (origin?.from === "constant") return markOf(value as object)?.name === origin.name;
    if (bytes) return toBase64(bytesOf(value as object)) === bytes[1];
    if (kind === "code" || depth === 0 || (depth < LOOK_DEPTH && !isPlain(value))) return true;
    const [liveItems, keys] = [itemsOf(value as object) ?? [], keysOf(value as object)];
    return (
      liveItems.length === items.length &&
      keys.length === Object.keys(fields).length &&
      items.every((item, at) => this.looksLike(item, liveItems[at], depth - 1)) &&
      keys.every(
        (key) =>
          Object.hasOwn(fields, key) &&
          this.looksLike(fields[key]!, fieldOf(value as object, key), depth - 1),
      )
    );
  }

  /** Lets a live thing stand for a saved object, if neither is spoken for and they fit. */
  bind(index: number, found: unknown, isDefinition = false): boolean {
    const saved = this.objects[index];
    const isRow = saved?.kind === "object" && isThing(found) && contentOf(found);
    const value = isRow ? rowLike(saved, found as object) : found;
    if (!saved || this.live[index] !== undefined || !this.fits(index, value)) return false;
    if (saved.kind !== "code" && this.indexes.has(value)) return false;
    const isFrozen = saved.kind !== "code" && saved.kind !== "bytes" && Object.isFrozen(value);
    if (isFrozen || isDefinition) {
      const isSame = this.looksLike([index], value);
      // A frozen object that a hook left may be another one altogether, so it has to look the part.
      if (!isDefinition && !(isSame && saved.frozen)) return false;
      this.fixed.add(index);
    }
    this.live[index] = value;
    this.indexes.set(value, index);
    if (this.fixed.has(index)) this.bindContents(index, value as object);
    return true;
  }

  /** The thing that stands for a saved object, if a hook has made it or its name leads to it. */
  find(index: number): Thing | undefined {
    const { origin, kind } = this.objects[index]!;
    if (this.live[index] !== undefined || origin === undefined || origin.from === "hook")
      return this.live[index];
    const value = this.lookUp(origin);
    // A definition that the saved game installed in play has not been received, and so marked, in this process.
    if (kind === "code" && isPlain(value)) constant(value);
    const isDefinition =
      kind !== "code" &&
      isThing(value) &&
      (origin.from === "within" ? isPlain(value) : Object.isFrozen(value));
    this.bind(index, value, isDefinition);
    return this.live[index];
  }

  /** Builds a saved object, empty, and lets it stand for that object. */
  build(index: number, fields: () => object): object {
    const made = build(this.types, this.objects[index]!, fields);
    this.live[index] = made;
    this.indexes.set(made, index);
    this.built.add(index);
    return made;
  }

  private bindContents(index: number, holder: object): void {
    const { items = [], fields = {} } = this.objects[index]!;
    const liveItems = itemsOf(holder) ?? [];
    const pairs = [
      ...items.map((item, at) => [item, liveItems[at]] as const),
      ...keysOf(holder).map((key) => [fields[key], fieldOf(holder, key)] as const),
    ];
    for (const [saved, value] of pairs) {
      const inner = referenceIn(saved);
      if (inner >= 0 && this.find(inner) === undefined) this.bind(inner, value);
    }
  }

  private lookUp(origin: Exclude<Origin, { from: "hook" }>): unknown {
    if (origin.from === "name") return this.types.valueOf(origin);
    if (origin.from === "constant") return constantOrToken(origin.name);
    if (origin.from !== "service" && origin.from !== "within") return undefined;
    const owner = origin.owner === undefined ? undefined : this.find(origin.owner);
    if (origin.from === "service")
      return origin.owner === undefined || owner
        ? serviceOf(this.kernel, origin.name, owner as Scene | undefined)
        : undefined;
    if (origin.path === UNSUBSCRIBE && this.typeOf(origin.owner) === Registration) {
      const isAwaited = owner === undefined && this.objects[origin.owner]!.origin !== undefined;
      return isAwaited
        ? undefined
        : unsubscriber((owner ?? this.build(origin.owner, () => ({}))) as Registration);
    }
    if (typeof owner !== "object") return undefined;
    if (markOf(owner)?.kind === "constant") return contentsOf(owner).get(origin.path);
    return this.built.has(origin.owner) && Object.hasOwn(owner, origin.path)
      ? fieldOf(owner, origin.path)
      : undefined;
  }
}
