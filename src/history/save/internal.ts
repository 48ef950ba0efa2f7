// What hot reload needs in order to carry a game over to edited code.
export { pack, unpack } from "./format/bytes.js";
export { messageOf } from "./format/errors.js";
export { fromBase64, referenceIn, toBase64, writePrimitive } from "./format/primitives.js";
export type { SavedObject, SavedValue } from "./format/save-data.js";
export { fieldOf, isOwner, isPlain, itemsOf, keysOf } from "./game/contents.js";
export { listNote, notesOf } from "./game/hook-paths.js";
export type { ObjectTable } from "./game/object-table.js";
export { lineageOf } from "./game/type-table.js";
