import type { AnyEngine } from "../../rewind/index.js";
import type { Mailroom, Message } from "../protocol/mailroom.js";
import type { Hello, Report, Run } from "../protocol/packets.js";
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

// A report has a run for at most four seats, and must fit in a packet with them.
const RUN_BYTES = 440;

/** A seat's inputs for a report to a peer. A frame too large for that is sent as a parcel. */
export function runsFor(
  { mail }: Peer,
  to: number,
  inputs: MatchInputs,
  seat: number,
  first: number,
  end: number,
): Run[] {
  const { stream, since } = inputs.seats[seat]!;
  if (first >= end || first < stream.oldest) return [];
  const { run, fits } = stream.run(seat, first, end, RUN_BYTES);
  if (fits) return [run];
  const topic = `input ${seat} ${first}`;
  if (!mail.parcels.isSending(to, topic)) mail.parcels.send(to, topic, { kind: "input", since, run });
  return [];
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
