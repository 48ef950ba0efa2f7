import type { Container } from "pixi.js";

/**
 * Destroys a container and all in it. Pixi's `{ children: true }` would leave behind the geometry that each
 * `Graphics` owns, which only a bare `destroy()` frees.
 */
export function destroyTree(container: Container): void {
  if (container.destroyed) return;
  container.mask = null;
  if (container.children.length > 0) for (const child of container.removeChildren()) destroyTree(child);
  container.destroy();
}
