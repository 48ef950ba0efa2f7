/**
 * What compiled code calls. A game never imports it by hand, so its published types are empty.
 * @module reprise/runtime
 */
/** @internal */
export { blank, blankInstance, declarePrivates } from "../code/blank.js";
/** @internal */
export { stamp } from "../code/closures.js";
/** @internal */
export { position } from "../code/modules.js";
/** @internal */
export * from "../math/portable-math.js";
/** @internal */
export * from "./aliases.js";
/** @internal */
export { asyncGenerator, iterateAsync } from "./async-script.js";
/** @internal */
export { checked, iterate, iterateBy, iterateKeys, ownMethod } from "./cursors.js";
/** @internal */
export * from "./constructors.js";
/** @internal */
export * from "./functions.js";
/** @internal */
export * from "./global-variables.js";
/** @internal */
export * from "./modules.js";
/** @internal */
export * from "./operators.js";
/** @internal */
export * from "./reflection.js";
/** @internal */
export { generator, isReturning, resumed } from "./script.js";
/** @internal */
export * from "./sorting.js";
/** @internal */
export * from "./variables.js";
/** @internal */
export { touch, touchThen } from "../code/module-watch.js";
/** @internal */
export { promiseClass, runAsync } from "../tasks/index.js";
/** @internal */
export * from "../tasks/host-globals.js";
