import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createRoom, joinRoom, quickMatch, rejoinRoom, spectateRoom } from "reprise/netplay";
import { beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import {
  closeTab,
  freePort,
  startProgram,
  until,
  watch,
} from "../src/history/netplay/server/rooms.fixture.js";

const command = [
  "--import",
  "tsx",
  fileURLToPath(new URL("../src/tools/cli/main.ts", import.meta.url)),
  "serve",
];

async function serve(...flags) {
  const program = await startProgram(
    process.execPath,
    [...command, "--port", "0", ...flags],
    /open at (\S+)\n/,
  );
  return { ...program, server: program.match[1] };
}

const failToServe = (...flags) =>
  spawnSync(process.execPath, [...command, ...flags], { encoding: "utf8", timeout: 120_000 });

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "reprise-serve-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function expectRelay(from, to) {
  await from.room.whenFull();
  const count = to.packets.length;
  from.room.send(to.room.localPlayer, Uint8Array.of(42));
  await until(() => expect(to.packets.slice(count)).toEqual([[from.room.localPlayer, 42]]));
}

describe("reprise serve", () => {
  it("serves rooms and a folder on loopback, and tells its clients when it is stopped", async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, "index.html"), "the game");
    const { server, stop, output } = await serve("--static", folder);
    expect(server).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect(await (await fetch(server)).text()).toBe("the game");
    const a = await watch(createRoom({ server }));
    await expectRelay(a, await watch(joinRoom(a.room.code, { server })));
    expect(await stop("SIGTERM")).toBe(0);
    await until(() => expect(a.statuses).toEqual(["closed shutdown"]));
    expect(output()).toContain("Only this machine can connect");
  });

  it.each([
    [["--port", "http"], '--port must be a number, got "http"'],
    [["--static", "no-such-folder"], "--static must be a folder that exists"],
  ])("names the flag that is wrong in %j", (flags, message) => {
    expect(failToServe(...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe("reprise serve --redis", () => {
  const hasRedis = !spawnSync("redis-server", ["--version"]).error;
  beforeEach(({ skip }) => {
    if (!hasRedis && process.env.CI) throw new Error("CI must test with redis-server. Install it.");
    skip(!hasRedis, "redis-server is not on PATH; install it to test shared rooms.");
  });

  async function startRedis(port = undefined) {
    port ??= await freePort();
    const flags = ["--port", `${port}`, "--bind", "127.0.0.1", "--save", "", "--requirepass", "sesame"];
    const { stop } = await startProgram(
      "redis-server",
      [...flags, "--dir", temporaryFolder()],
      /Ready to accept/,
    );
    return { stop, port, url: `redis://:sesame@127.0.0.1:${port}` };
  }

  it("shares rooms between two processes, and outlives the loss of one of them and a restart of Redis", async () => {
    const redis = await startRedis();
    const processes = await Promise.all([serve("--redis", redis.url), serve("--redis", redis.url)]);
    const [one, two] = processes.map(({ server }) => ({ server }));
    const hostOf = ({ room }) => `http://${new URL(room.socket.room.connection.url).host}`;

    // Rooms go to the process with the fewest, so both get one soon.
    const pairs = new Map();
    while (pairs.size < 2) {
      const first = await watch(createRoom(one));
      const second = await watch(joinRoom(first.room.code, two));
      await expectRelay(first, second);
      pairs.set(hostOf(first), [first, second]);
    }

    const strangers = await Promise.all(
      [one, two, one, two, one, two].map((door) => watch(quickMatch(door))),
    );
    expect(new Set(strangers.map(({ room }) => room.code)).size).toBe(3);

    const [stayer, reloader] = pairs.get(one.server);
    closeTab(reloader.room);
    const back = await watch(rejoinRoom({ ...two, ticket: reloader.room.ticket }));
    expect(back.room.localPlayer).toBe(1);
    await expectRelay(back, stayer);

    await processes[1].stop();
    await expect(joinRoom(pairs.get(two.server)[0].room.code, one)).rejects.toMatchObject({
      reason: "not-found",
    });
    expect(hostOf(await watch(createRoom(one)))).toBe(one.server);

    const waiting = await watch(quickMatch({ ...one, game: "late" }));
    await redis.stop();
    await expectRelay(stayer, back);

    // It comes back empty.
    await startRedis(redis.port);
    const onlooker = await vi.waitFor(() => watch(spectateRoom(stayer.room.code, one)), {
      timeout: 20_000,
      interval: 500,
    });
    await expectRelay(stayer, onlooker);
    expect((await watch(quickMatch({ ...one, game: "late" }))).room.code).toBe(waiting.room.code);
  });

  it("refuses to start when Redis will not have it, without showing the password", async () => {
    const redis = await startRedis();
    const { status, stderr } = failToServe("--port", "0", "--redis", redis.url.replace("sesame", "barley"));
    expect(status).toBe(1);
    expect(stderr).toMatch(/^reprise serve: Redis at 127\.0\.0\.1:\d+ cannot be used \(WRONGPASS/);
    expect(stderr).not.toContain("barley");
  });
});
