// What the level editor shares with the reader, so that the two accept and refuse the same files.
export { Fields } from "../fields.js";
export { CellBudget } from "../limits.js";
export { readCells } from "./cells.js";
export { isGid } from "./gid.js";
