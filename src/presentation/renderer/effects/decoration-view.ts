import type { BLEND_MODES, Bounds, Container, Filter } from "pixi.js";
import { textures } from "../assets/catalog.js";
import { destroyTree } from "../stage/destroy-tree.js";
import { BlendPass } from "./blend-pass.js";
import { type DecoratedSource, effectsOf } from "./decorated.js";
import type { Effect } from "./effect-definition.js";
import type { EffectHandle } from "./effect-handle.js";
import type { MaskHandle, MaskTools, TextureMaskOptions } from "./masks.js";

interface Built {
  readonly effect: Effect;
  readonly filters: readonly Filter[];
  intensity: number;
}

interface ShownMask {
  readonly options: unknown;
  readonly inverse: boolean;
  readonly revision: number;
  /** Whether what it masks is drawn into a texture first. */
  readonly isSoft: boolean;
  remove(): void;
}

/** Mirrors one owner's effects and mask onto a Pixi container. */
export class DecorationView {
  /** Whether a running effect wants the background colour under what it filters. */
  coversBackground = false;
  private readonly built = new Map<EffectHandle, Built>();
  private applied: Filter[] = [];
  private mask: ShownMask | undefined;
  private blend: BlendPass | undefined;

  constructor(
    private readonly tools: MaskTools,
    private readonly container: Container,
  ) {}

  sync(source: DecoratedSource, seconds: number, blendMode?: BLEND_MODES): void {
    const handles = effectsOf(source);
    const mask = source._decorated(false)?._mask;
    if (handles.length > 0 || this.built.size > 0) this.syncEffects(handles, seconds);
    if (mask || this.mask) this.syncMask(mask);
    if (!blendMode) return;
    this.blend ??= new BlendPass(this.tools.pixi, this.container);
    this.blend.sync(blendMode, this.applied.length > 0 || this.mask?.isSoft === true);
  }

  destroy(): void {
    this.syncEffects([], 0);
    this.syncMask(undefined);
    this.blend?.destroy();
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
    // By default Pixi filters at one texel per CSS pixel and with no antialiasing, which shows on any edge.
    for (const filter of handle._kind.unsaved ? [] : built.filters) {
      if (filter.resolution === 1) filter.resolution = "inherit";
      if (filter.antialias === "off") filter.antialias = "inherit";
    }
    this.built.set(handle, built);
    return built;
  }

  private syncMask(handle: MaskHandle | undefined): void {
    const { mask } = this;
    if (
      handle &&
      mask?.options === handle._options &&
      mask?.inverse === handle.inverse &&
      mask.revision === textures.revision
    )
      return;
    this.mask = undefined;
    mask?.remove();
    if (handle) this.mask = this.showMask(handle);
  }

  private showMask({ _kind: kind, _options: options, inverse }: MaskHandle): ShownMask {
    const { container, tools } = this;
    const { AlphaMask, Sprite, StencilMask } = tools.pixi;
    const node = container.addChild(kind.build(options, tools));
    // Pixi's inverse stencil goes wrong inside or around another mask, such as the letterbox's.
    const isSoft = inverse || node instanceof Sprite;
    const effect = isSoft ? new AlphaMask({ mask: node }) : new StencilMask({ mask: node });
    if (inverse) {
      effect.containsPoint = (point, hits) => !hits(node, point);
      effect.addLocalBounds = () => {};
      // Leaves room for what the filters draw outside the shape, such as a glow.
      effect.addBounds = (bounds: Bounds) =>
        bounds.pad(this.applied.reduce((sum, { padding }) => sum + padding, 0));
      // As a child it would fade with its owner, and the hole would fill in. Pixi clamps the product to 1.
      if (!(node instanceof Sprite)) node.alpha = 255;
    }
    container.setMask({ mask: null, inverse, channel: (options as TextureMaskOptions).channel ?? "alpha" });
    container.addEffect(effect);
    const remove = (): void => {
      container.removeEffect(effect);
      effect.destroy();
      destroyTree(node);
    };
    return { options, inverse, revision: textures.revision, isSoft, remove };
  }
}
