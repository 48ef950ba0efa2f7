import { kernelOf } from "../../../core/internal.js";
import { encodeSave, saveGame, type Types } from "../../save/index.js";
import type { Report } from "../protocol/packets.js";
import { MAX_PARCEL_BYTES } from "../protocol/parcel-post.js";
import type { Timeline } from "../timeline/timeline.js";
import { reportFor, runsFor, type Peer } from "./role.js";

const FEED_EVERY_MS = 49;
const FEED_FOR_MS = 1000;
// A save costs a rollback and more, so no peer can have one made often.
const SAVE_EVERY_MS = 2000;

/** A player's service to those who are not playing: a save to start from, and the confirmed inputs after it. */
export class Donor {
  private readonly watchers = new Map<number, { report: Report; heardMs: number; fedMs: number }>();
  private readonly wishes = new Map<number, number>();
  private readonly saved = new Map<number, { nonce: number; atMs: number }>();

  constructor(
    private readonly peer: Peer,
    private readonly timeline: Timeline,
  ) {}

  takeReport(from: number, report: Report): void {
    const fedMs = this.watchers.get(from)?.fedMs ?? -Infinity;
    this.watchers.set(from, { report, heardMs: this.peer.mail.nowMs, fedMs });
  }

  takeWish(from: number, nonce: number): void {
    const { mail } = this.peer;
    const last = this.saved.get(from);
    if (last?.nonce === nonce && mail.parcels.isSending(from, "save")) last.atMs = mail.nowMs;
    if (!last || mail.nowMs - last.atMs >= SAVE_EVERY_MS) this.wishes.set(from, nonce);
  }

  send(): void {
    const { mail, settings } = this.peer;
    if (settings.types && this.wishes.size > 0 && this.timeline.confirmed > 0) this.sendSaves(settings.types);
    const { inputs } = this.timeline;
    for (const [to, watcher] of this.watchers) {
      const { report, heardMs, fedMs } = watcher;
      // One that is behind all that is kept hears nothing, and so comes to ask for a new save.
      const isTooLate = inputs.seats.some(({ stream }, seat) => report.seats[seat]!.count < stream.oldest);
      if (isTooLate || mail.nowMs - heardMs > FEED_FOR_MS) this.watchers.delete(to);
      if (isTooLate || mail.nowMs - fedMs < FEED_EVERY_MS) continue;
      watcher.fedMs = mail.nowMs;
      const spans = report.seats.map(({ count }, seat) => ({ seat, first: count, end: inputs.known }));
      const runs = runsFor(this.peer, to, inputs, spans);
      mail.send(to, reportFor(this.peer, to, this.timeline, "feed", runs, report));
    }
  }

  private sendSaves(types: Types): void {
    const { engine, mail } = this.peer;
    const { inputs, confirmed: frame } = this.timeline;
    let file: Uint8Array = new Uint8Array(0);
    let problem = "";
    const wasRead = this.timeline.atConfirmed(() => {
      try {
        const bytes = encodeSave(saveGame(engine, { types }));
        if (bytes.length < MAX_PARCEL_BYTES / 2) file = bytes;
        else problem = `the save has ${bytes.length} bytes, and at most ${MAX_PARCEL_BYTES / 2} can be sent.`;
      } catch (error) {
        problem = String(error);
      }
    });
    if (!wasRead) return;
    if (problem) kernelOf(engine).logger.error("netplay", `A peer cannot join the match: ${problem}`);
    const last = inputs.seats.map(({ stream }, seat) => stream.lastBefore(seat, frame));
    for (const [to, nonce] of this.wishes) {
      this.saved.set(to, { nonce, atMs: mail.nowMs });
      mail.parcels.send(to, "save", { kind: "save", nonce, frame, last, problem, file });
    }
    this.wishes.clear();
  }
}
