/** Handlers called in the order they were added. One that is added or removed during a call takes effect after it. */
export class Listeners<Args extends unknown[]> {
  private entries: readonly { handler: (...args: Args) => void }[] = [];

  add(handler: (...args: Args) => void): () => void {
    const entry = { handler };
    this.entries = [...this.entries, entry];
    return () => {
      this.entries = this.entries.filter((other) => other !== entry);
    };
  }

  emit(...args: Args): void {
    for (const { handler } of this.entries) handler(...args);
  }
}
