import type { Container } from "pixi.js";
import type { Pixi } from "./pixi.js";

/** Whether {@link slideSprite} may be used. It relies on Pixi's insides, so only on a release that it was tested on. */
export function canSlide(pixi: Pixi): boolean {
  return pixi.VERSION.startsWith("8.23.");
}

/**
 * Moves a sprite whose rotation and scale are as they were, and rewrites its vertices while it is in the cache.
 * Left to itself, Pixi would queue the sprite and visit it again to rebuild two whole matrices, which with
 * thousands of sprites costs more than the rest of the mirror. Anything unusual takes Pixi's own way.
 */
export function slideSprite(sprite: Container, x: number, y: number): void {
  const position = sprite._position;
  if (position._x === x && position._y === y) return;
  const parent = sprite.parent!;
  const group = sprite.parentRenderGroup;
  const isRoot = parent.renderGroup !== null;
  if (
    !group ||
    group.structureDidChange ||
    sprite.didChange ||
    sprite.didViewUpdate ||
    (parent.didChange && !isRoot)
  ) {
    return void position.set(x, y);
  }
  position._x = x;
  position._y = y;
  // Has the local matrix rebuilt if anybody asks for it.
  sprite._didContainerChangeTick++;
  const matrix = sprite.relativeGroupTransform;
  const outer = parent.relativeGroupTransform;
  matrix.tx = isRoot ? x : x * outer.a + y * outer.c + outer.tx;
  matrix.ty = isRoot ? y : x * outer.b + y * outer.d + outer.ty;
  group.updateRenderable(sprite as Parameters<typeof group.updateRenderable>[0]);
}
