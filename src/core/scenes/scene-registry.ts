import { describeValue } from "../diagnostics/checks.js";
import { isDev } from "../diagnostics/dev.js";
import { UnregisteredSceneError } from "./director-errors.js";
import { Scene } from "./scene.js";
import { checkTransition, type AnySceneTransition, type SceneTransitionOptions } from "./transition.js";

/** A scene class that the director can build. What varies between runs arrives as `data`. */
export type SceneConstructor = new () => Scene;

/** A scene class, alone or with the transition that leads to it by default. */
export type SceneRegistration =
  SceneConstructor | { readonly scene: SceneConstructor; readonly transition?: AnySceneTransition };

/** The `scenes` of an engine's config. */
export type SceneRegistry = Readonly<Record<string, SceneRegistration>>;

/** The data that a scene class or a registry entry takes: `unknown` if it names none. */
export type InferSceneData<Entry> = (Entry extends { scene: infer C } ? C : Entry) extends new () => {
  load?(data: infer ForLoad): unknown;
  init?(data: infer ForInit): unknown;
}
  ? ForLoad & ForInit
  : never;

/** `data` is required unless the scene can do without. */
export type PreloadSceneOptions<Data> = undefined extends Data ? { data?: Data } : { data: Data };

/** The options of `restore`. */
export interface RestoreSceneOptions extends SceneTransitionOptions {
  /** Retains the outgoing scene for a later `restore`, in place of ending it. */
  suspendCurrent?: boolean;
}

/** The options of `change`. */
export type ChangeSceneOptions<Data> = RestoreSceneOptions & PreloadSceneOptions<Data>;

/** The rest of a call's arguments: the options, which are required when `data` is. */
export type SceneArgs<Data, Options> = undefined extends Data ? [options?: Options] : [options: Options];

/** The options of `unload`. A transition plays for the active instance only. */
export interface UnloadOptions extends SceneTransitionOptions {
  /** Which instance to end. Required when the class has more than one. */
  instance?: "active" | "retained" | "preloaded";
}

/** A registry entry in one shape. */
export interface SceneEntry {
  readonly scene: SceneConstructor;
  readonly transition?: AnySceneTransition | undefined;
}

function isSceneClass(value: unknown): value is SceneConstructor {
  return typeof value === "function" && value.prototype instanceof Scene;
}

/** Checks a registry, and finds its entries by key or by class. */
export class SceneCatalog {
  private readonly entries = new Map<unknown, SceneEntry>();
  private readonly keys: string[];

  constructor(registry: SceneRegistry) {
    this.keys = Object.keys(registry);
    for (const [key, value] of Object.entries(registry)) {
      const entry: SceneEntry = typeof value === "function" ? { scene: value } : value;
      if (!isSceneClass(entry?.scene)) {
        throw new TypeError(
          `new Engine: scenes.${key} must be a Scene class or { scene, transition }, got ${describeValue(value)}.`,
        );
      }
      checkTransition(`new Engine: scenes.${key}`, entry.transition);
      this.entries.set(key, entry);
      if (!this.entries.has(entry.scene)) this.entries.set(entry.scene, entry);
    }
  }

  /** `builds` says that the call makes a new instance, for which a development build wants the class registered. */
  find(call: string, target: unknown, builds: boolean): SceneEntry {
    const entry = this.entries.get(target);
    if (entry) return entry;
    if (isSceneClass(target) && !(builds && isDev())) return { scene: target };
    throw new UnregisteredSceneError(
      `${call}: ${describeValue(target)} is not a registered scene. Add it to new Engine({ scenes }), which has: ${this.keys.join(", ") || "none"}.`,
    );
  }
}
