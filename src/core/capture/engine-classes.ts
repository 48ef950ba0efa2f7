/** Any class, whatever its constructor takes. */
export type AnyClass = abstract new (...args: never[]) => object;

/** A class and its bases. */
export function lineageOf(type: unknown): AnyClass[] {
  const all: AnyClass[] = [];
  for (let at = type; typeof at === "function" && at !== Function.prototype; at = Object.getPrototypeOf(at))
    all.push(at as AnyClass);
  return all;
}

const byName = new Map<string, AnyClass>();
const names = new Map<unknown, string>();

/**
 * Gives engine classes the names that save files know them by. Call it at the foot of the file that
 * declares them. A name is part of the save format, so it never changes once released.
 */
export function engineClasses(classes: Readonly<Record<string, AnyClass>>): void {
  for (const [name, type] of Object.entries(classes)) {
    byName.set(name, type);
    names.set(type, name);
  }
}

/** The engine class with this save name, if its feature has been imported. */
export function engineClassNamed(name: string): AnyClass | undefined {
  return byName.get(name);
}

/** The save name of an engine class; `undefined` for a game's class, subclasses included. */
export function engineClassName(type: unknown): string | undefined {
  return names.get(type);
}
