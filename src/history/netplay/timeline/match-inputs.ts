import { emptyRecord, type InputRecord } from "../../../gameplay/input/internal.js";
import type { SeatReport } from "../protocol/packets.js";
import { InputStream } from "./input-stream.js";

/** The command in a player's input on the first frame without them: `input.player(n).onCommand(PLAYER_LEFT, ...)`. */
export const PLAYER_LEFT = "netplay:left";
/** The command in a player's input on the frame on which they have their seat again. */
export const PLAYER_RETURNED = "netplay:returned";

/** From the frame that admits a player to their first input: time for the news to reach them. */
export const RETURN_LEAD_FRAMES = 40;

/** One player's place in the match. */
export interface Seat {
  readonly stream: InputStream;
  /** `leaving` while the others settle which of the player's inputs was the last. */
  state: SeatReport["state"];
  /** The first frame of this stay. It tells one stay's packets from another's. */
  since: number;
  /** While `away`: the first frame without the player. */
  end: number;
}

const commandOnly = (name: string): InputRecord => ({ commands: [{ name }] });

/** Every seat's input. Comings and goings are written into it, so they fall on one frame for all. */
export class MatchInputs {
  readonly seats: readonly Seat[];
  /** The first frame for which some seat's input is missing. */
  known: number;

  constructor(streams: readonly InputStream[]) {
    this.seats = streams.map((stream) => ({ stream, state: "present", since: 0, end: 0 }));
    this.known = streams[0]!.count;
  }

  static fromStart(players: number): MatchInputs {
    return new MatchInputs(Array.from({ length: players }, () => new InputStream()));
  }

  /** Each seat's record for a frame, predicted where it is missing. */
  guess(frame: number): InputRecord[] {
    return this.seats.map(({ stream }) => stream.guess(frame));
  }

  /** The seats whose players are taking part. */
  present(): number[] {
    return presentIn(this.seats);
  }

  report(): SeatReport[] {
    return this.seats.map(({ state, since, end, stream }) => ({
      state,
      since,
      count: state === "away" ? end : stream.count,
    }));
  }

  /** Ends a stay after the inputs that are here. */
  vacate(seat: Seat): void {
    seat.state = "away";
    seat.end = seat.stream.count;
    seat.stream.push({ record: commandOnly(PLAYER_LEFT), absent: true, admits: 0 });
  }

  /** Moves `known` on as far as the players' inputs reach, filling the empty seats and obeying admissions. */
  settle(onReturn: (player: number) => void): void {
    const { seats } = this;
    while (seats.every(({ state, stream }) => state === "away" || stream.count > this.known)) {
      const frame = this.known++;
      let admits = 0;
      for (const { stream } of seats) {
        if (stream.count === frame) stream.repeat();
        admits |= stream.at(frame).admits;
      }
      seats.forEach((seat, player) => {
        if (!(admits & (1 << player)) || !seat.stream.at(frame).absent || seat.since > frame) return;
        this.seatAgain(seat, frame + RETURN_LEAD_FRAMES);
        onReturn(player);
      });
    }
  }

  /** A watcher becomes a player, and takes on the view of the peer that has fed it up to `known`. */
  adopt(reports: readonly SeatReport[]): void {
    this.seats.forEach((seat, player) => {
      const { state, since, count } = reports[player]!;
      if (since > seat.stream.count) this.seatAgain(seat, since);
      seat.since = since;
      seat.end = count;
      // The frame on which it ended is still to come, and with it the announcement.
      seat.state = state === "away" && count >= seat.stream.count ? "leaving" : state;
    });
  }

  forgetBefore(frame: number): void {
    for (const { stream } of this.seats) stream.forgetBefore(frame);
  }

  private seatAgain(seat: Seat, since: number): void {
    while (seat.stream.count < since - 1) seat.stream.push({ record: emptyRecord, absent: true, admits: 0 });
    seat.stream.push({ record: commandOnly(PLAYER_RETURNED), absent: false, admits: 0 });
    seat.state = "present";
    seat.since = since;
  }
}

/** The indexes of the seats that are `present`. */
export function presentIn(seats: readonly Pick<Seat, "state">[]): number[] {
  return seats.flatMap(({ state }, player) => (state === "present" ? [player] : []));
}
