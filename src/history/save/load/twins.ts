// A hook that runs again makes objects that the file holds too, and its views keep those. So each such twin takes the
// place of the saved object, and is then written with what that held. A wrong pairing changes no result.
import { AssetManagerKey } from "../../../core/index.js";
import {
  ACCESSOR,
  bytesOf,
  Cell,
  contentOf,
  engineClassName,
  fieldNamed,
  fieldsOf,
  forEachReference,
  isEngineField,
  isTransientValue,
  itemsOf,
  Kind,
  lineageOf,
  markOf,
  partsOf,
  planOf,
  Registration,
  roleOf,
  snapshotOf,
  weakEntriesOf,
  type ClassPlan,
  type Snapshot,
  type Thing,
} from "../../../core/internal.js";
import { readPrimitive, referenceIn, viewNameOf } from "../format/primitives.js";
import { byteLengthOf } from "../format/byte-arrays.js";
import type { SavedValue } from "../format/save-data.js";
import { globalName } from "../names/globals.js";
import { fieldOf, isThing, savedKindOf } from "../names/things.js";
import { inlineIdOf, isRedefined } from "../update/definitions.js";
import { classNamesOf } from "./builder.js";
import { holdsAsSaved } from "./holds-as-saved.js";
import type { ObjectTable } from "./object-table.js";

/**
 * `"made"` by a hook just now, or there before the load and so displaced by any twin: in the `"running"` game, or
 * `"kept"` by a class of start-up code.
 */
type Source = "made" | "running" | "kept";

/** A saved object, a live one, and whether that is plain data in a field of one of the engine's classes. */
interface Pair {
  readonly index: number;
  readonly object: object;
  readonly isInside: boolean;
}

const pairOf = (index: number, object: object, isInside = false): Pair => ({ index, object, isInside });

export class Twins {
  /** What each twin held before anything was written to it. Kept only where there is an update to merge. */
  readonly fresh = new Map<number, Snapshot>();
  /** Twins that are not written: they are frozen, or are definitions, and they hold what they should. */
  readonly fixed = new Set<number>();
  /** The definitions among those that hold what this build says, and not what the file does. */
  readonly redefined = new Set<number>();
  readonly kept = new Set<number>();
  /** The twins that a hook may have found and not made, as it does a module's store in a game that is not compiled. */
  readonly mayBeOlder: object[] = [];
  private readonly enginesFields = new Map<ClassPlan, Map<string, boolean>>();
  private readonly standing = new Map<object, number>();
  private readonly seen = new Map<number, object>();
  private assetData: Set<unknown> | undefined;

  constructor(private readonly table: ObjectTable) {}

  noteStandIn(index: number, object: object): void {
    this.table.builder.standIns.set(index, object);
    this.standing.set(object, index);
  }

  /** Keeps what an object holds now, if an update may need it. */
  noteFresh(index: number, object: object): void {
    const { isUnchanged, objects, builder } = this.table;
    if (!isUnchanged || (builder.standIns.has(index) && objects[index]!.class !== undefined))
      this.fresh.set(index, snapshotOf(object));
  }

  /** Leaves a scene the value that its constructor has made, if that is what it had before its first hook. */
  keepIfSame(index: number, value: unknown): void {
    const isKept =
      this.table.objects[index]?.spare &&
      typeof value === "object" &&
      this.fits(index, value) &&
      this.isSame(index, value);
    if (isKept) this.kept.add(index);
  }

  /** Pairs what the fields of a bound object hold with what the file has there, and so on downward. */
  matchInside(index: number, source: Source = "made"): void {
    if (this.leadsOn(index)) this.drain([pairOf(index, this.table.live[index] as object)], source);
  }

  /** The variables of a function that this process has made for itself are the ones to write. */
  borrowCaptured(index: number): void {
    const found = this.table.live[index] as object | undefined;
    if (!found || this.table.strangers.has(found)) return;
    this.drain([pairOf(index, found)], "kept");
  }

  /** Pairs a part of a constant, which is never written, if it still holds what the file says. */
  matchFixed(index: number, value: unknown): void {
    if (this.table.live[index] !== undefined || typeof value !== "object" || !this.fits(index, value)) return;
    if (!this.isSame(index, value)) return;
    this.table.bind(index, value);
    this.fixed.add(index);
  }

  /** Pairs one value, and then what it holds. */
  match(index: number, value: unknown, source: Source = "made"): void {
    const queue: Pair[] = [];
    this.offer(index, value, source, queue);
    this.drain(queue, source);
  }

  /** Whether a live value is of the kind and class of a saved object. */
  fits(index: number, value: unknown): value is Thing {
    const { table } = this;
    const saved = table.objects[index];
    if (!saved || !isThing(value) || isTransientValue(value)) return false;
    if (typeof value === "symbol") return saved.kind === "symbol" && saved.text === value.description;
    if (saved.kind === "code") return saved.origin!.from === "rerun" && !roleOf(value);
    if (saved.kind === "closure")
      return partsOf(value) !== undefined && partsOf(value)![0] === table.codeOf(index);
    if ((markOf(value)?.kind ?? "constant") !== "constant") return false;
    if (saved.kind === "weak")
      return weakEntriesOf(value) !== undefined && saved.text === value.constructor.name;
    const { kind, prototype } = planOf(value);
    if (savedKindOf(kind) !== saved.kind || (kind === Kind.RegExp && String(value) !== saved.text))
      return false;
    if (saved.bytes)
      return (
        !saved.shares &&
        viewNameOf(value) === saved.bytes[0] &&
        bytesOf(value).length === byteLengthOf(saved.bytes)
      );
    if (saved.class !== undefined || saved.prototype !== undefined)
      return prototype === table.typeOf(index)?.prototype;
    return saved.bare ? prototype === null : globalName(prototype) !== undefined && !(value instanceof Error);
  }

  /** Whether a saved object holds anything that is yet to be paired. Most components hold nothing of the kind. */
  private leadsOn(index: number): boolean {
    const { fields, items } = this.table.objects[index]!;
    for (const key in fields) if (this.isUnpaired(fields[key]!, key)) return true;
    return !!items?.some((item) => this.isUnpaired(item, ""));
  }

  private isUnpaired(saved: SavedValue, key: string): boolean {
    if (typeof saved !== "object" || saved === null) return false;
    const index = saved[0];
    if (typeof index !== "number") return index === "accessors";
    // Entities and components are paired by other means, and an entity's list of them is replaced.
    return (
      this.table.live[index] === undefined &&
      !this.table.roleOf(index) &&
      !(key === "_components" && this.holdsOnlyParts(index))
    );
  }

  private holdsOnlyParts(index: number): boolean {
    return !!this.table.objects[index]!.items?.every((item) => this.table.roleOf(referenceIn(item)));
  }

  private drain(queue: Pair[], source: Source): void {
    for (let next = 0; next < queue.length; next++) {
      const { index, object, isInside } = queue[next]!;
      const offer = (saved: SavedValue | undefined, value: unknown, isEngines = isInside): void => {
        if (referenceIn(saved) >= 0) this.offer(referenceIn(saved), value, source, queue, isEngines);
      };
      const { items = [], fields = {}, code } = this.table.objects[index]!;
      const parts = partsOf(object);
      if (parts) {
        if (source !== "kept" && !this.leadsOn(index)) continue;
        const { captures } = this.table.build.codes[code!]!;
        parts[0].captures.forEach((name, at) => {
          const [saved, value] = [items[captures.indexOf(name)], parts[at + 1]];
          offer(saved, value);
          // It cannot be given another, so the game holds this one wherever it held the saved one.
          if (
            source !== "kept" ||
            referenceIn(saved) < 0 ||
            this.table.find(referenceIn(saved)) !== undefined
          )
            return;
          if (this.table.closureTwins.get(referenceIn(saved)) === value)
            this.table.bind(referenceIn(saved), value as object);
          else if (!this.table.builder.borrowed.has(value as object)) this.table.differs = true;
        });
        continue;
      }
      const plan = planOf(object);
      for (const key in fields) {
        const saved = fields[key]!;
        const field = this.isUnpaired(saved, key) && fieldNamed(object, key, plan);
        if (!field) continue;
        const { value, flags } = field;
        if (!(flags & ACCESSOR)) offer(saved, value, isInside || this.isEnginesField(object, key));
        // A hook may have defined the pair for good.
        else if (Array.isArray(saved) && saved[0] === "accessors")
          (value as unknown[]).forEach((each, at) => offer(saved[at + 1] as SavedValue, each));
      }
      const members = items.some((item) => this.isUnpaired(item, ""))
        ? itemsOf(object, plan.kind)
        : undefined;
      if (members)
        void (plan.kind === Kind.Map
          ? this.pairEntries(items, object as Map<unknown, unknown>, offer)
          : this.pairMembers(items, members, offer));
    }
  }

  private pairEntries(
    items: SavedValue[],
    map: Map<unknown, unknown>,
    offer: (saved: SavedValue, value: unknown) => void,
  ): void {
    for (let i = 0; i < items.length; i += 2) {
      const key =
        referenceIn(items[i]) < 0 ? readPrimitive(items[i]!) : this.table.find(referenceIn(items[i]));
      offer(items[i + 1]!, Map.prototype.get.call(map, key));
    }
  }

  /** Members of one make are paired in order, so that one of another make may have come between. */
  private pairMembers(
    items: SavedValue[],
    members: unknown[],
    offer: (saved: SavedValue, value: unknown) => void,
  ): void {
    const { table } = this;
    const queues = new Map<string, unknown[]>();
    for (const member of members.reverse()) {
      if (!isThing(member) || isTransientValue(member) || roleOf(member) || table.indexOf(member) >= 0)
        continue;
      const isData = typeof member === "object" && !markOf(member);
      const site = isData && planOf(member).rules?.has("_madeAt") ? fieldOf(member, "_madeAt") : undefined;
      const make = `${partsOf(Object(member) as object)?.[0].id} ${site as string} ${inlineIdOf(member)}`;
      if (queues.has(make)) queues.get(make)!.push(member);
      else queues.set(make, [member]);
    }
    for (const item of queues.size > 0 ? items : []) {
      const index = referenceIn(item);
      if (index < 0 || table.find(index) !== undefined || table.roleOf(index)) continue;
      const { site, constant: isConstant } = table.objects[index]!;
      const id = isConstant && table.primitiveAt(index, "id");
      const make = `${table.codeOf(index)?.id} ${table.diff.siteNow(site)} ${typeof id === "string" ? id : undefined}`;
      offer(item, queues.get(make)?.pop());
    }
  }

  private offer(index: number, value: unknown, source: Source, queue: Pair[], isEngines = false): void {
    const { table } = this;
    const { origin } = table.objects[index]!;
    // A copy of a definition that has been edited takes its functions from the one that this build has.
    if (origin?.from === "within" && typeof value === "function" && table.find(index) === undefined) {
      if (table.lookUp(origin, (owner) => this.seen.get(owner)) === value) table.bind(index, value);
    }
    // It has been looked into already, and nothing has been noted of it that could be out of date.
    if (table.isUnchanged && this.seen.get(index) === value && !this.leadsOn(index)) return;
    if (table.find(index) !== undefined || !this.fits(index, value) || roleOf(value)) return;
    const saved = table.objects[index]!;
    if (typeof value === "symbol" || saved.kind === "code")
      return void (!contentOf(value) && table.bind(index, value));
    if (contentOf(value) || markOf(value)?.name !== undefined || table.indexOf(value) >= 0) return;
    if (saved.kind === "closure") {
      if (table.closureTwins.has(index) && source !== "made") return;
      if (table.closureTwins.get(index) !== value) queue.push(pairOf(index, value));
      return void table.closureTwins.set(index, value);
    }
    // What a new statement has made is not what an old one made, though it stands in the same place.
    const site = !markOf(value) && saved.site && (fieldOf(value, "_madeAt") as string | undefined);
    if (site && site !== table.diff.siteNow(saved.site) && !table.diff.isRemoved(saved.site)) return;
    // A copy that was made for a hook to read may well be what that hook keeps.
    const stoodFor = this.standing.get(value);
    if (stoodFor !== undefined && (!table.objects[stoodFor]!.spare || saved.spare)) return;
    if (stoodFor !== undefined) table.builder.standIns.delete(stoodFor);
    const isConstant = markOf(value) !== undefined;
    const isFixed =
      isConstant || (saved.kind !== "bytes" && !Object.isExtensible(value)) || this.isAssetData(value);
    // The engine replaces its plain data and never changes it, so that a view can tell a change by identity.
    const isReplaced = isEngines && saved.class === undefined && !this.mustStay(value);
    if (isConstant && source === "made" && isRedefined(table, index, value) && !this.isSame(index, value)) {
      if (!this.isSame(index, value, true)) this.redefined.add(index);
      this.fixed.add(index);
      return void table.bind(index, value);
    }
    if (isFixed ? !this.isSame(index, value) : isReplaced) {
      // What is inside it may still be paired, and an update may have edited it.
      if (!isConstant && !isReplaced) return;
      if (this.seen.get(index) !== value) queue.push(pairOf(index, value, isReplaced));
      this.seen.set(index, value);
      return this.noteFresh(index, value);
    }
    if (!this.agrees(index, value) || (source === "running" && !this.mayBorrow(value))) return;
    const isOfEngine =
      isEngines && !/^(Signal|Reactive)/.test(engineClassName(value.constructor) ?? "Signal");
    if (source === "made" && !isFixed && !isOfEngine) this.mayBeOlder.push(value);
    if (source === "made" || isFixed) table.bind(index, value);
    else if (table.builder.standIns.has(index)) return;
    else {
      this.noteStandIn(index, value);
      this.table.builder.borrowed.add(value);
    }
    if (isFixed) this.fixed.add(index);
    this.noteFresh(index, value);
    queue.push(pairOf(index, value));
  }

  private isEnginesField(holder: object, key: string): boolean {
    const plan = planOf(holder);
    let known = this.enginesFields.get(plan);
    if (!known) this.enginesFields.set(plan, (known = new Map()));
    return known.get(key) ?? known.set(key, this.isDeclaredByEngine(holder, key)).get(key)!;
  }

  private isDeclaredByEngine(holder: object, key: string): boolean {
    const type = planOf(holder).prototype?.constructor;
    if (roleOf(holder) && isEngineField(holder, key)) return true;
    const isEngines = (each: object): boolean =>
      engineClassName(each) !== undefined && !Object.hasOwn(each, "_role") && each !== Cell;
    return lineageOf(type).some(isEngines) && !this.table.diff.isDeclared(classNamesOf(type), key);
  }

  /** Whether something that is not state relies on this very collection. */
  private mustStay(object: object): boolean {
    const members = itemsOf(object, planOf(object).kind);
    return (
      !!this.table.kernel.startUp?.things.has(object) ||
      !!members?.some(isTransientValue) ||
      fieldsOf(object).some(({ value }) => isTransientValue(value))
    );
  }

  /** What the running game's scenes made of the engine's classes ends with them. */
  private mayBorrow(object: object): boolean {
    const name = engineClassName(planOf(object).prototype?.constructor);
    return (
      name === undefined ||
      /^(Cell|Signal|Reactive.*)$/.test(name) ||
      (!!this.table.kernel.startUp?.things.has(object) && !(object instanceof Registration))
    );
  }

  /** An object of the engine's may have built a view for the definition that it was made with. */
  private agrees(index: number, object: object): boolean {
    const { table } = this;
    if (engineClassName(planOf(object).prototype?.constructor) === undefined) return true;
    const { fields } = table.objects[index]!;
    for (const key in fields) {
      const inner = referenceIn(fields[key]);
      const origin = inner < 0 ? undefined : table.objects[inner]!.origin;
      const name = origin?.from === "constant" && markOf(fieldOf(object, key) as object)?.name;
      if (name && /^(effect|mask):/.test(name) && name !== origin.name) return false;
    }
    return true;
  }

  private isSame(index: number, value: object, byCode = false): boolean {
    return holdsAsSaved(this.table, this.fits.bind(this), index, value, byCode);
  }

  /** What a loaded asset holds is shared by every game, and is never written. */
  private isAssetData(value: object): boolean {
    if (!this.assetData) {
      const all = (this.assetData = new Set<unknown>(
        this.table.kernel.context.resolve(AssetManagerKey)._values(),
      ));
      for (const each of all) {
        const isData =
          typeof each === "object" &&
          each &&
          !markOf(each) &&
          planOf(each).kind <= Kind.Set &&
          engineClassName(each.constructor) === undefined;
        if (isData && (Array.isArray(each) || planOf(each).prototype === Object.prototype))
          forEachReference(each, (inner) => all.add(inner));
      }
    }
    return this.assetData.has(value);
  }
}
