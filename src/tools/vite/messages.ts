// What the dev server and the page tell each other.

/** The event under which an {@link Edit} is sent. */
export const EDIT_EVENT = "reprise:edit";

/** A method, a function or a constant that a running module can take a new version of. */
export interface Part {
  /** The top-level name that it has or belongs to. */
  readonly binding: string;
  /** For a method: whether the class or its prototype holds it. */
  readonly holder?: "class" | "prototype";
  /** An expression; for a method, a member of an object literal. */
  readonly code: string;
}

/** A module's code. Two versions with one `frame` differ only in their parts. */
export interface Outline {
  /** A hash of all but the parts. */
  readonly frame: string;
  readonly parts: readonly Part[];
}

/** A file has been saved. */
export interface Edit {
  /** From the project's root. */
  readonly file: string;
  /** Absent for a map, an image or another asset. */
  readonly outline?: Outline;
  /** An asset that was not there before, and so matters only to a page that failed for want of it. */
  readonly isNew?: boolean;
}
