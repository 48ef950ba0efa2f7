// A save cannot hold a closure, so it names one by the hook that made it and runs that hook again on load.
// This file keeps the notes for that: what each hook began with, what it made, and where it left it.
import { FAR, isStructuralField, scanFields, type FieldScan } from "./field-scan.js";
import { markOf } from "./marks.js";
import { copyParams, shallowCopy, takeCopies } from "./param-copies.js";

/** The hooks that a load runs again. */
export type HookName = "init" | "onEnter" | "setup" | "onAdd" | "onEnable";

/**
 * The latest run of one hook, linked to those of its owner's other hooks. It never changes once the hook's
 * caller has returned, so checkpoints hold it by reference.
 */
export class Wiring {
  /** What `wire` was given, two slots to an entry: the value and its label. */
  made: readonly unknown[] | undefined = undefined;
  /** What the owner, its components and the things that it made held when the hook ended. */
  fields: FieldScan | undefined = undefined;
  /** The components that an entity had when its `setup` ended. */
  components: readonly object[] | undefined = undefined;
  /** Each random stream that the hook drew from, followed by a copy of its fields from before that. */
  draws: readonly object[] | undefined = undefined;
  /** The engine's next entity id when the hook began, which dates it. */
  at = 0;
  /** The scene that an entity's `setup` ran in, or that one with no `setup` was in. */
  scene: object | undefined = undefined;
  /** What `setup` was given, not copied. */
  source: unknown = undefined;
  /** The copy of each plain object nested in the params or in `given`, by its original. */
  copies: ReadonlyMap<object, object> | undefined = undefined;
  /** For `new`: the owner's fields before its first hook. For `setup`: its parent, if it had one by then. */
  given: Readonly<Record<string, unknown>> | undefined = undefined;
  /** The components that the entities in the params had when `setup` began. It may have read them. */
  consulted: readonly object[] | undefined = undefined;
  /** For `onEnable`: what the fields held before it. */
  before: FieldScan | undefined = undefined;

  /** `new` stands for the constructor of a scene or a component, and `boot` for the making of the engine. */
  constructor(
    readonly hook: HookName | "new" | "boot",
    readonly previous: Wiring | undefined,
  ) {}
}

/** A scene, entity or component. */
export interface WiringOwner {
  _wiring: Wiring | undefined;
}

/** What this file needs of a kernel. */
interface Booted {
  readonly roots: ReadonlyMap<string, object>;
  readonly counters: { readonly nextEntityId: number };
  boot: Wiring | undefined;
}

/** The fields by which the three kinds of owner are told apart. */
interface AnyOwner extends WiringOwner {
  readonly _kernel?: Booted | undefined;
  readonly _scoped?: object;
  readonly entity?: object;
  readonly id?: number;
  readonly _components?: readonly object[];
  readonly _built?: readonly object[];
  readonly _params?: unknown;
}

interface Frame {
  owner: AnyOwner | null;
  made: unknown[] | undefined;
  draws: object[] | undefined;
  outerTransient: boolean;
}

// In place of a date, on the note that plain setups share.
const PLAIN = -1;
// The call stack's shadow: empty between calls, so it is not state. Frames are reused to allocate nothing.
const frames: Frame[] = [];
// A listener can outlive the entity that added it, and then nothing else leads back to that entity.
const makers = new WeakMap<object, WiringOwner>();

/** Where the running call is. */
export const ambient = {
  /** How many hooks are on the call stack. */
  depth: 0,
  /** True inside the hooks, updates and listeners of transient things, and inside presentation systems. */
  transient: false,
};

/**
 * The note that all of a scene's plain setups share: those that took flat params apart, added components and left
 * no callback or object behind. Most entities that come in thousands are such, and so need no note of their own.
 */
export function plainSetupNote(scene: object): Wiring {
  return Object.assign(new Wiring("setup", undefined), { scene, at: PLAIN });
}

/** An owner's latest note, which leads to its others. A plain setup's is spelled out. */
export function latestNote(owner: WiringOwner): Wiring | undefined {
  const note = owner._wiring;
  if (note?.at !== PLAIN) return note;
  const { id, _built, _params } = owner as AnyOwner;
  // The setup saw only what its params held, so an object that holds the same can stand for them.
  const source = typeof _params === "object" && _params !== null ? shallowCopy(_params) : _params;
  return Object.assign(new Wiring("setup", undefined), note, { at: id! + 1, components: _built, source });
}

/** The note of one of an owner's hooks. */
export function noteOf(owner: WiringOwner, hook: string): Wiring | undefined {
  let note = latestNote(owner);
  while (note !== undefined && note.hook !== hook) note = note.previous;
  return note;
}

function without(note: Wiring | undefined, hook: string): Wiring | undefined {
  if (note === undefined) return undefined;
  if (note.hook === hook) return note.previous;
  const previous = without(note.previous, hook);
  return previous === note.previous
    ? note
    : Object.assign(new Wiring(note.hook, previous), note, { previous });
}

/** Starts an owner's note for a hook, in place of that hook's earlier one. */
export function addNote(owner: WiringOwner, hook: Wiring["hook"]): Wiring {
  return (owner._wiring = new Wiring(hook, without(latestNote(owner), hook)));
}

/** What the engine's roots held before its first scene: the work of the game's start-up code and plugins. */
export function noteBoot(kernel: Booted): Wiring {
  if (kernel.boot === undefined) {
    kernel.boot = new Wiring("boot", undefined);
    kernel.boot.fields = scanFields(Object.fromEntries(kernel.roots), undefined, FAR);
  }
  return kernel.boot;
}

function noteSceneArrival(scene: WiringOwner, kernel: Booted): void {
  noteBoot(kernel);
  const note = addNote(scene, "new");
  note.at = kernel.counters.nextEntityId;
  const own = Object.entries(scene).filter(([key]) => !isStructuralField(key));
  note.given = copyParams(Object.fromEntries(own)) as Record<string, unknown>;
  note.copies = takeCopies();
}

/** Starts a hook. A `null` owner starts a stretch that belongs to no hook, such as an event's listeners. */
export function enterHook(owner: WiringOwner | null, isTransient: boolean): void {
  const frame = (frames[ambient.depth++] ??= {
    owner: null,
    made: undefined,
    draws: undefined,
    outerTransient: false,
  });
  frame.owner = isTransient ? null : owner;
  frame.outerTransient = ambient.transient;
  ambient.transient = isTransient;
  const scene = frame.owner;
  if (scene?._scoped !== undefined && scene._wiring === undefined) noteSceneArrival(scene, scene._kernel!);
}

function scanEntity(entity: AnyOwner, into: FieldScan | undefined): FieldScan | undefined {
  let scan = scanFields(entity, into);
  const components = entity._components;
  if (components) for (let i = 0; i < components.length; i++) scan = scanFields(components[i]!, scan);
  return scan;
}

/**
 * Ends the innermost hook, and returns its note if it gets one. Call it from a `finally`. With `unlessPlain`,
 * a hook that made nothing, drew nothing and left no object in a field gets none.
 */
export function leaveHook(name?: HookName, unlessPlain = false): Wiring | undefined {
  const frame = frames[--ambient.depth]!;
  const { owner, made, draws } = frame;
  frame.owner = null;
  frame.made = frame.draws = undefined;
  ambient.transient = frame.outerTransient;
  if (owner === null || name === undefined) return undefined;
  const isIdle = made === undefined && draws === undefined;
  // The commonest case by far, and the setup that is adding this component will note its fields.
  if (name === "onAdd" && isIdle && hookOwner() === owner.entity) return undefined;
  let scan = owner._scoped === undefined ? scanEntity(owner, undefined) : scanFields(owner, undefined, FAR);
  if (unlessPlain && isIdle && scan === undefined && owner._wiring === undefined) return undefined;

  const note = addNote(owner, name);
  // Copied, to shed the spare capacity that pushing leaves.
  note.made = made?.slice();
  note.draws = draws;
  note.components = owner._components;
  for (let i = 0; made !== undefined && i < made.length; i += 2) {
    // Labelled things are callbacks and their registrations, which lead only to those of other owners.
    if (typeof made[i] === "object" && made[i + 1] === undefined && !markOf(made[i] as object))
      scan = scanEntity(made[i] as AnyOwner, scan);
  }
  note.fields = scan;
  return note;
}

/** The scene, entity or component whose hook is running, or `null` in play. */
export function hookOwner(): WiringOwner | null {
  return ambient.depth === 0 ? null : frames[ambient.depth - 1]!.owner;
}

/**
 * Notes that the running hook made or handed over `value`, and returns it. Call it on every callback, unnamed
 * constant and long-lived object (a process, a slot) that a feature receives. In play it does nothing.
 * Ordinals count by `label`, so a label such as an event's name keeps old saves good when a hook gains a line.
 */
export function wire<T>(value: T, label?: string): T {
  if (ambient.depth > 0 && Object(value) === value) {
    const frame = frames[ambient.depth - 1]!;
    if (frame.owner !== null) {
      (frame.made ??= []).push(value, label);
      // A scene is never among the dead, so there is no need to find one again.
      if (frame.owner._scoped !== undefined) return value;
      if (typeof value === "function" || (!markOf(value as object) && "_wiring" in (value as object)))
        makers.set(value as object, frame.owner);
    }
  }
  return value;
}

/** The entity or component whose hook last wired this function, entity or component. */
export function makerOf(made: object): WiringOwner | undefined {
  return makers.get(made);
}

/** Called before a stream is drawn from inside a hook, so that a load can deal that hook the same numbers. */
export function noteDraw(stream: object): void {
  for (let i = 0; i < ambient.depth; i++) {
    const frame = frames[i]!;
    if (frame.owner !== null && !frame.draws?.includes(stream))
      (frame.draws ??= []).push(stream, { ...stream });
  }
}
