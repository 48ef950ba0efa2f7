import type { AnyEngine } from "../../rewind/index.js";
import type { Mailroom, Message } from "../protocol/mailroom.js";
import { MAX_PLAYERS, type Hello, type Report, type Run } from "../protocol/packets.js";
import type { MatchInputs } from "../timeline/match-inputs.js";
import type { Pace } from "../timeline/stepper.js";
import type { Timeline } from "../timeline/timeline.js";
import type { SessionSettings } from "./session-options.js";

/** What every role works with. */
export interface Peer {
  readonly engine: AnyEngine;
  readonly settings: SessionSettings;
  readonly mail: Mailroom;
}

/** What a peer is doing at one time: greeting, watching or playing. Each tick calls these in order. */
export interface Role {
  receive(from: number, message: Message): void;
  /** Draws conclusions from what has and has not arrived. */
  update(): void;
  /** Comes after the tick's frames. */
  send(): void;
}

/** A role in a match that is under way. */
export interface MatchRole extends Role, Pace {
  readonly timeline: Timeline;
  /** The peers whose inputs this one depends on. */
  sources(): number[];
}

/** What is known of a match from its handshake. */
export interface Charter {
  /** The hello with which a player answers a newcomer. */
  readonly hello: Hello;
  /** The nonces that have been heard, so that a new one shows that a peer has started over. */
  readonly nonces: Set<number>;
}

/** Frames of one seat that a peer lacks, from `first` up to `end`. */
export interface Span {
  readonly seat: number;
  readonly first: number;
  readonly end: number;
}

// What a packet holds beside a report's other fields. The runs share it, and a peer gains at most one run in a round
// trip, so a small share would slow a match with rich input down.
const RUNS_BYTES = 1760;
const FRAME_BYTES = RUNS_BYTES / MAX_PLAYERS;

/** The inputs for a report to a peer. A frame too large to be repeated in each report is sent as a parcel. */
export function runsFor({ mail }: Peer, to: number, inputs: MatchInputs, spans: readonly Span[]): Run[] {
  const due = spans.filter(
    ({ seat, first, end }) => first < end && first >= inputs.seats[seat]!.stream.oldest,
  );
  return due.flatMap(({ seat, first, end }) => {
    const { stream, since } = inputs.seats[seat]!;
    const { run, fits } = stream.run(seat, first, end, RUNS_BYTES / due.length, FRAME_BYTES);
    if (fits) return [run];
    const topic = `input ${seat} ${first}`;
    if (!mail.parcels.isSending(to, topic)) mail.parcels.send(to, topic, { kind: "input", since, run });
    return [];
  });
}

/** A report of where this peer stands. `theirs` is the last one from the other side. */
export function reportFor(
  { mail }: Peer,
  to: number,
  timeline: Timeline,
  role: Report["role"],
  runs: Run[],
  theirs: Report | undefined,
): Report {
  return {
    kind: "report",
    role,
    frame: timeline.frame,
    known: timeline.inputs.known,
    seats: timeline.inputs.report(),
    runs,
    ...mail.link(to).timing(mail.nowMs),
    ...timeline.checksums.fieldsFor(to, theirs?.wantedCheck),
  };
}
