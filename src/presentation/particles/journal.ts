/**
 * A value that the simulation sets on a transient object, by frame. No checkpoint holds it, so it keeps its own
 * past: after a restore it reads as it did on that frame.
 */
export class Journal<T> {
  private readonly entries: { readonly frame: number; value: T }[];

  constructor(first: T) {
    this.entries = [{ frame: -Infinity, value: first }];
  }

  at(frame: number): T {
    let index = this.entries.length - 1;
    while (this.entries[index]!.frame > frame) index--;
    return this.entries[index]!.value;
  }

  /** A change made by a simulated frame. What is older than `oldestFrame` is forgotten. */
  write(frame: number, oldestFrame: number, change: (value: T) => T): void {
    const { entries } = this;
    const value = change(this.at(frame));
    this.dropFrom(frame);
    entries.push({ frame, value });
    while (entries.length > 2 && entries[2]!.frame < oldestFrame)
      entries[0]!.value = entries.splice(1, 1)[0]!.value;
  }

  /** A change from outside the simulation, which no restore takes back. */
  writeEverywhere(change: (value: T) => T): void {
    for (const entry of this.entries) entry.value = change(entry.value);
  }

  /** Forgets a future that is about to be simulated again. */
  dropFrom(frame: number): void {
    while (this.entries.at(-1)!.frame >= frame) this.entries.pop();
  }
}
