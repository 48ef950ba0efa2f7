// Content is what modules hold once they have run: tables, enums, classes and functions. Each has a name that means
// the same in every process. This file finds it, and keeps what it held before any simulation changed it.
import { Kind, planOf } from "../capture/class-plans.js";
import { engineClassName } from "../capture/engine-classes.js";
import { hostPrototypeOf } from "../capture/host-classes.js";
import { constant, markOf } from "../capture/marks.js";
import { classParts, forEachReference, redefined, type Key } from "../capture/object-state.js";
import { snapshotOf, type Snapshot } from "../capture/snapshots.js";
import { Cell, partsOf } from "./closures.js";
import type { CompiledModule } from "./modules.js";
import { rowSteps } from "./row-names.js";
import { watchKeys } from "./weak-keys.js";

/** Anything with an identity. */
export type Thing = object | symbol;

/** One thing that a module holds. */
export class Content {
  /** What it held when it was found, by the steps of their names. */
  children: Map<string, Thing> | undefined = undefined;
  /** What it holds where no simulation has changed it. `undefined` if it cannot change, or is not watched. */
  base: Snapshot | undefined = undefined;

  constructor(
    readonly thing: Thing,
    readonly module: CompiledModule,
    readonly parent: Content | undefined,
    readonly step: string,
    /** It came from a module that was not compiled, or lies inside something that did. */
    readonly isForeign: boolean,
  ) {}

  /** The steps from its module to it. */
  get path(): string[] {
    const steps: string[] = [];
    // eslint-disable-next-line @typescript-eslint/no-this-alias
    for (let at: Content = this; at.parent; at = at.parent) steps.unshift(at.step);
    return steps;
  }
}

// What things are, and not what they hold, so these tables are no simulation state.
const contents = new WeakMap<object, Content>();
const symbols = new Map<symbol, Content>();
/** Objects with a name whose insides are not watched, and so are state like any other if the game holds them. */
const homes = new WeakMap<object, Content>();
const declaredState = new WeakSet<object>();
const FOREIGN_DEPTH = 3;
const GLOBAL = "global:";

/** Gives names to the host's own objects, which look like plain ones and which libraries capture. */
export function nameGlobals(): void {
  for (const name of ["globalThis", "Math", "JSON", "Reflect", "Intl", "console", "process"]) {
    const value: unknown = (globalThis as Record<string, unknown>)[name];
    if (Object(value) === value) constant(value as object, GLOBAL + name);
  }
}

/** Its record, if a thing is content. State holds content by reference, and a file holds it by name. */
export function contentOf(thing: Thing): Content | undefined {
  return typeof thing === "symbol" ? symbols.get(thing) : contents.get(thing);
}

/** The name of an object's class as it was written, which a minifier cannot change. */
export function classNameOf({ constructor: type }: object): string {
  const content = contents.get(type);
  const isDeclared = content && !content.isForeign && !content.parent?.parent && content.step !== "default";
  return isDeclared ? content.step : type.name;
}

/** Where a module holds an object that is not content, such as an instance from an uncompiled package. */
export function homeOf(object: object): Content | undefined {
  return homes.get(object);
}

/** Whether the compiler has seen a function, so that nothing in it is hidden. */
export function isCompiled(code: object): boolean {
  return partsOf(code) !== undefined || contents.get(code)?.isForeign === false;
}

/** Takes an object, and what only it holds, out of the content: it is ordinary state, as a service is. */
export function declareState<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  const object: object = value;
  declaredState.add(object);
  const members = [contents.get(object)];
  for (const content of members) {
    if (!content?.base || typeof content.thing !== "object") continue;
    content.base = undefined;
    contents.delete(content.thing);
    declaredState.add(content.thing);
    for (const child of content.children?.values() ?? [])
      if (contentOf(child)?.parent === content) members.push(contentOf(child));
  }
  return value;
}

/** Whether a module may be said to hold this object. The engine's own things, and what is in play, it only points at. */
export function mayBeHeld(object: object): boolean {
  const { kind, name } = markOf(object) ?? {};
  if (declaredState.has(object) || name?.startsWith(GLOBAL)) return false;
  if (kind !== undefined)
    return kind === "constant" || (kind === "lazy" && partsOf(object)?.[0].id === "proxy");
  const plan = planOf(object);
  return plan.role === undefined && plan.kind !== Kind.Value && plan.kind !== Kind.Transient;
}

/** Whether an object's fields are the game's, and not the insides of the platform or of an uncompiled class. */
export function isTransparent(object: object): boolean {
  const { kind, prototype, madeBy } = planOf(object);
  if (kind >= Kind.Value) return false;
  if (kind !== Kind.Fields || prototype === null || prototype === Object.prototype) return true;
  const type = prototype.constructor as object | undefined;
  return (
    (madeBy === prototype && isTemplate(prototype)) ||
    object instanceof Cell ||
    contents.get(prototype)?.isForeign === false ||
    (type !== undefined && (isCompiled(type) || engineClassName(type) !== undefined))
  );
}

/** Whether what `Object.create` was given is the game's own object, and not a library's prototype. */
function isTemplate(prototype: object): boolean {
  let isOwn = !markOf(prototype) && isTransparent(prototype);
  membersOf(prototype, (member) => (isOwn &&= typeof member !== "function" || isCompiled(member)));
  return isOwn;
}

/** Whether a value holds only plain objects and arrays, as a JSON module does. */
function isPureData(root: object): boolean {
  const all = new Set<unknown>([root]);
  for (const value of all) {
    if (typeof value !== "object" || markOf(value!)) return false;
    if (!Array.isArray(value) && planOf(value!).prototype !== Object.prototype) return false;
    forEachReference(value!, (inner) => all.add(inner));
  }
  return true;
}

/** Whether a plain object is a module's namespace, or the exports of one that was not compiled, such as Node's own. */
function isForeignModule(object: object): boolean {
  if (typeof object !== "object" || markOf(object) || planOf(object).kind !== Kind.Fields) return false;
  if (Object.getOwnPropertyDescriptor(object, Symbol.toStringTag)?.value === "Module") return true;
  const keys = Object.keys(object);
  const unseen = keys.filter((key) => {
    const value: unknown = Object.getOwnPropertyDescriptor(object, key)!.value;
    return typeof value === "function" && !partsOf(value) && !contents.has(value);
  });
  return unseen.length > Math.max(3, keys.length / 2);
}

const isHostPrototype = (prototype: unknown): boolean =>
  prototype === Object.prototype ||
  (Object(prototype) === prototype && hostPrototypeOf(prototype as object) === prototype);

/** Whether an object is a function's prototype, whether it is reached from that function or kept in a variable. */
function isPrototype(object: object, holder: Content, step: string): boolean {
  if (step === "prototype") return typeof holder.thing === "function";
  const type =
    !markOf(object) && (Object.getOwnPropertyDescriptor(object, "constructor")?.value as object | undefined);
  return typeof type === "function" && type.prototype === object && contents.get(type)?.isForeign === false;
}

/** How a thing is looked into. */
interface Reach {
  readonly isForeign: boolean;
  /** It is, or lies in, a constant. */
  readonly isFixed: boolean;
  readonly isWatched?: boolean;
  readonly isPrototype?: boolean;
  /** How many more levels get names. */
  readonly depth: number;
}

function membersOf(holder: object, visit: (value: Thing, key: string) => void): void {
  for (const key of Reflect.ownKeys(holder)) {
    const value: unknown = Object.getOwnPropertyDescriptor(holder, key)?.value;
    if (Object(value) === value && key !== "constructor") visit(value as object, String(key));
  }
}

/** Names what a module holds, breadth first, and notes what each thing holds now. */
export class ContentScan {
  /** What was found that can change. */
  readonly watched: Content[] = [];
  /** The weak collections that were found. */
  readonly weak: object[] = [];
  private readonly queue: [Content, Reach][] = [];
  /** The variables whose values are of a class that is not known yet. A later variable may hold that class. */
  private readonly instances: Parameters<ContentScan["reach"]>[] = [];
  /** What was met only as a base or a prototype. It is named last, since a variable gives it a better name. */
  private readonly inherited: Parameters<ContentScan["reach"]>[] = [];

  /** Names what one variable or import holds. */
  add(holder: Content, step: string, value: unknown, isImport = false): void {
    if (Object(value) !== value && typeof value !== "symbol") return;
    const isForeign = isImport && !contentOf(value as Thing) && !isPureData(value as object);
    const reach = { isForeign, isFixed: false, depth: isForeign ? FOREIGN_DEPTH : Infinity };
    if (!isImport && typeof value === "object" && !markOf(value!) && !isTransparent(value!))
      this.instances.push([holder, step, value!, reach]);
    else this.reach(holder, step, value as Thing, reach);
  }

  /** Names what a known thing has gained. */
  addMembers(holder: Content): void {
    const isPrototype = typeof holder.thing === "object" && classParts.has(holder.thing);
    this.queue.push([holder, { isForeign: false, isFixed: false, isPrototype, depth: Infinity }]);
  }

  run(): void {
    for (const instance of this.instances.splice(0)) this.reach(...instance);
    while (this.queue.length > 0) {
      this.drain();
      for (const [holder, step, thing, reach] of this.inherited.splice(0))
        if (!contentOf(thing)) this.reach(holder, step, thing, reach);
    }
  }

  private drain(): void {
    for (const [content, reach] of this.queue) {
      // Asked this late, the functions that its own module declares are known.
      if (
        !reach.isPrototype &&
        content.parent &&
        !reach.isForeign &&
        isForeignModule(content.thing as object)
      ) {
        membersOf(content.thing as object, (value, key) =>
          this.reach(content, key, value, { ...reach, isForeign: true, depth: 0 }),
        );
        continue;
      }
      if (reach.isWatched) this.watch(content);
      this.open(content, reach);
    }
    this.queue.length = 0;
  }

  private reach(holder: Content, step: string, thing: Thing, outer: Reach): void {
    const make = (): Content => new Content(thing, holder.module, holder, step, outer.isForeign);
    if (typeof thing === "symbol") {
      if (Symbol.keyFor(thing) !== undefined) return;
      if (!symbols.has(thing)) symbols.set(thing, make());
    } else if (!contents.has(thing) && !homes.has(thing)) {
      const isOfClass = isPrototype(thing, holder, step);
      // To `mayBeHeld`, the prototype of a game's component looks like a component.
      if (!mayBeHeld(thing) && !(isOfClass && !outer.isForeign)) return;
      // A save finds a method of a scene, an entity or a component by the instance, which holds if the method is moved.
      if (
        outer.isPrototype &&
        planOf(holder.thing as object).role &&
        typeof thing === "function" &&
        !partsOf(thing)
      )
        homes.set(thing, make());
      else this.enter(make(), outer, isOfClass);
    } else if (!classParts.has(thing) && !mayBeHeld(thing)) return;
    (holder.children ??= new Map()).set(step, thing);
  }

  private enter(content: Content, outer: Reach, isPrototype: boolean): void {
    const object = content.thing as object;
    const mark = markOf(object);
    // What a closure in a constant captured can still change.
    const isFixed = (outer.isFixed && !content.step.startsWith("(")) || mark !== undefined;
    const isClassPart = !mark && (isPrototype || typeof object === "function");
    const isOfHost = isClassPart && isHostPrototype(isPrototype ? object : Reflect.get(object, "prototype"));
    if (isClassPart && !isOfHost && !outer.isForeign) classParts.add(object);
    const isOpen = mark?.kind === "lazy" || isPrototype || isTransparent(object);
    const isSteady =
      isFixed || (isPrototype && isOfHost) || (!ArrayBuffer.isView(object) && Object.isFrozen(object));
    const isWeak = !mark && !outer.isForeign && watchKeys(object, true);
    if (isWeak) this.weak.push(object);
    const isKnown =
      isSteady || isWeak || isPrototype || typeof object === "function" || (isOpen && !outer.isForeign);
    (isKnown ? contents : homes).set(object, content);
    // What lies in one revision of a program is not what lies in the next.
    if (!isOpen || mark?.name?.includes("#rev-")) return;
    if (outer.depth > 0)
      this.queue.push([
        content,
        { ...outer, isFixed, isPrototype, isWatched: !isSteady && !outer.isForeign, depth: outer.depth - 1 },
      ]);
  }

  private watch(content: Content): void {
    const base = snapshotOf(content.thing as object);
    // A library has thousands of functions, and hardly gives one a property later, or an empty prototype either.
    const isBare = base.fields.every(({ key }) => key === "prototype" || key === "constructor");
    const isMinor =
      base.plan.kind === Kind.Function
        ? content.parent!.parent
        : content.module.isPackage && classParts.has(content.thing as object);
    if (isBare && isMinor) return;
    // What was defined on it so far is in its base.
    if (classParts.has(content.thing as object)) redefined.objects?.delete(content.thing as object);
    content.base = base;
    this.watched.push(content);
  }

  private open(content: Content, reach: Reach): void {
    const object = content.thing as object;
    const offer = (value: Thing, key: Key | number): void => this.reach(content, String(key), value, reach);
    for (const key of classParts.has(object) ? Object.getOwnPropertyNames(object) : []) {
      // Play may redefine one half of a pair, and a save must then name the other.
      const { get, set } = Object.getOwnPropertyDescriptor(object, key)!;
      if (get && !partsOf(get)) offer(get, `(get ${key})`);
      if (set && !partsOf(set)) offer(set, `(set ${key})`);
    }
    if (typeof object === "function") {
      // Its prototype first, so that its instances among the rest are known for the game's own.
      const { prototype } = object as { prototype?: unknown };
      if (Object(prototype) === prototype) offer(prototype as object, "prototype");
      membersOf(object, offer);
    } else if (reach.isPrototype) return membersOf(object, offer);
    if (!markOf(object)) {
      const isClass = typeof object === "function";
      const made = (isClass ? Object.getPrototypeOf(object) : planOf(object).madeBy) as
        object | null | undefined;
      if (made && (!isClass || partsOf(made)))
        this.inherited.push([content, isClass ? "(base)" : "(class)", made, reach]);
    }
    const rows = markOf(object)?.kind !== "lazy" && (Array.isArray(object) || object instanceof Set);
    const steps = rows ? rowSteps([...(object as unknown[])]) : undefined;
    forEachReference(object, (value, key) =>
      offer(value, typeof key === "number" ? (steps?.[key] ?? key) : key),
    );
  }
}

/** Makes the record of a module's variables, which `variables` holds as its fields. */
export function moduleContent(module: CompiledModule, variables: object): Content {
  const content = new Content(variables, module, undefined, "", false);
  content.base = snapshotOf(variables);
  contents.set(variables, content);
  contents.set(module.scope, content);
  return content;
}
