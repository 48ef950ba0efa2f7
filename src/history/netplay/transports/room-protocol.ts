// What the room client and the room server agree on. A client asks for a place over HTTP, gets a Colyseus seat
// reservation, opens the socket and says hello; from then on it gets the roster whenever that changes.
import { describeValue, isIntegerIn } from "./transport.js";

/** Raised whenever a client and a server of different releases could no longer understand each other. */
export const PROTOCOL_VERSION = 1;

/** Where a {@link PlaceRequest} is posted, below the server's URL. */
export const PLACE_PATH = "/netplay/place";

/** Colyseus message types. A packet or signal starts with a peer's id: the receiver going up, the sender coming down. */
export const Message = { hello: 0, packet: 1, signal: 2, roster: 3 } as const;

/** A WebRTC session description for one data channel is under 1 kB; this leaves room for many candidates. */
export const MAX_SIGNAL_BYTES = 8000;

export const MAX_SPECTATORS = 16;

/** Without 0, 1, I, L and O, which are mistaken for each other. */
export const CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
export const CODE_LENGTH = 8;

/** Why a room could not be entered, or why it closed. */
export type RoomErrorReason =
  | "unreachable"
  | "bad-request"
  | "version"
  | "not-found"
  | "full"
  | "busy"
  | "expired"
  | "replaced"
  | "too-large"
  | "too-fast"
  | "malformed"
  | "shutdown"
  | "left";

/** A refusal or a lost room. Branch on `reason`; `message` is for the developer. */
export class RoomError extends Error {
  /** Tells it from other errors where `instanceof` cannot. */
  override readonly name = "RoomError";

  constructor(
    /** What went wrong, as a fixed word. */
    readonly reason: RoomErrorReason,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** WebSocket close codes after which the client must not come back by itself. */
export const FINAL_CLOSE_CODES = {
  shutdown: 4001,
  replaced: 4100,
  "too-large": 1009,
  "too-fast": 4101,
  malformed: 4102,
} as const;

export type FinalClose = keyof typeof FINAL_CLOSE_CODES;

export interface NewRoomRequest {
  kind: "create" | "quick";
  game: string;
  players: number;
  spectators: number;
}

export interface CodeRequest {
  /** `rejoin` takes the place that `key` names or fails; the others prefer that place if it stands empty. */
  kind: "join" | "spectate" | "rejoin";
  code: string;
  key?: string;
}

export type PlaceRequest = NewRoomRequest | CodeRequest;

export interface RosterEntry {
  id: number;
  connected: boolean;
  /** Changes when somebody else takes this id. */
  occupant: number;
  /** Counts the occupant's connections, so that a return shows even if the absence was missed. */
  visit: number;
}

export interface Roster {
  you: number;
  players: number;
  members: RosterEntry[];
}

/** Checks a request, on the client before it is sent and again on the server. Returns it with the code tidied. */
export function readPlaceRequest(request: Record<string, unknown>): PlaceRequest {
  const refuse = (name: string, rule: string) =>
    new RoomError("bad-request", `${name} must be ${rule}, got ${describeValue(request[name])}.`);
  const { kind, game, players, spectators, key } = request;
  if (kind === "create" || kind === "quick") {
    if (typeof game !== "string" || game.length > 64) throw refuse("game", "a string of up to 64 characters");
    if (!isIntegerIn(players, 2, 4)) throw refuse("players", "2, 3 or 4");
    if (!isIntegerIn(spectators, 0, MAX_SPECTATORS)) {
      throw refuse("spectators", `a whole number from 0 to ${MAX_SPECTATORS}`);
    }
    return { kind, game, players, spectators };
  }
  if (kind !== "join" && kind !== "spectate" && kind !== "rejoin") throw refuse("kind", "a known request");
  const code = typeof request.code === "string" ? tidyCode(request.code) : "";
  if (code.length !== CODE_LENGTH || [...code].some((letter) => !CODE_ALPHABET.includes(letter))) {
    throw refuse("code", `the ${CODE_LENGTH} letters and digits of a room's code`);
  }
  if (key === undefined && kind !== "rejoin") return { kind, code };
  if (typeof key !== "string" || key.length > 64) throw refuse("key", "the key of a room's ticket");
  return { kind, code, key };
}

/** People type codes in lower case and in groups. */
export function tidyCode(code: string): string {
  return code.replace(/[\s-]/g, "").toUpperCase();
}
