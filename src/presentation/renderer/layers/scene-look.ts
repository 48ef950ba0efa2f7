import { engineClasses } from "../../../core/internal.js";
import { type Scene, makeSceneScopedQueue, type Process, ProcessSystemKey } from "../../../core/index.js";
import type { Decorated } from "../effects/decorated.js";
import type { EffectHandle } from "../effects/effect-handle.js";
import type { MaskHandle } from "../effects/masks.js";

/** What a game has set on one layer, or on a whole scene. Simulation state, so that it rewinds and saves. */
export class Look implements Decorated {
  static readonly _fields = { mixed: ["_effects"] };

  alpha = 1;
  visible = true;
  offsetX = 0;
  offsetY = 0;
  _effects: readonly EffectHandle[] | undefined = undefined;
  _mask: MaskHandle | undefined = undefined;

  constructor(private readonly scene: Scene) {}

  _changed(): void {}

  _run(process: Process): void {
    makeSceneScopedQueue(this.scene.context.resolve(ProcessSystemKey), this.scene).run(process);
  }
}

/** Looks by layer name, the scene's own under "". The field appears with the game's first write, renderer or not. */
type Looked = Scene & { _looks?: Map<string, Look> };

export function lookOf(scene: Looked, layer: string, create: true): Look;
export function lookOf(scene: Looked, layer: string, create: boolean): Look | undefined;
export function lookOf(scene: Looked, layer: string, create: boolean): Look | undefined {
  let look = scene._looks?.get(layer);
  if (!look && create) (scene._looks ??= new Map()).set(layer, (look = new Look(scene)));
  return look;
}

engineClasses({ SceneLook: Look });
