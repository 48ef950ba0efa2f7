import { transient } from "../../../core/index.js";
import { engineClasses } from "../../../core/internal.js";
import { show } from "../arguments.js";
import type { DecoratedSource } from "./decorated.js";
import type { EffectDefinition, EffectFactory } from "./effect-definition.js";
import { EffectHandle } from "./effect-handle.js";

/** Adds one effect to several owners, under one handle. */
export function addEffectTo<H extends EffectHandle>(
  sources: readonly DecoratedSource[],
  factory: EffectFactory<H>,
): H {
  if (typeof factory !== "object" || typeof factory?.kind?.build !== "function") {
    throw new TypeError(
      `addEffect: expected an effect with its options, such as bloom(), got ${show(factory)}.`,
    );
  }
  const owners = sources.map((source) => source._decorated(true)!);
  const handle = new (factory.kind.Handle ?? EffectHandle)(factory, owners);
  if (factory.kind.unsaved) {
    transient(handle).intensity = (factory.options as { intensity?: number }).intensity ?? 1;
  }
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

  get size(): number {
    return this.source._decorated(false)?._effects?.length ?? 0;
  }

  addEffect<H extends EffectHandle>(factory: EffectFactory<H>): H {
    return addEffectTo([this.source], factory);
  }

  /** The first effect here of that kind. */
  findEffect<O, H extends EffectHandle>(definition: EffectDefinition<O, H>): H | null {
    const found = this.source._decorated(false)?._effects?.find((handle) => handle._kind === definition.kind);
    return (found as H | undefined) ?? null;
  }
}

engineClasses({ EffectHost });
