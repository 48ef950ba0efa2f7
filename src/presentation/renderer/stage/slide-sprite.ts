import type { BatchableSprite, Container, Matrix, ObservablePoint, Sprite } from "pixi.js";
import type { Pixi } from "./pixi.js";

/** Whether a {@link SpriteSlide} may be used. It relies on Pixi's insides, so only on a release that it was tested on. */
export function canSlide(pixi: Pixi): boolean {
  return pixi.VERSION.startsWith("8.23.");
}

// Pixi's default batcher keeps six numbers for each vertex, beginning with x and y.
const STRIDE = 6;
const FULLY_DISPLAYED = 7;

/**
 * Moves a sprite whose rotation and scale are as they were, by rewriting its four corners where they wait to be
 * drawn. Left to itself, Pixi would queue the sprite, visit it again to rebuild two whole matrices, and pack its
 * colour and texture anew: with thousands of sprites that costs more than the rest of the frame.
 */
export class SpriteSlide {
  private readonly position: ObservablePoint;
  private readonly matrix: Matrix;
  private quad: BatchableSprite | undefined = undefined;

  constructor(private readonly sprite: Container) {
    this.position = sprite._position;
    this.matrix = sprite.relativeGroupTransform;
  }

  /** The place comes as an object, since two bare numbers would be boxed on the way. */
  to(place: { readonly _x: number; readonly _y: number }): void {
    const { sprite, position, matrix } = this;
    const { _x: x, _y: y } = place;
    if (position._x === x && position._y === y) return;
    const group = sprite.parentRenderGroup;
    // Otherwise its corners are not in the buffer, or will not stay where they are.
    const isBatched = group && !group.structureDidChange && sprite.globalDisplayStatus === FULLY_DISPLAYED;
    // A quad that has been destroyed has no batcher.
    const quad = isBatched && (this.quad?._batcher ? this.quad : this.findQuad());
    if (!quad) return void position.set(x, y);

    // Whatever else has changed, Pixi will work the sprite out again from these.
    position._x = x;
    position._y = y;
    sprite._didContainerChangeTick++;

    const parent = sprite.parent!;
    const outer = parent.relativeGroupTransform;
    const isRoot = parent.renderGroup !== null;
    const tx = (matrix.tx = isRoot ? x : x * outer.a + y * outer.c + outer.tx);
    const ty = (matrix.ty = isRoot ? y : x * outer.b + y * outer.d + outer.ty);
    const { a, b, c, d } = matrix;
    const { minX, minY, maxX, maxY } = quad.bounds;
    const floats = quad._batcher.attributeBuffer.float32View;
    const at = quad._attributeStart;
    floats[at] = a * minX + c * minY + tx;
    floats[at + 1] = d * minY + b * minX + ty;
    floats[at + STRIDE] = a * maxX + c * minY + tx;
    floats[at + STRIDE + 1] = d * minY + b * maxX + ty;
    floats[at + 2 * STRIDE] = a * maxX + c * maxY + tx;
    floats[at + 2 * STRIDE + 1] = d * maxY + b * maxX + ty;
    floats[at + 3 * STRIDE] = a * minX + c * maxY + tx;
    floats[at + 3 * STRIDE + 1] = d * maxY + b * minX + ty;
    quad._batcher.dirty = true;
  }

  /** There is one once the sprite has been drawn. */
  private findQuad(): BatchableSprite | undefined {
    const quads = Object.values((this.sprite as Sprite)._gpuData);
    return (this.quad = quads.find((quad) => quad?._batcher?.name === "default"));
  }
}
