import type { Message } from "../protocol/mailroom.js";
import type { Report, Run } from "../protocol/packets.js";
import { RETURN_LEAD_FRAMES } from "../timeline/match-inputs.js";
import type { Timeline } from "../timeline/timeline.js";
import { reportFor, type MatchRole, type Peer } from "./role.js";

const ASK_EVERY_MS = 49;
// Feeds come three frames apart and may be lost, so a spectator stays this far behind them.
const BUFFER_FRAMES = 8;
const FAR_BEHIND_FRAMES = 30;
const MAX_HURRY_FRAMES = 60;

/** The ways in which watching ends. */
export interface Watched {
  /** The local seat has been given back. */
  seated(): void;
  /** The donor has gone. */
  lost(): void;
}

/** Follows a match on confirmed inputs from one player, and never predicts: a spectator, or a player on the way back. */
export class Watcher implements MatchRole {
  readonly maxRollback = 0;
  private feed: Report | undefined;
  private heardMs: number;
  private sentMs = -Infinity;
  /** The stay that had ended when the seat was asked for. A later one is this peer's. */
  private endedStay: number | undefined;
  private isSeated = false;

  constructor(
    private readonly peer: Peer,
    readonly timeline: Timeline,
    private readonly donor: number,
    private readonly outcome: Watched,
  ) {
    this.heardMs = peer.mail.nowMs;
  }

  get speed(): number {
    return 1 + Math.max(-0.25, Math.min(0.25, (this.backlog - BUFFER_FRAMES) * 0.02));
  }

  get hurry(): number {
    const { localPlayer, players } = this.peer.settings;
    if (localPlayer < players) return Math.min(MAX_HURRY_FRAMES, this.backlog - 1);
    return this.backlog > FAR_BEHIND_FRAMES ? Math.min(MAX_HURRY_FRAMES, this.backlog - BUFFER_FRAMES) : 0;
  }

  /** Whether what is on screen is about the present. */
  get caughtUp(): boolean {
    return this.feed !== undefined && this.feed.known - this.timeline.frame <= FAR_BEHIND_FRAMES;
  }

  private get backlog(): number {
    return this.timeline.inputs.known - this.timeline.frame;
  }

  sources(): number[] {
    return [this.donor];
  }

  prepare(): void {}

  receive(from: number, message: Message): void {
    if (from !== this.donor || this.isSeated) return;
    if (message.kind === "input") this.take([message.run], Infinity);
    if (message.kind !== "report" || message.role !== "feed") return;
    const { inputs, checksums } = this.timeline;
    this.heardMs = this.peer.mail.nowMs;
    this.feed = message;
    this.take(message.runs, message.known);
    checksums.take(from, message);

    const seat = message.seats[this.peer.settings.localPlayer];
    if (seat?.state === "away" && this.caughtUp) this.endedStay = Math.max(this.endedStay ?? 0, seat.since);
    // The seats are as they stood at the donor's `known`, so they fit only streams that end exactly there.
    this.isSeated =
      seat?.state === "present" &&
      seat.since > (this.endedStay ?? Infinity) &&
      inputs.seats.every(({ stream }) => stream.count === message.known) &&
      message.seats.every(({ since }) => since <= message.known + RETURN_LEAD_FRAMES);
    if (this.isSeated) inputs.adopt(message.seats);
  }

  update(): void {
    const { mail, settings } = this.peer;
    if (this.isSeated) this.outcome.seated();
    else if (mail.nowMs - this.heardMs > settings.timeoutMs) this.outcome.lost();
  }

  send(): void {
    const { mail } = this.peer;
    if (mail.nowMs - this.sentMs < ASK_EVERY_MS) return;
    this.sentMs = mail.nowMs;
    const role = this.endedStay !== undefined && this.caughtUp ? "sit" : "watch";
    mail.send(this.donor, reportFor(this.peer, this.donor, this.timeline, role, [], undefined));
  }

  private take(runs: readonly Run[], limit: number): void {
    const { inputs } = this.timeline;
    for (const run of runs) inputs.seats[run.seat]?.stream.take(run, limit);
    inputs.known = Math.min(...inputs.seats.map(({ stream }) => stream.count));
  }
}
