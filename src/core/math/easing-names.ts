import * as easings from "./easing.js";
import type { EasingFunction } from "./easing.js";

/** Every built-in easing under its exported name, which is also its name in a save file. */
export const builtInEasings: Readonly<Record<string, EasingFunction>> = /* @__PURE__ */ Object.assign(
  // No prototype, so that a name read from a file, such as "constructor", finds nothing.
  /* @__PURE__ */ Object.create(null),
  easings,
);
