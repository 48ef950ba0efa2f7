import { describeValue, engineClasses, requireName } from "../../core/internal.js";

/** Every one of the 16 layers. */
export const ALL_LAYERS = 0xffff;

/** Throws unless `bits` is a set of the 16 layers. A complement such as `~WALLS` passes. */
export function requireBits(call: string, name: string, bits: number): void {
  if (Number.isInteger(bits) && bits >= -0x10000 && bits <= ALL_LAYERS) return;
  throw new RangeError(
    `${call}: ${name} must be a mask of 16 bits, got ${describeValue(bits)}. Combine the results of CollisionLayers.define with |.`,
  );
}

/** Whether each of two packed groups has a layer in the other's mask. */
export function groupsMeet(a: number, b: number): boolean {
  return ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;
}

/** Hands out the 16 collision layers by name. */
export class CollisionLayers {
  private readonly names: string[] = [];

  /** Packs layers and a mask into the `filterGroups` of a query. */
  static interactionGroups(membership: number, filter: number): number {
    requireBits("CollisionLayers.interactionGroups", "membership", membership);
    requireBits("CollisionLayers.interactionGroups", "filter", filter);
    return ((membership << 16) | (filter & ALL_LAYERS)) >>> 0;
  }

  /** Takes the next free bit. */
  define(name: string): number {
    requireName("CollisionLayers.define", "name", name);
    if (this.names.includes(name)) {
      throw new Error(`CollisionLayers.define: "${name}" is already defined. Read it with get("${name}").`);
    }
    if (this.names.length === 16) {
      throw new RangeError(
        `CollisionLayers.define: no bit is left for "${name}". There are 16 layers; share one.`,
      );
    }
    return 1 << (this.names.push(name) - 1);
  }

  /** The bit of a layer defined earlier. */
  get(name: string): number {
    const index = this.names.indexOf(name);
    if (index >= 0) return 1 << index;
    throw new Error(`CollisionLayers.get: no layer is named ${describeValue(name)}. Define it first.`);
  }

  /** The bits of several layers together. */
  combine(...names: string[]): number {
    return names.reduce((bits, name) => bits | this.get(name), 0);
  }
}

engineClasses({ CollisionLayers });
