import type { Container, Filter } from "pixi.js";
import { textures } from "../assets/catalog.js";
import type { Decorated } from "./decorated.js";
import type { Effect } from "./effect-definition.js";
import type { EffectHandle } from "./effect-handle.js";
import type { MaskHandle, MaskTools, TextureMaskOptions } from "./masks.js";

interface Built {
  readonly effect: Effect;
  readonly filters: readonly Filter[];
  intensity: number;
}

const NONE: readonly EffectHandle[] = [];

/** Mirrors one owner's effects and mask onto a Pixi container. */
export class DecorationView {
  /** Whether a running effect wants the background colour under what it filters. */
  coversBackground = false;
  private readonly built = new Map<EffectHandle, Built>();
  private applied: Filter[] = [];
  private mask:
    { options: unknown; node: Container; inverse: boolean | undefined; revision: number } | undefined;

  constructor(
    private readonly tools: MaskTools,
    private readonly container: Container,
  ) {}

  sync(owner: Decorated | undefined, seconds: number): void {
    const handles = owner?._effects ?? NONE;
    if (handles.length > 0 || this.built.size > 0) this.syncEffects(handles, seconds);
    if (owner?._mask || this.mask) this.syncMask(owner?._mask);
  }

  destroy(): void {
    this.sync(undefined, 0);
  }

  private syncEffects(handles: readonly EffectHandle[], seconds: number): void {
    const running: Filter[] = [];
    this.coversBackground = false;
    for (const handle of handles) {
      // A filter costs a render pass even when it changes nothing, as a resting hit flash does.
      if (!handle.enabled || (handle.intensity === 0 && !handle._kind.unsaved)) continue;
      const built = this.built.get(handle) ?? this.build(handle);
      if (built.intensity !== handle.intensity) built.effect.setIntensity?.(handle.intensity);
      built.intensity = handle.intensity;
      built.effect.update?.(seconds);
      this.coversBackground ||= built.effect.coversBackground === true;
      running.push(...built.filters);
    }
    if (running.length !== this.applied.length || running.some((filter, i) => filter !== this.applied[i])) {
      this.container.filters = this.applied = running;
    }
    for (const [handle, { effect, filters }] of this.built) {
      if (handles.includes(handle)) continue;
      this.built.delete(handle);
      if (effect.destroy) effect.destroy();
      else for (const filter of filters) filter.destroy();
    }
  }

  private build(handle: EffectHandle): Built {
    const effect = handle._kind.build(handle._options, this.tools);
    const built = { effect, filters: [effect.filter].flat(), intensity: NaN };
    // Pixi's default is one texel per CSS pixel, which would blur whatever is filtered on a dense display.
    if (!handle._kind.unsaved) for (const filter of built.filters) filter.resolution = "inherit";
    this.built.set(handle, built);
    return built;
  }

  private syncMask(handle: MaskHandle | undefined): void {
    if (this.mask && (this.mask.options !== handle?._options || this.mask.revision !== textures.revision)) {
      this.container.mask = null;
      this.mask.node.destroy({ children: true });
      this.mask = undefined;
    }
    if (!handle) return;
    if (!this.mask) {
      const node = this.container.addChild(handle._kind.build(handle._options, this.tools));
      this.mask = { options: handle._options, node, inverse: undefined, revision: textures.revision };
    }
    if (this.mask.inverse === handle.inverse) return;
    const { channel = "alpha" } = handle._options as TextureMaskOptions;
    this.container.setMask({ mask: this.mask.node, inverse: (this.mask.inverse = handle.inverse), channel });
  }
}
