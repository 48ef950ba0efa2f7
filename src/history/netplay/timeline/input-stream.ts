import {
  decodeRecord,
  emptyRecord,
  encodeRecord,
  predictRecord,
  recordsEqual,
  type InputRecord,
} from "../../../gameplay/input/internal.js";
import { MAX_RUN_FRAMES, type Run } from "../protocol/packets.js";

/** One seat in one frame. */
export interface Entry {
  readonly record: InputRecord;
  /** Nobody holds the seat. */
  readonly absent: boolean;
  /** One bit for each seat that this player gives back to its owner. */
  readonly admits: number;
}

const NO_BYTES = /* @__PURE__ */ new Uint8Array(0);
const IDLE: Entry = { record: emptyRecord, absent: false, admits: 0 };
const ITEM_OVERHEAD_BYTES = 3;

/** The entry that follows if nothing changes: the same object, where it can be. */
function successorOf(entry: Entry): Entry {
  const record = predictRecord(entry.record);
  return record === entry.record && entry.admits === 0 ? entry : { record, absent: entry.absent, admits: 0 };
}

/** One seat's input, frame after frame with no gap. Entry `n` takes the game from frame `n` to `n + 1`. */
export class InputStream {
  /** `entries[0]` is the one before `oldest`, against which that is encoded. */
  private entries: Entry[] = [IDLE];
  private readonly encoded = new WeakMap<Entry, Uint8Array>();

  constructor(public oldest = 0) {}

  /** A stream that goes on after `frame`, from what `lastBefore(frame)` gave. */
  static after(frame: number, last: Run): InputStream | undefined {
    const stream = new InputStream(frame - 1);
    stream.take(last, frame);
    if (stream.count !== frame) return undefined;
    stream.forgetBefore(frame);
    return stream;
  }

  /** The first frame that has no entry yet. */
  get count(): number {
    return this.oldest + this.entries.length - 1;
  }

  /** From `oldest - 1` up to `count - 1`. */
  at(frame: number): Entry {
    return this.entries[frame - this.oldest + 1]!;
  }

  /** The frame's record, or the prediction of it. */
  guess(frame: number): InputRecord {
    return frame < this.count ? this.at(frame).record : predictRecord(this.at(this.count - 1).record);
  }

  push(entry: Entry): void {
    const usual = successorOf(this.at(this.count - 1));
    const isUsual =
      entry.absent === usual.absent && entry.admits === 0 && recordsEqual(entry.record, usual.record);
    if (!isUsual) this.encoded.set(entry, encodeRecord(entry.record, usual.record));
    this.entries.push(isUsual ? usual : entry);
  }

  /** Adds a frame in which nothing changes. */
  repeat(): void {
    this.entries.push(successorOf(this.at(this.count - 1)));
  }

  forgetBefore(frame: number): void {
    if (frame <= this.oldest) return;
    this.entries = this.entries.slice(frame - this.oldest);
    this.oldest = frame;
  }

  /**
   * The entries from `first` up to `end`, or as many as fit in `maxBytes`. One past `maxFrameBytes` ends the run, or,
   * if it comes first, is the whole of a run that does not fit.
   */
  run(
    seat: number,
    first: number,
    end: number,
    maxBytes: number,
    maxFrameBytes: number,
  ): { run: Run; fits: boolean } {
    const items: { head: number; data: Uint8Array }[] = [];
    let size = 0;
    for (let frame = first; frame < Math.min(end, first + MAX_RUN_FRAMES); frame++) {
      const entry = this.at(frame);
      const data = entry === this.at(frame - 1) ? undefined : this.encoded.get(entry);
      const last = items.at(-1);
      if (!data && last && last.head % 2 === 0) {
        last.head += 2;
        continue;
      }
      const bytes = ITEM_OVERHEAD_BYTES + (data?.length ?? 0);
      size += bytes;
      const fits = bytes <= maxFrameBytes && size <= maxBytes;
      if (!fits && last) break;
      items.push(data ? { head: headOf(entry), data } : { head: 2, data: NO_BYTES });
      if (!fits) return { run: { seat, first, items }, fits };
    }
    return { run: { seat, first, items }, fits: true };
  }

  /** The one entry that a stream needs in order to go on from `frame`. */
  lastBefore(seat: number, frame: number): Run {
    const entry = this.at(frame - 1);
    return { seat, first: frame - 1, items: [{ head: headOf(entry), data: encodeRecord(entry.record) }] };
  }

  /** Adds what is new in a run, short of frame `limit`. It stops at a gap or at a malformed record. */
  take({ first, items }: Run, limit: number): void {
    if (first > this.count) return;
    limit = Math.min(limit, first + MAX_RUN_FRAMES);
    let frame = first;
    for (const { head, data } of items) {
      frame += head % 2 === 0 ? head / 2 : 1;
      while (this.count < Math.min(frame, limit)) {
        if (head % 2 === 0) this.repeat();
        else if (!this.decode(head, data)) return;
      }
    }
  }

  private decode(head: number, data: Uint8Array): boolean {
    try {
      const record = decodeRecord(data, this.at(this.count - 1).record);
      this.push({ record, absent: (head & 2) !== 0, admits: (head >> 2) & 15 });
      return true;
    } catch {
      return false;
    }
  }
}

function headOf({ absent, admits }: Entry): number {
  return 1 + (absent ? 2 : 0) + admits * 4;
}
