import type * as PixiModule from "pixi.js";
import type { AdvancedBloomFilter, ColorOverlayFilter, CRTFilter } from "pixi-filters";

/** The `pixi.js` module. Importing it in Node throws, so it is handed round and never imported for a value. */
export type Pixi = typeof PixiModule;

/** The part of `pixi-filters` that the preset effects use. */
export interface PresetFilters {
  readonly AdvancedBloomFilter: typeof AdvancedBloomFilter;
  readonly ColorOverlayFilter: typeof ColorOverlayFilter;
  readonly CRTFilter: typeof CRTFilter;
}

export async function loadPixi(): Promise<{ pixi: Pixi; filters: PresetFilters }> {
  const [pixi, { AdvancedBloomFilter }, { ColorOverlayFilter }, { CRTFilter }] = await Promise.all([
    import("pixi.js"),
    import("pixi-filters/advanced-bloom"),
    import("pixi-filters/color-overlay"),
    import("pixi-filters/crt"),
    // @ts-expect-error It only registers itself, and comes with no types.
    import("pixi.js/advanced-blend-modes"),
    // @ts-expect-error Likewise. Despite its name, this is what removes Pixi's need for `unsafe-eval`.
    import("pixi.js/unsafe-eval"),
  ]);
  return { pixi, filters: { AdvancedBloomFilter, ColorOverlayFilter, CRTFilter } };
}
