/** Runs tasks one at a time for each key, in the order that they were given. */
export class KeyQueue {
  private readonly tails = new Map<string, Promise<unknown>>();

  run<T>(key: string, task: () => Promise<T>): Promise<T> {
    const result = (this.tails.get(key) ?? Promise.resolve()).then(task);
    const forget = (): void => void (this.tails.get(key) === tail && this.tails.delete(key));
    const tail = result.then(forget, forget);
    this.tails.set(key, tail);
    return result;
  }

  /** Settles once every task given so far has. */
  async idle(): Promise<void> {
    await Promise.all(this.tails.values());
  }
}
