import { parseArgs } from "node:util";
import {
  startRoomServer,
  type RoomServer,
  type RoomServerOptions,
} from "../../history/netplay/server/index.js";
import { UsageError } from "./usage-error.js";

/** The flag behind each option that the server's errors name. */
const flagOfOption: Record<string, string> = {
  port: "--port",
  host: "--host",
  staticDir: "--static",
  redis: "--redis",
  publicAddress: "--public-address",
  proxies: "--proxies",
  "limits.rooms": "--max-rooms",
  "limits.requestsPerMinute": "--requests-per-minute",
  "limits.reconnectSeconds": "--reconnect-seconds",
};

/** Time for the last output, before a connection to a Redis that has gone is cut off. */
const exitGraceMs = 1000;

/** Runs a room server until SIGINT or SIGTERM. */
export async function run(args: string[]): Promise<number> {
  const options = readFlags(args);
  let server: RoomServer;
  try {
    server = await startRoomServer(options);
  } catch (error) {
    if (!(error instanceof Error) || !error.message.startsWith("startRoomServer: ")) throw error;
    const message = error.message.slice("startRoomServer: ".length);
    if (error instanceof RangeError)
      throw new UsageError(message.replace(/^\S+/, (name) => flagOfOption[name] ?? name));
    console.error(`reprise serve: ${message}`);
    return 1;
  }

  const stopped = stopSignal();
  const isLoopback = server.address === "::1" || server.address.startsWith("127.");
  const lines = [
    `Rooms are open at ${server.url}`,
    options.staticDir && `Serving the files in ${options.staticDir}`,
    options.redis && "Sharing rooms through Redis",
    isLoopback
      ? "Only this machine can connect; --host 0.0.0.0 admits others."
      : `Listening on ${server.address}, so other machines can connect.`,
  ];
  console.log(lines.filter(Boolean).join("\n"));

  await stopped;
  await server.close();
  setTimeout(() => process.exit(), exitGraceMs).unref();
  return 0;
}

function readFlags(args: string[]): RoomServerOptions {
  const flags = Object.values(flagOfOption).map((flag) => [flag.slice(2), { type: "string" }] as const);
  const values: Record<string, string | undefined> = parseArgs({
    args,
    options: Object.fromEntries(flags),
  }).values;
  const number = (name: string) => {
    const text = values[name];
    if (text === undefined) return undefined;
    if (!/^\d+(\.\d+)?$/.test(text))
      throw new UsageError(`--${name} must be a number, got ${JSON.stringify(text)}.`);
    return Number(text);
  };
  return {
    port: number("port"),
    host: values.host,
    staticDir: values.static,
    redis: values.redis,
    publicAddress: values["public-address"],
    proxies: number("proxies"),
    limits: {
      rooms: number("max-rooms"),
      requestsPerMinute: number("requests-per-minute"),
      reconnectSeconds: number("reconnect-seconds"),
    },
  };
}

/** Resolves at the first signal. A second finds no handler, and so ends the process at once. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = () => {
      process.off("SIGINT", stop).off("SIGTERM", stop);
      resolve();
    };
    process.on("SIGINT", stop).on("SIGTERM", stop);
  });
}
