/** More round trips than this in one frame mean that nobody was sampling. */
const MAX_BOUNCES = 8;

/** What happened to a set of named buttons since the previous sample. */
export interface ButtonSample {
  readonly held: string[];
  readonly bounced: string[];
  readonly cancelled: string[];
}

/** Counts the holders of named buttons, and each button's changes between two samples. */
export class ButtonTrack {
  private readonly holders = new Map<string, number>();
  private readonly changes = new Map<string, number>();
  private readonly cancelled = new Set<string>();
  private readonly pulses = new Set<string>();

  press(name: string): void {
    const holders = this.holders.get(name) ?? 0;
    this.holders.set(name, holders + 1);
    if (holders === 0) this.countChange(name);
  }

  release(name: string, byPlayer: boolean): void {
    const holders = this.holders.get(name);
    if (holders === undefined) return;
    if (holders > 1) return void this.holders.set(name, holders - 1);
    this.holders.delete(name);
    this.countChange(name);
    if (byPlayer) this.cancelled.delete(name);
    else this.cancelled.add(name);
  }

  /** Holds a button for the next sample alone. */
  pulse(name: string): void {
    if (this.pulses.has(name)) return;
    this.pulses.add(name);
    this.press(name);
  }

  /** Keeps the levels, and forgets what else has happened since the previous sample. */
  forget(): void {
    this.endPulses();
    this.changes.clear();
    this.cancelled.clear();
  }

  take(): ButtonSample {
    const bounced: string[] = [];
    for (const [name, changes] of this.changes) {
      for (let left = Math.min(changes >> 1, MAX_BOUNCES); left > 0; left--) bounced.push(name);
    }
    const sample = { held: this.held(), bounced, cancelled: [...this.cancelled] };
    this.changes.clear();
    this.cancelled.clear();
    this.endPulses();
    return sample;
  }

  /** Whether the next sample would only repeat the previous one's levels. */
  get isQuiet(): boolean {
    return this.changes.size === 0 && this.pulses.size === 0;
  }

  /** Sorted, but for the order among new presses: that of older ones may come from a future that was undone. */
  private held(): string[] {
    const names = [...this.holders.keys()];
    const fresh = names.filter((name) => this.changes.has(name));
    return names.sort().map((name) => (this.changes.has(name) ? fresh.shift()! : name));
  }

  private endPulses(): void {
    for (const name of this.pulses) this.release(name, true);
    this.pulses.clear();
  }

  private countChange(name: string): void {
    this.changes.set(name, (this.changes.get(name) ?? 0) + 1);
  }
}
