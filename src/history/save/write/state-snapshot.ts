// The game as it stood when a save began. Taking it is all that must be done between two frames.
import type { ExternalState, Scene } from "../../../core/index.js";
import {
  describeStage,
  externalStateOf,
  isTransientValue,
  ModuleState,
  weakEntriesOf,
  type Kernel,
  type PlacedScene,
  type WeakEntries,
} from "../../../core/internal.js";
import {
  capture,
  copyOf,
  hashState,
  readCapture,
  type Capture,
  type ObjectCopy,
} from "../../rewind/internal.js";
import type { Steps } from "../format/steps.js";
import { outsideListeners } from "../update/build-facts.js";

const savedFormOf = (state: ExternalState): unknown => (state.save ? state.save() : state.portable());

/** A hash of what an object keeps outside JavaScript. */
export const externalHashOf = (owner: object): string => hashState([externalStateOf(owner).portable()]);

/**
 * What a checkpoint would not copy is read when it is asked for: a constant, which never changes, and the params that
 * only a load's hooks will see.
 */
export class StateSnapshot {
  readonly placed: readonly PlacedScene[];
  readonly roots: ReadonlyMap<string, object>;
  /** The bus's listeners of start-up code: each one's registration, if it still listens. */
  readonly listeners: readonly (readonly [name: string, registration: object | undefined])[];
  readonly weakCollections = ModuleState.weakCollections().map((each) => weakEntriesOf(each)!);
  readonly externalHashes = new Map<object, string>();
  private readonly externals = new Map<object, unknown>();
  private readonly copies = new Map<unknown, ObjectCopy>();
  private readonly plainArray = copyOf([]);
  private readonly state: Capture;
  private leftOut: ReadonlySet<unknown> = new Set();

  /** `state` is the kernel's `simulationState()`. */
  constructor(
    private readonly kernel: Kernel,
    state: object,
  ) {
    this.placed = describeStage(kernel).map(({ scene, place, data }) => ({ scene, place, data }));
    this.roots = new Map(kernel.roots);
    this.listeners = [...outsideListeners(kernel)].map(([name, { registration }]) => [
      name,
      registration.channel && registration,
    ]);
    this.state = capture([state, this.placed], {
      readExternal: (owner, external) => this.externals.set(owner, savedFormOf(external)).get(owner),
    });
  }

  get byteLength(): number {
    return this.state.byteLength;
  }

  /** In place of a checksum. Call it before the game goes on. */
  hashExternals(): void {
    for (const owner of this.externals.keys()) this.externalHashes.set(owner, externalHashOf(owner));
  }

  /** Whether its scenes are still those of the game, so that their views, maps and services can be asked. */
  get isOfPresentScenes(): boolean {
    const scenes: readonly Scene[] = this.kernel.stage.simulated();
    return scenes.length === this.placed.length && this.placed.every(({ scene }, at) => scene === scenes[at]);
  }

  /** Call it before the methods below. */
  *open(): Steps {
    this.leftOut = new Set(this.state.leftOut);
    yield* readCapture(this.state, this.copies);
  }

  /** The copy of an object that was simulation state, and so had no mark and was not content. */
  captured(object: unknown): ObjectCopy | undefined {
    return this.copies.get(object);
  }

  /** `captured` is what that method gives. */
  copyOf(object: object, captured: ObjectCopy | undefined): ObjectCopy {
    if (captured?.shape) return captured;
    if (!captured) return copyOf(object);
    // Only the engine's own arrays are copied with no shape, and those have no fields.
    captured.shape = this.plainArray.shape;
    captured.values = this.plainArray.values;
    return captured;
  }

  isTransient(value: unknown): boolean {
    return (
      typeof value !== "number" &&
      !this.copies.has(value) &&
      (this.leftOut.has(value) || isTransientValue(value))
    );
  }

  /** One ordinary field. */
  fieldOf(object: object, key: string, copy = this.copies.get(object)): unknown {
    if (!copy?.shape) return (object as Record<string, unknown>)[key];
    if (!copy.values) return copy.otherFields!.find((field) => field.key === key)?.value;
    const { fields } = copy.shape;
    for (let at = fields.length - 1; at >= 0; at--) if (fields[at]!.key === key) return copy.values[at];
    return undefined;
  }

  externalOf(owner: object): unknown {
    if (this.externals.has(owner)) return this.externals.get(owner);
    return savedFormOf(externalStateOf(owner));
  }

  weakMapOf(entries: WeakEntries): Pick<WeakEntries, "has" | "get"> {
    return this.state.weak.find(([each]) => each === entries)?.[1] ?? entries;
  }
}
