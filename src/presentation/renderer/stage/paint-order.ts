import type { Container } from "pixi.js";

/** A container with its place in the scene's order of spawning. */
export type Ordered = Container & { paintOrder?: number };

// What a game or a plugin adds by hand has no place, and goes above the visuals of its z-index.
const LAST = 2 ** 30 - 1;

function compare(a: Ordered, b: Ordered): number {
  return a.zIndex - b.zIndex || (a.paintOrder ?? LAST) - (b.paintOrder ?? LAST);
}

/**
 * Has a container break ties by `paintOrder`. Pixi breaks them by the order that it last had, so the picture
 * would depend on history, and a restore would not bring it back.
 */
export function sortByPaintOrder<C extends Container>(container: C): C {
  container.sortableChildren = true;
  container.sortChildren = () => {
    if (container.sortDirty) container.children.sort(compare);
    container.sortDirty = false;
  };
  return container;
}

/** Call after changing `paintOrder`s. It has Pixi rebuild its batches only if the order is now wrong. */
export function checkPaintOrder({ children }: Container): void {
  for (let i = 1; i < children.length; i++) {
    if (compare(children[i - 1]!, children[i]!) > 0) return children[i]!.depthOfChildModified();
  }
}
