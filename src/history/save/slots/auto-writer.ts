/** Keeps one key up to date: at most one write is under way, and changes made meanwhile share the next. */
export class AutoWriter {
  /** The failure of the latest write. */
  failure: { error: unknown } | undefined = undefined;
  running: Promise<void> | undefined = undefined;
  private due = false;

  constructor(
    private readonly write: () => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  request(): void {
    this.due = true;
    this.running ??= Promise.resolve().then(() => this.drain());
  }

  private async drain(): Promise<void> {
    try {
      while (this.due) {
        this.due = false;
        try {
          await this.write();
          this.failure = undefined;
        } catch (error) {
          this.failure = { error };
          this.onError(error);
        }
      }
    } finally {
      this.running = undefined;
    }
  }
}
