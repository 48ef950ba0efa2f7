import { Component, type Scene, ServiceKey, Transform, transient } from "../../core/index.js";
import { devWarn, TRANSIENT } from "../../core/internal.js";

/** The enabled lights and occluders of a scene, in the order of their enabling, and what `setAmbient` has set. */
export interface LightList {
  members: LightingMember[];
  level?: number;
  color?: number;
}

const SimulatedKey = new ServiceKey<LightList>("lightList", { scope: "scene" });
const LocalKey = new ServiceKey<LightList>("localLightList", { scope: "scene" });

/** A scene's simulated list, or that of its transient things. Reading makes none. */
export function listOf(scene: Scene, isLocal: boolean): LightList | undefined {
  return scene.tryResolveScoped(isLocal ? LocalKey : SimulatedKey);
}

export function ensureList(scene: Scene, isLocal: boolean): LightList {
  if (!listOf(scene, isLocal)) {
    const list = { members: [] };
    scene.registerScoped(isLocal ? LocalKey : SimulatedKey, isLocal ? transient(list) : list);
  }
  return listOf(scene, isLocal)!;
}

/** What lights and occluders share: they count while they are enabled. */
export abstract class LightingMember extends Component {
  override onEnable(): void {
    if (!this.entity.tryGet(Transform))
      devWarn(
        `${this.constructor.name} on "${this.entity.name}" does nothing until the entity has a Transform.`,
      );
    const { members } = ensureList(this.scene, (this._state & TRANSIENT) !== 0);
    if (!members.includes(this)) members.push(this);
  }

  override onDisable(): void {
    const scene = this.entity.tryScene;
    const members = scene && listOf(scene, (this._state & TRANSIENT) !== 0)?.members;
    if (members?.includes(this)) members.splice(members.indexOf(this), 1);
  }

  /** @internal */
  override _becomeTransient(): void {
    const { effectiveEnabled } = this;
    if (effectiveEnabled) LightingMember.prototype.onDisable.call(this);
    super._becomeTransient();
    if (effectiveEnabled) LightingMember.prototype.onEnable.call(this);
  }
}
