import { ServiceKey, transient, type Entity, type Vec2Like } from "../../core/index.js";
import { Callbacks, requireName } from "../../core/internal.js";
import type { DebugContributor } from "./overlay/contributor.js";
import type { DrawVectorOptions, Vectors } from "./overlay/vectors.js";
import { StatsStore } from "./stats-store.js";

/** Turns the overlay and the panel on and off, and holds what draws on the overlay. */
export class DebugRegistry {
  /** Milliseconds under `"frame"` and `"system.<Name>"`, and any samples of your own. */
  readonly stats = new StatsStore();
  /** @internal */
  readonly _contributors = new Map<string, DebugContributor>();
  /** @internal The overlay or a flag has been switched. */
  readonly _onSwitch = new Callbacks();
  private readonly flags: Map<string, boolean>;

  /** @internal */
  constructor(
    private readonly vectors: Vectors,
    private on: boolean,
    flags: Readonly<Record<string, boolean>>,
  ) {
    this.flags = new Map(Object.entries(flags));
  }

  /** Whether the overlay and the panel are shown. The simulation must not read it. */
  get enabled(): boolean {
    return this.on;
  }

  set enabled(on: boolean) {
    if (on === this.on) return;
    this.on = on;
    this._onSwitch.run();
  }

  /** Does what the toggle key does. */
  toggle(): void {
    this.enabled = !this.on;
  }

  /** Switches a flag, even of a contributor that has yet to register. */
  setFlag(contributor: string, flag: string, on: boolean): void {
    requireName("DebugRegistry.setFlag", "contributor", contributor);
    requireName("DebugRegistry.setFlag", "flag", flag);
    this.flags.set(`${contributor}.${flag}`, on);
    this._onSwitch.run();
  }

  /** A flag is on until it is switched off. */
  isFlagEnabled(contributor: string, flag: string): boolean {
    return this.flags.get(`${contributor}.${flag}`) ?? true;
  }

  /** Adds a contributor in place of any with its name, which is disposed of. Returns the function that removes it. */
  register(contributor: DebugContributor): () => void {
    requireName("DebugRegistry.register", "the contributor's name", contributor?.name);
    const { name } = contributor;
    const earlier = this._contributors.get(name);
    this._contributors.set(name, contributor);
    if (earlier !== contributor) earlier?.dispose?.();
    return transient(() => {
      if (this._contributors.get(name) !== contributor) return;
      this._contributors.delete(name);
      contributor.dispose?.();
    });
  }

  /**
   * Draws an arrow from an entity until that life of it ends. `vector` is asked only while the arrow is shown,
   * and `null` draws nothing. Returns the function that removes it.
   */
  drawVector(
    entity: Entity,
    vector: () => Vec2Like | null | undefined,
    options: DrawVectorOptions = {},
  ): () => void {
    return this.vectors.add(entity, vector, options);
  }

  /** @internal */
  _dispose(): void {
    const contributors = [...this._contributors.values()];
    this._contributors.clear();
    for (const contributor of contributors) contributor.dispose?.();
  }
}

/** The registry of `DebugPlugin`. Use `tryResolve` in code that also ships without the plugin. */
export const DebugRegistryKey = new ServiceKey<DebugRegistry>("debugRegistry", {
  missingHint: "Install DebugPlugin.",
});
