import {
  compiledModules,
  describeValue,
  requireFinite,
  requireFunction,
  requireName,
  requireNonNegative,
  requireObject,
  requirePositive,
} from "../../../core/internal.js";
import type { Types } from "../../save/index.js";
import { MAX_PLAYERS } from "../protocol/packets.js";
import { isIntegerIn, MAX_PEER_ID, type Transport } from "../transports/transport.js";

/** The second argument of `startSession`. */
export interface SessionOptions {
  /** A room, a `WebRtcTransport`, an end of a `MemoryNetwork`, or one of your own. */
  transport: Transport;
  /** The number of seats, from 2 to 4. */
  players: number;
  /** The seat that the local devices feed. From `players` up, this peer is a spectator. */
  localPlayer: number;
  /** Frames between a press and its effect, from 0 to 30. More means fewer rollbacks. Default 2. */
  inputDelay?: number;
  /** How many frames may run on predicted input before the game waits, from 0 to 60. Default 8. */
  maxRollback?: number;
  /**
   * Enters the match's first scene, as in `() => engine.scenes.push(new Arena())`. Before calling it the session
   * ends every scene and resets the clock, the ids and the seed, so whatever ran before does not matter.
   */
  start?: () => unknown;
  /** Sets the engine's seed first, in place of `new Engine({ seed })`. */
  seed?: number;
  /** The game's version; peers with another are refused. The default is a hash of the source of the classes in play. */
  build?: string;
  /**
   * As `saveGame` takes them. A latecomer to a compiled game gets a save with none. In another game it gets a save with
   * them, and without them every input so far.
   */
  types?: Types;
  /** How long a silent player holds the others up before they go on without them. Default 3000. */
  timeoutMs?: number;
  /** Frames between the checksums that peers compare. The same on every peer. Default 10. */
  checksumEvery?: number;
  /** How long the view takes to ease over a correction. 0 shows it at once. Default 100. */
  smoothingMs?: number;
  /** The clock for pings and timeouts, in milliseconds. The default is the sum of the loop's ticks. */
  now?: () => number;
}

type Optional = "start" | "seed" | "build" | "types" | "now";

/** The options, checked and with their defaults. `inputDelay` changes in play. */
export type SessionSettings = Required<Omit<SessionOptions, Optional>> & {
  [Key in Optional]: SessionOptions[Key];
};

const CALL = "startSession";

function requireWithin(call: string, name: string, value: unknown, min: number, max: number, fix = ""): void {
  if (isIntegerIn(value, min, max)) return;
  throw new RangeError(
    `${call}: ${name} must be a whole number from ${min} to ${max}, got ${describeValue(value)}.${fix}`,
  );
}

export function checkInputDelay(call: string, frames: number): void {
  requireWithin(call, "inputDelay", frames, 0, 30, " It is in frames.");
}

export function readSessionOptions(options: SessionOptions): SessionSettings {
  if (typeof options?.transport?.send !== "function" || typeof options.transport.receive !== "function") {
    throw new TypeError(
      `${CALL}: transport must have send and receive, got ${describeValue(options?.transport)}. Pass a room, as in await createRoom().`,
    );
  }
  const { transport, players, localPlayer, start, seed, build, types, now } = options;
  const {
    inputDelay = 2,
    maxRollback = 8,
    timeoutMs = 3000,
    checksumEvery = 10,
    smoothingMs = 100,
  } = options;
  requireWithin(CALL, "players", players, 2, MAX_PLAYERS);
  requireWithin(CALL, "localPlayer", localPlayer, 0, MAX_PEER_ID, " Seats count from 0.");
  checkInputDelay(CALL, inputDelay);
  requireWithin(CALL, "maxRollback", maxRollback, 0, 60, " It is in frames.");
  requireWithin(CALL, "checksumEvery", checksumEvery, 1, 600, " It is in frames.");
  requirePositive(CALL, "timeoutMs", timeoutMs);
  requireNonNegative(CALL, "smoothingMs", smoothingMs);
  if (start !== undefined)
    requireFunction(CALL, "start", start, "Pass () => engine.scenes.push(new Arena()).");
  if (now !== undefined) requireFunction(CALL, "now", now);
  if (now !== undefined) requireFinite(CALL, "the result of now()", now());
  if (seed !== undefined) requireFinite(CALL, "seed", seed);
  if (build !== undefined) requireName(CALL, "build", build);
  if (build !== undefined) requireWithin(CALL, "the length of build", build.length, 1, 200);
  if (types !== undefined) requireObject(CALL, "types", types, "{ Arena, Fighter }");
  const numbers = { players, localPlayer, inputDelay, maxRollback, timeoutMs, checksumEvery, smoothingMs };
  return {
    transport,
    start,
    seed,
    build,
    types: types ?? (compiledModules.size > 0 ? {} : undefined),
    now,
    ...numbers,
  };
}
