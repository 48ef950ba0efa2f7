import { transient } from "../../../core/index.js";
import { describeValue, ambient, engineClasses, isTransient, wire } from "../../../core/internal.js";
import { type DecoratedSource, effectsOf } from "./decorated.js";
import type { EffectDefinition, EffectFactory } from "./effect-definition.js";
import { EffectHandle } from "./effect-handle.js";

/** Adds one effect to several owners, under one handle. */
export function addEffectTo<H extends EffectHandle>(
  sources: readonly DecoratedSource[],
  factory: EffectFactory<H>,
): H {
  if (typeof factory !== "object" || typeof factory?.kind?.build !== "function") {
    throw new TypeError(
      `addEffect: expected an effect with its options, such as bloom(), got ${describeValue(factory)}.`,
    );
  }
  const { kind } = factory;
  const isLocal = kind.unsaved || ambient.transient;
  const owners = sources.map(
    (source) => (isLocal && source._local) || source._decorated(true) || source._local!,
  );
  const handle = new (kind.Handle ?? EffectHandle)(factory, owners);
  if (isLocal || isTransient(owners[0]!)) transient(handle);
  else wire(handle);
  if (kind.unsaved) handle.intensity = (factory.options as { intensity?: number }).intensity ?? 1;
  for (const owner of owners) {
    owner._effects = [...(owner._effects ?? []), handle];
    owner._changed();
  }
  return handle as H;
}

/** The effects of a visual, a layer, a scene or the renderer. They apply in the order of adding. */
export class EffectHost {
  /** @internal */
  constructor(private readonly source: DecoratedSource) {}

  /** How many effects there are, disabled ones included. */
  get size(): number {
    return effectsOf(this.source).length;
  }

  /** Adds one after the others, as in `fx.addEffect(bloom())`. It ends with its owner. */
  addEffect<H extends EffectHandle>(factory: EffectFactory<H>): H {
    return addEffectTo([this.source], factory);
  }

  /** The first effect here of that kind. */
  findEffect<O, H extends EffectHandle>(definition: EffectDefinition<O, H>): H | null {
    const found = effectsOf(this.source).find((handle) => handle._kind === definition.kind);
    return (found as H | undefined) ?? null;
  }
}

engineClasses({ EffectHost });
