import { deflateSync, inflateSync } from "fflate";
import type { StateDifference } from "../../rewind/index.js";
import { diffFields, type StateTrace } from "../../rewind/internal.js";
import type { Mailroom } from "../protocol/mailroom.js";
import type { Parcel } from "../protocol/packets.js";

type Fields = Extract<Parcel, { kind: "fields" }>;

const MAX_TEXT_BYTES = 64 * 1024 * 1024;
const PATIENCE_MS = 5000;

interface Question {
  readonly frame: number;
  readonly trace: StateTrace | undefined;
  readonly askedMs: number;
  readonly answer: (differences: StateDifference[]) => void;
}

function readFields({ size, deflated }: Fields): Map<string, string> | undefined {
  try {
    if (size > MAX_TEXT_BYTES) return undefined;
    const text = new TextDecoder().decode(inflateSync(deflated, { out: new Uint8Array(size) }));
    const pairs = JSON.parse(text) as unknown[][];
    return new Map(pairs.map(([path, value]) => [String(path), String(value)]));
  } catch {
    return undefined;
  }
}

/** Finds out where two peers' states of one frame differ, by trading their fields. */
export class StateComparer {
  private readonly questions = new Map<number, Question>();
  private readonly received = new Map<number, Fields>();
  private readonly told = new Map<number, { frame: number; atMs: number }>();

  constructor(private readonly mail: Mailroom) {}

  /** Calls `answer` once: with no differences if the peer's fields do not come. */
  ask(peer: number, frame: number, trace: StateTrace | undefined, answer: Question["answer"]): void {
    this.tell(peer, frame, trace);
    this.questions.set(peer, { frame, trace, askedMs: this.mail.nowMs, answer });
  }

  /** A peer's fields are also its request for ours. */
  take(peer: number, fields: Fields, own: StateTrace | undefined): void {
    this.received.set(peer, fields);
    this.tell(peer, fields.frame, own);
  }

  update(): void {
    for (const [peer, { frame, trace, askedMs, answer }] of this.questions) {
      const fields = this.received.get(peer);
      const hasCome = fields?.frame === frame;
      if (!hasCome && trace && this.mail.nowMs - askedMs < PATIENCE_MS) continue;
      this.questions.delete(peer);
      this.received.delete(peer);
      const theirs = hasCome ? readFields(fields) : undefined;
      answer(trace && theirs ? diffFields(trace.fields(), theirs) : []);
    }
  }

  private tell(peer: number, frame: number, trace: StateTrace | undefined): void {
    const last = this.told.get(peer);
    // Listing a state is slow, so no peer can have it done often.
    if (!trace || (last && this.mail.nowMs - last.atMs < (last.frame === frame ? 2 * PATIENCE_MS : 1000)))
      return;
    this.told.set(peer, { frame, atMs: this.mail.nowMs });
    const text = new TextEncoder().encode(JSON.stringify([...trace.fields()]));
    this.mail.parcels.send(peer, "fields", {
      kind: "fields",
      frame,
      size: text.length,
      deflated: deflateSync(text),
    });
  }
}
