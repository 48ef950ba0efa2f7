import { cos, sin } from "../math/portable-math.js";
import type { Vec2 } from "../math/vec2.js";

/** The local values that a world transform is made from. */
export interface LocalValues {
  readonly _x: number;
  readonly _y: number;
  readonly _rotation: number;
  readonly _scaleX: number;
  readonly _scaleY: number;
  /** The cache of the parent entity's transform, or `null` for a root. */
  _parentCache(): TransformCache | null;
}

// Reused by `refresh`, so that reading a world value allocates nothing.
const chain: (TransformCache | null)[] = [];

/**
 * A transform's derived values, made on first use. Caches form their own linked tree, so that marking a subtree
 * dirty touches no entity, needs no stack and stops at what is dirty already.
 */
export class TransformCache {
  x = 0;
  y = 0;
  rotation = 0;
  scaleX = 1;
  scaleY = 1;
  cos = 1;
  sin = 0;
  /** A dirty cache has only dirty descendants. */
  dirty = true;
  localScale: Vec2 | undefined = undefined;
  worldPosition: Vec2 | undefined = undefined;
  worldScale: Vec2 | undefined = undefined;
  warned = false;
  /** `undefined` until it has been looked up. */
  private parent: TransformCache | null | undefined = undefined;
  private firstChild: TransformCache | null = null;
  private next: TransformCache | null = null;
  private previous: TransformCache | null = null;
  private angleOfCosSin = 0;

  constructor(private readonly local: LocalValues) {}

  /** Marks this and its descendants dirty. */
  invalidate(): void {
    if (this.dirty) return;
    this.dirty = true;
    for (let at = this.firstChild; at !== null;) {
      const descends = !at.dirty && at.firstChild !== null;
      at.dirty = true;
      if (descends) at = at.firstChild;
      else {
        while (at.next === null) {
          at = at.parent!;
          if (at === this) return;
        }
        at = at.next;
      }
    }
  }

  /** Forgets its parent and its children, which are looked up again on the next read. */
  unlink(): void {
    this.invalidate();
    while (this.firstChild !== null) this.firstChild.leaveParent();
    this.leaveParent();
  }

  /** Brings the world values up to date, from the highest dirty ancestor down. */
  refresh(): void {
    let parent = this.resolveParent();
    let count = 0;
    for (; parent !== null && parent.dirty; parent = parent.resolveParent()) chain[count++] = parent;
    while (count > 0) {
      chain[--count]!.compute();
      chain[count] = null;
    }
    this.compute();
  }

  /** Brings `cos` and `sin` in line with the world rotation. They are slow, and most frames need no new ones. */
  orient(): this {
    if (this.angleOfCosSin !== this.rotation) {
      this.angleOfCosSin = this.rotation;
      // Adding 0 turns -0 into 0, so that the result does not depend on what was cached before.
      this.cos = cos(this.rotation + 0);
      this.sin = sin(this.rotation + 0);
    }
    return this;
  }

  private resolveParent(): TransformCache | null {
    if (this.parent !== undefined) return this.parent;
    const parent = (this.parent = this.local._parentCache());
    if (parent !== null) {
      this.next = parent.firstChild;
      if (this.next !== null) this.next.previous = this;
      parent.firstChild = this;
    }
    return parent;
  }

  private leaveParent(): void {
    if (this.previous !== null) this.previous.next = this.next;
    else if (this.parent) this.parent.firstChild = this.next;
    if (this.next !== null) this.next.previous = this.previous;
    this.next = this.previous = null;
    this.parent = undefined;
  }

  private compute(): void {
    const { local, parent } = this;
    if (parent) {
      parent.orient();
      const x = local._x * parent.scaleX;
      const y = local._y * parent.scaleY;
      this.x = parent.x + (x * parent.cos - y * parent.sin);
      this.y = parent.y + (x * parent.sin + y * parent.cos);
      this.rotation = parent.rotation + local._rotation;
      this.scaleX = parent.scaleX * local._scaleX;
      this.scaleY = parent.scaleY * local._scaleY;
    } else {
      this.x = local._x;
      this.y = local._y;
      this.rotation = local._rotation;
      this.scaleX = local._scaleX;
      this.scaleY = local._scaleY;
    }
    this.worldPosition = this.worldScale = undefined;
    this.dirty = false;
  }
}
