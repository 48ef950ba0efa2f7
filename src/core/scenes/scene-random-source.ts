import { engineClasses } from "../capture/engine-classes.js";
import { requireFinite } from "../diagnostics/checks.js";
import type { Kernel } from "../engine/kernel.js";
import { freshSeed, normalizeSeed, SeededRandom, type RandomService } from "../math/random.js";
import { RandomKey } from "../services/keys.js";

// The golden ratio in 32 bits: stepping by it visits every seed before it repeats one.
const SEED_STEP = 0x9e3779b9;

/** Owns the engine's one seed, from which each scene's random stream starts. */
export class SceneRandomSource {
  /** @internal Simulation state. `next` is drawn only once a scene needs it, so that a pinned engine has none. */
  readonly _state: { pinned?: number | undefined; fallback?: number | undefined; next?: number | undefined } =
    {};

  /** @internal */
  constructor(private readonly kernel: Kernel) {
    kernel.roots.set("seeds", this._state);
  }

  /** Restarts the stream of every scene on the stack from this seed, and starts later scenes from it. */
  setSeed(seed: number): void {
    requireFinite("SceneRandomSource.setSeed", "seed", seed);
    const pinned = (this._state.pinned = normalizeSeed(seed));
    this._state.next = (pinned + SEED_STEP) >>> 0;
    for (const scene of this.kernel.stage.running) {
      const random = scene.tryResolveScoped(RandomKey);
      if (random instanceof SeededRandom) random.reseed(pinned);
    }
  }

  /** Lets later scenes start from a seed of their own again. Running streams go on as they are. */
  clearSeed(): void {
    this._state.pinned = undefined;
  }

  /** A stream for a scene that is entering. */
  createSceneRandom(): RandomService {
    const state = this._state;
    const fixed = state.pinned ?? state.fallback;
    if (fixed !== undefined) return new SeededRandom(fixed);
    const seed = state.next ?? freshSeed();
    state.next = (seed + SEED_STEP) >>> 0;
    return new SeededRandom(seed);
  }

  /** @internal A stream for what is transient. Making it leaves the simulation's seeds alone. */
  _createTransientRandom(): RandomService {
    const fixed = this._state.pinned ?? this._state.fallback;
    return new SeededRandom(fixed === undefined ? freshSeed() : ~fixed);
  }
}

engineClasses({ SeededRandom });
