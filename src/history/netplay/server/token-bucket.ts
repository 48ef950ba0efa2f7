/** Allows `perSecond` on average, and up to `capacity` at once after a quiet spell. */
export class TokenBucket {
  private tokens: number;

  constructor(
    private readonly perSecond: number,
    private readonly capacity: number,
    private updatedMs: number,
  ) {
    this.tokens = capacity;
  }

  /** Spends `amount` if there is that much. */
  take(amount: number, nowMs: number): boolean {
    this.tokens = Math.min(this.capacity, this.tokens + ((nowMs - this.updatedMs) * this.perSecond) / 1000);
    this.updatedMs = nowMs;
    if (this.tokens < amount) return false;
    this.tokens -= amount;
    return true;
  }
}
