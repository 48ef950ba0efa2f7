import type { Kernel } from "../../core/internal.js";
import { Hasher } from "./hasher.js";

/**
 * A hash of the source text of the classes in play. It tells most edited builds apart, and a minified one from
 * its source, so it is only a hint: a game that knows its own version should pass that.
 */
export function buildStamp(kernel: Kernel): string {
  const classes = new Set<unknown>();
  for (const scene of kernel.stage.simulated()) {
    classes.add(scene.constructor);
    for (const entity of scene._entities.items) {
      for (const each of entity ? [entity, ...entity._components] : []) classes.add(each.constructor);
    }
  }
  const hasher = new Hasher();
  for (const type of classes) hasher.string(Function.prototype.toString.call(type));
  return hasher.digest();
}
