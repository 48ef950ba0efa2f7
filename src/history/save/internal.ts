// What hot reload needs in order to carry a game over to edited code.
export { pack, unpack } from "./format/bytes.js";
export { checkSave } from "./format/check-save.js";
export { fromBase64, toBase64 } from "./format/primitives.js";
export { variableNamed } from "./names/content-names.js";
export { isFactory } from "./names/type-table.js";
