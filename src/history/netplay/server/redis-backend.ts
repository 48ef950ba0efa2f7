import type { MatchMakerDriver, Presence } from "@colyseus/core";
import { importPeer } from "../transports/optional-peer.js";
import { within } from "../transports/wall-clock.js";

const CONNECT_TIMEOUT_MS = 10_000;

/** Where the matchmaker keeps its rooms. */
export interface Backend {
  presence: Presence;
  driver: MatchMakerDriver;
  /** Calls `listener` whenever the store is reached anew, and so may be empty. Returns the function that stops it. */
  onReached?(listener: () => void): () => void;
}

/** Colyseus's Redis presence and driver, once the server at `url` is known to answer. */
export async function connectRedis(url: string): Promise<Backend> {
  const [{ RedisPresence }, { RedisDriver }, { Redis }] = await importPeer(
    "startRoomServer",
    "@colyseus/redis-presence@0.17 @colyseus/redis-driver@0.17 ioredis@5",
    () =>
      Promise.all([import("@colyseus/redis-presence"), import("@colyseus/redis-driver"), import("ioredis")]),
  );

  // Colyseus's clients retry for ever, so a wrong URL or password would only show as a server that never starts.
  const probe = new Redis(url, { lazyConnect: true, retryStrategy: () => null });
  const { host, port, username, password, db, tls, family } = probe.options;
  let firstError: unknown;
  probe.on("error", (error) => (firstError ??= error));
  try {
    const answered = probe.connect().then(() => probe.ping());
    await within(CONNECT_TIMEOUT_MS, answered, () => new Error("timed out"));
  } catch (error) {
    const { message } = (firstError ?? error) as Error;
    // eslint-disable-next-line preserve-caught-error -- The cause lists the command's arguments, password included.
    throw new Error(
      `startRoomServer: Redis at ${host}:${port} cannot be used (${message}). Start it or correct the URL; one process needs no Redis.`,
    );
  } finally {
    probe.disconnect();
  }

  // Commands wait out an outage. Colyseus does not await them all, so a rejection would end the running matches.
  const options = { host, port, username, password, db, tls, family, maxRetriesPerRequest: null };
  return {
    presence: new RedisPresence(options),
    driver: new RedisDriver(options),
    onReached(listener) {
      // Colyseus keeps its connections to itself, and logs their failures already.
      const lookout = new Redis(options).on("ready", listener).on("error", () => {});
      return () => lookout.disconnect();
    },
  };
}
