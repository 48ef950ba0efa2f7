import { expect, it, vi } from "vitest";
import { createRoom } from "../index.js";
import { startRoomServer } from "../server/index.js";

vi.mock("@colyseus/sdk", () => Promise.reject(new Error("Cannot find package")));
vi.mock("@colyseus/core", () => Promise.reject(new Error("Cannot find package")));

it("imports without Colyseus, and names what to install before it makes any request", async () => {
  const fetch = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("No request was expected."));
  await expect(createRoom({ server: "http://rooms.invalid" })).rejects.toThrow(
    /^createRoom: .*npm install @colyseus\/sdk/s,
  );
  expect(fetch).not.toHaveBeenCalled();
  await expect(startRoomServer({ port: 0 })).rejects.toThrow(
    /^startRoomServer: .*npm install @colyseus\/core/s,
  );
});
