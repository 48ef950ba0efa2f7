import type { Report } from "./packets.js";

// Clock readings travel modulo this, in two bytes.
const STAMP_RANGE_MS = 16_000;
const SMOOTHING = 0.1;
// With the burst and one packet over, this stays within 4 kB in any second.
const BYTES_PER_MS = 3.6;
const BURST_BYTES = 200;
// Input too rich for the allowance is sent this often regardless: any rarer and the match would stall.
const LONGEST_GAP_MS = 49;

/** What is measured of one peer: its round trip, how far ahead of it we run, and what may be sent to it. */
export class PeerLink {
  /** 0 until it has been measured. */
  pingMs = 0;
  /** By how many frames the local game leads that peer's. */
  lead = 0;
  /** The local frame less the peer's, as last heard. Half of it is the packet's journey. */
  advantage = 0;
  sentMs = -Infinity;
  private credit = BURST_BYTES;
  private theirStamp = 0;
  private theirStampMs = -Infinity;

  /** The timing fields of a report that leaves now. */
  timing(nowMs: number): Pick<Report, "stamp" | "echo" | "advantage"> {
    const heldMs = nowMs - this.theirStampMs;
    return {
      stamp: Math.round(nowMs) % STAMP_RANGE_MS,
      echo: heldMs < 1000 ? 1 + (Math.round(this.theirStamp + heldMs) % STAMP_RANGE_MS) : 0,
      advantage: this.advantage,
    };
  }

  hear({ stamp, echo }: Report, nowMs: number): void {
    this.theirStamp = stamp;
    this.theirStampMs = nowMs;
    const tripMs = (Math.round(nowMs) + STAMP_RANGE_MS + 1 - echo) % STAMP_RANGE_MS;
    if (echo === 0 || tripMs < 0 || tripMs > STAMP_RANGE_MS / 2) return;
    this.pingMs += (tripMs - this.pingMs) * (this.pingMs === 0 ? 1 : SMOOTHING);
  }

  /** Both advantages hold one journey, so half their difference is the lead alone. */
  compareFrames(report: Report, localFrame: number): void {
    this.advantage = Math.max(-1000, Math.min(1000, localFrame - report.frame));
    this.lead += ((this.advantage - report.advantage) / 2 - this.lead) * SMOOTHING;
  }

  maySend(nowMs: number): boolean {
    return this.creditAt(nowMs) > 0 || nowMs - this.sentMs >= LONGEST_GAP_MS;
  }

  noteSent(bytes: number, nowMs: number): void {
    this.credit = Math.max(-2 * BURST_BYTES, this.creditAt(nowMs) - bytes);
    this.sentMs = nowMs;
  }

  private creditAt(nowMs: number): number {
    return Math.min(BURST_BYTES, this.credit + (nowMs - this.sentMs) * BYTES_PER_MS);
  }
}
