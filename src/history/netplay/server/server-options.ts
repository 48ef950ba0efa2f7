import { statSync } from "node:fs";
import { resolve } from "node:path";
import { describeValue, isIntegerIn } from "../transports/transport.js";

/** What a room server puts up with. A client may run three seconds' worth ahead of the two rates per second. */
export interface RoomServerLimits {
  /** Messages from one client, to all its peers together. Default 2,000. */
  messagesPerSecond?: number;
  /** Bytes from one client, to all its peers together. Default 524,288. */
  bytesPerSecond?: number;
  /** Requests for a place from one IP address, which also bounds the guessing of codes. Default 120. */
  requestsPerMinute?: number;
  /** Rooms open in this process. Default 2,000. */
  rooms?: number;
  /** How long a place is held for a client whose connection broke. Default 30. */
  reconnectSeconds?: number;
}

/** Where a room server listens and what it shares. */
export interface RoomServerOptions {
  /** Default 2567; 0 takes any free port. */
  port?: number;
  /** The address to bind. The default, `127.0.0.1`, admits this machine alone; `0.0.0.0` admits everybody. */
  host?: string;
  /** A folder to serve as well, such as the built game. Files and folders whose names start with a dot are withheld. */
  staticDir?: string;
  /** A `redis://` or `rediss://` URL. Processes that are given the same one share their rooms. */
  redis?: string;
  /** The `host[:port][/path]` at which clients reach this very process. With `redis`, the default is the bound address. */
  publicAddress?: string;
  /** How many reverse proxies stand in front, so that a client's address is read from `X-Forwarded-For`. Default 0. */
  proxies?: number;
  /** Replaces some of the default limits. */
  limits?: RoomServerLimits;
}

export type Limits = Required<RoomServerLimits>;

export interface ServerSettings extends RoomServerOptions {
  port: number;
  host: string;
  proxies: number;
  limits: Limits;
}

const OPTION_NAMES = ["port", "host", "staticDir", "redis", "publicAddress", "proxies", "limits"];
const DEFAULT_LIMITS: Limits = {
  messagesPerSecond: 2000,
  bytesPerSecond: 512 * 1024,
  requestsPerMinute: 120,
  rooms: 2000,
  reconnectSeconds: 30,
};
/** Far beyond any use, and still short enough for a timer. */
const MAX_RECONNECT_SECONDS = 86_400;

export function isWildcard(host: string): boolean {
  return /^[0.:]+$/.test(host);
}

function refusal(name: string, rule: string, value: unknown): RangeError {
  return new RangeError(`startRoomServer: ${name} must be ${rule}, got ${describeValue(value)}.`);
}

/** Checks every option and fills in the defaults, before anything is opened. */
export function readServerOptions(options: RoomServerOptions): ServerSettings {
  const unknown = Object.keys(options).find((name) => !OPTION_NAMES.includes(name));
  if (unknown !== undefined) throw refusal("an option's name", `one of ${OPTION_NAMES.join(", ")}`, unknown);
  const { port = 2567, host = "127.0.0.1", proxies = 0, staticDir, redis, publicAddress } = options;
  if (!isIntegerIn(port, 0, 65_535)) throw refusal("port", "a whole number from 0 to 65535", port);
  // Node would read an empty host as every interface.
  if (typeof host !== "string" || host.trim() === "")
    throw refusal("host", 'an address such as "127.0.0.1"', host);
  if (!isIntegerIn(proxies, 0, 16)) throw refusal("proxies", "a whole number from 0 to 16", proxies);
  if (staticDir !== undefined && !isFolder(staticDir)) {
    throw refusal("staticDir", "a folder that exists (build the game first)", staticDir);
  }
  if (redis !== undefined && !(/^rediss?:\/\/./.test(redis) && URL.canParse(redis))) {
    // The value may hold a password.
    throw refusal("redis", 'a URL such as "redis://127.0.0.1:6379"', String(redis).replace(/.*@/s, "...@"));
  }
  if (
    publicAddress !== undefined &&
    (typeof publicAddress !== "string" ||
      publicAddress.includes("://") ||
      !URL.canParse(`ws://${publicAddress}`))
  ) {
    throw refusal(
      "publicAddress",
      'a host and port with no scheme, such as "a.example.com:2567"',
      publicAddress,
    );
  }
  if (redis !== undefined && publicAddress === undefined && isWildcard(host)) {
    throw refusal(
      "publicAddress",
      `given when redis is used on ${host}, so that clients find this process`,
      undefined,
    );
  }
  return {
    port,
    host,
    proxies,
    redis,
    publicAddress: publicAddress?.replace(/\/+$/, ""),
    staticDir: staticDir === undefined ? undefined : resolve(staticDir),
    limits: readLimits(options.limits ?? {}),
  };
}

function readLimits(given: RoomServerLimits): Limits {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    if (!Object.hasOwn(DEFAULT_LIMITS, name)) {
      throw refusal("a limit's name", `one of ${Object.keys(DEFAULT_LIMITS).join(", ")}`, name);
    }
    if (!Number.isFinite(value) || value <= 0)
      throw refusal(`limits.${name}`, "a finite number above 0", value);
    // Half a request a minute would never fill a bucket enough to admit one.
    if (name !== "reconnectSeconds" && !Number.isInteger(value))
      throw refusal(`limits.${name}`, "a whole number above 0", value);
    if (name === "reconnectSeconds" && value > MAX_RECONNECT_SECONDS) {
      throw refusal(`limits.${name}`, `at most ${MAX_RECONNECT_SECONDS}`, value);
    }
  }
  return { ...DEFAULT_LIMITS, ...Object.fromEntries(entries) };
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
