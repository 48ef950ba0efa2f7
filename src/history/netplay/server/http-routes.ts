import express, { type ErrorRequestHandler, type Express, type RequestHandler } from "express";
import {
  PLACE_PATH,
  PROTOCOL_VERSION,
  readPlaceRequest,
  RoomError,
  type RoomErrorReason,
} from "../transports/room-protocol.js";
import { describeValue } from "../transports/transport.js";
import { nowMs } from "../transports/wall-clock.js";
import type { PlaceFinder } from "./place-finder.js";
import type { ServerSettings } from "./server-options.js";
import { TokenBucket } from "./token-bucket.js";

const MAX_REQUEST_BYTES = 1024;
const STATUS: Partial<Record<RoomErrorReason, number>> = {
  "not-found": 404,
  full: 409,
  expired: 410,
  busy: 429,
};

/** The server's whole HTTP face. Colyseus's own routes are not mounted, since they would go round the limits. */
export function createRoutes(finder: PlaceFinder, { staticDir, proxies, limits }: ServerSettings): Express {
  const app = express().disable("x-powered-by").set("trust proxy", proxies);
  app.get("/netplay/health", (_request, response) => void response.json({ protocol: PROTOCOL_VERSION }));
  app.use(PLACE_PATH, allowAnyOrigin);
  app.post(
    PLACE_PATH,
    limitRequests(limits.requestsPerMinute),
    express.json({ limit: MAX_REQUEST_BYTES }),
    async (request, response) => {
      const protocol: unknown = request.body?.protocol;
      if (protocol !== PROTOCOL_VERSION) {
        const versions = `the server speaks room protocol ${PROTOCOL_VERSION}, the client ${describeValue(protocol)}`;
        throw new RoomError("version", `${versions}. Use the same release of Reprise on both.`);
      }
      response.json(await finder.find(readPlaceRequest(request.body)));
    },
  );
  if (staticDir) app.use(express.static(staticDir));
  return app.use(answerFailure);
}

/** A game is often hosted apart from its server. No cookie is read, so any page may ask. */
const allowAnyOrigin: RequestHandler = (request, response, next) => {
  response.set({
    "access-control-allow-origin": "*",
    "access-control-allow-headers": "content-type",
    "access-control-max-age": "86400",
  });
  if (request.method === "OPTIONS") response.status(204).end();
  else next();
};

function limitRequests(perMinute: number): RequestHandler {
  // A bucket that has been idle for a minute is full again, so two generations are all that need keeping.
  let recent = new Map<string, TokenBucket>();
  let older = new Map<string, TokenBucket>();
  let turnedMs = nowMs();
  return (request, _response, next) => {
    const now = nowMs();
    if (now - turnedMs > 60_000) [older, recent, turnedMs] = [recent, new Map(), now];
    const address = request.ip ?? "";
    const bucket =
      recent.get(address) ?? older.get(address) ?? new TokenBucket(perMinute / 60, perMinute, now);
    recent.set(address, bucket);
    if (bucket.take(1, now)) next();
    else
      next(
        new RoomError("busy", `this address has made over ${perMinute} requests a minute. Wait a little.`),
      );
  };
}

const answerFailure: ErrorRequestHandler = (error: Error & { status?: number }, request, response, next) => {
  if (response.headersSent) return next(error);
  if (error instanceof RoomError) {
    response.status(STATUS[error.reason] ?? 400).json({ reason: error.reason, message: error.message });
  } else if (error.status && error.status < 500) {
    // The folder's refusals, such as of a range, are not about JSON.
    if (request.method !== "POST") return void response.sendStatus(error.status);
    const message = `the request could not be read. Send JSON of at most ${MAX_REQUEST_BYTES} bytes.`;
    response.status(error.status).json({ reason: "bad-request", message });
  } else {
    console.error("The room server failed a request:", error);
    response.status(503).json({ reason: "busy", message: "the server failed; its log says why. Try again." });
  }
};
