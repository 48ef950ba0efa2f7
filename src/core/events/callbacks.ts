/** Engine-side callbacks at one point of a frame. They are code, not simulation state. */
export class Callbacks<Args extends unknown[] = []> {
  /** Lets a hot path skip `run`. */
  isHeard = false;
  /** Replaced on each change, so a walk in progress is safe. */
  private list: readonly ((...args: Args) => void)[] = [];

  /** Returns the function that removes it again. */
  add(callback: (...args: Args) => void): () => void {
    this.list = [...this.list, callback];
    this.isHeard = true;
    return () => {
      this.list = this.list.filter((each) => each !== callback);
      this.isHeard = this.list.length > 0;
    };
  }

  run(...args: Args): void {
    const list = this.list;
    for (let i = 0; i < list.length; i++) list[i]!(...args);
  }
}
