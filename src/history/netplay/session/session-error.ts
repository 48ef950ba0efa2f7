import type { StateDifference } from "../../rewind/index.js";
import { describeDifferences } from "../../rewind/internal.js";
import { PROTOCOL_VERSION, type Terms } from "../protocol/packets.js";

/**
 * Why a session failed. A peer has another `build`, other `settings`, another `seed` or another starting `state`;
 * the `start` option threw; a match under way could not be joined; or the `connection` is lost for good.
 */
export type SessionFailure = "build" | "settings" | "seed" | "state" | "start" | "join" | "connection";

/** A session could not begin, could not join its match, or was cut off from it. */
export class SessionError extends Error {
  /** Tells it from other errors where `instanceof` cannot. */
  override readonly name = "SessionError";

  constructor(
    /** What went wrong, as a fixed word. */
    readonly reason: SessionFailure,
    message: string,
    options?: ErrorOptions,
  ) {
    super(`startSession: ${message}`, options);
  }
}

/** Why two peers cannot play together. With a save on its way, where each of them started does not matter. */
export function refusalOf(
  own: Terms,
  theirs: Terms,
  peer: number,
  bySave: boolean,
): SessionError | undefined {
  const differs = (reason: SessionFailure, what: string, key: keyof Terms, fix: string): SessionError =>
    new SessionError(
      reason,
      `player ${peer} has a different ${what}: ${theirs[key] || "none"} there, ${own[key] || "none"} here. ${fix}`,
    );
  const sameVersion = "Load the same version of the game on every peer.";
  if (theirs.protocol !== PROTOCOL_VERSION)
    return differs("build", "build of Reprise", "protocol", sameVersion);
  if (theirs.build !== own.build) return differs("build", "build", "build", sameVersion);
  if (theirs.settings !== own.settings)
    return differs("settings", "set-up", "settings", "Give every peer the same.");
  // Other classes in play give another stamp, so it tells builds apart only in one and the same state.
  if (theirs.state === own.state && theirs.stamp !== own.stamp) {
    return differs(
      "build",
      "build",
      "stamp",
      `${sameVersion} If only the bundling differs, pass the build option.`,
    );
  }
  if (bySave) return undefined;
  if (theirs.seed !== own.seed) return differs("seed", "seed", "seed", "Give every engine the same seed.");
  if (theirs.state === own.state) return undefined;
  const fix = `Give every engine one seed, and enter the first scene through the start option.`;
  return differs("state", "starting state", "state", fix);
}

/** The first few differences between the local state and a peer's, each on a line of its own. */
export function listDifferences(differences: readonly StateDifference[]): string {
  const lines = describeDifferences(differences, (here, there) => `${here} here, ${there} there`);
  return lines && `\n${lines}`;
}
