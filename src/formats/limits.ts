import { fail, type Place } from "./format-error.js";

/** The sizes beyond which a file is refused, before memory is spent on it. */
export const limits = {
  /** Bytes in one file. */
  fileBytes: 134_217_728,
  /** Cells in a Tiled map or an LDtk level, over all its layers. */
  cells: 33_554_432,
  /** Files that one map, project or atlas refers to, images aside. */
  referencedFiles: 4096,
  /** Depth of nested groups, class properties and templates. */
  nesting: 32,
} as const;

/** Counts the cells of one map or level against {@link limits}. */
export class CellBudget {
  private spent = 0;

  /** Call before allocating the grid. */
  spend(width: number, height: number, place: Place): void {
    this.spent += width * height;
    if (this.spent <= limits.cells && Math.max(width, height) <= limits.cells) return;
    fail(
      "too-large",
      place,
      `${width} by ${height} cells is too large: the limit is ${limits.cells} cells over all layers. Split the map into smaller ones.`,
    );
  }
}

/** Refuses what is nested deeper than {@link limits} allows. */
export function checkNesting(depth: number, what: string, place: Place): void {
  if (depth > limits.nesting) {
    fail("too-large", place, `${what} are nested deeper than the limit of ${limits.nesting}. Flatten them.`);
  }
}
