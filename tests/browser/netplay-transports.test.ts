import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startRoomServer } from "reprise/netplay/server";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { cable, until } from "../../src/history/netplay/server/rooms.fixture.js";
import { describeWithChromium, launchChromium } from "../support/browser.js";

let folder, host, browser;

async function start() {
  folder = mkdtempSync(join(tmpdir(), "reprise-transports-"));
  const input = fileURLToPath(new URL("netplay-transports.fixture.ts", import.meta.url));
  await build({
    configFile: false,
    logLevel: "error",
    build: {
      outDir: folder,
      minify: false,
      rolldownOptions: { input, output: { entryFileNames: "page.js" } },
    },
  });
  const html = '<link rel="icon" href="data:,"><script type="module" src="page.js"></script>';
  writeFileSync(join(folder, "index.html"), html);
  host = await startRoomServer({ port: 0, staticDir: folder });
  // The pages find each other on this machine alone, with no multicast name lookup.
  browser = await launchChromium([
    "--disable-features=WebRtcHideLocalIpsWithMdns",
    "--allow-loopback-in-peer-connection",
  ]);
}

async function stop() {
  await browser?.close();
  await host?.close();
  rmSync(folder, { recursive: true });
}

/** Opens the page in a browser profile of its own. The query is what the fixture reads. */
async function open(query, prepare) {
  const context = await browser.newContext();
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(`${host.url}/?${new URLSearchParams(query)}`);
  return page;
}

const state = (page) => page.evaluate(async () => (await window.peer).state());

async function duel(query, secondQuery = query, prepareSecond = undefined) {
  const first = await open(query);
  const second = await open({ ...secondQuery, room: (await state(first)).code }, prepareSecond);
  await first.evaluate(async () => (await window.peer).room.whenFull());
  return [first, second];
}

let marks = 0;

/** Sends until a packet of the largest size arrives intact, and checks which way it came. */
async function expectPacket(from, to, route) {
  const [sender, receiver] = [(await state(from)).id, (await state(to)).id];
  await until(async () => {
    const mark = ++marks % 256;
    await from.evaluate(async (args) => (await window.peer).send(...args), [receiver, mark]);
    const arrived = await to.evaluate(async (mark) => (await window.peer).arrival(mark), mark);
    expect(arrived).toEqual({ from: sender, intact: true, route });
  });
}

async function expectBothWays([first, second], route) {
  await expectPacket(first, second, route);
  await expectPacket(second, first, route);
}

describeWithChromium("netplay transports", () => {
  beforeAll(start);
  afterAll(stop);

  describe.each(["room", "direct"])("two pages, by the %s route", (route) => {
    it("exchange packets, and again from the same seats after each has reloaded", async () => {
      const pages = await duel({ route });
      await expectBothWays(pages, route);
      for (const id of [1, 0]) {
        await pages[id].reload();
        expect(await state(pages[id])).toMatchObject({ id, rejoined: true });
        await expectBothWays(pages, route);
        expect((await state(pages[1 - id])).presence.slice(-2)).toEqual([`${id} away`, `${id} returned`]);
      }
    });
  });

  describe("WebRTC", () => {
    const direct = { route: "direct" };

    it("uses unordered channels without retransmission, and no STUN or TURN server", async () => {
      const pages = await duel(direct);
      await expectBothWays(pages, "direct");
      for (const page of pages) {
        const { links } = await state(page);
        expect(links.length).toBeGreaterThan(0);
        for (const link of links) expect(link).toEqual({ iceServers: [], ordered: false, maxRetransmits: 0 });
      }
    });

    it("links every pair of four players, and leaves spectators on the room", async () => {
      const pages = [await open({ ...direct, players: 4 })];
      const room = (await state(pages[0])).code;
      const spectator = await open({ ...direct, room, spectate: true });
      while (pages.length < 4) {
        pages.push(await open({ ...direct, room }));
        for (const earlier of pages.slice(0, -1)) await expectBothWays([earlier, pages.at(-1)], "direct");
      }
      await expectBothWays([pages[0], spectator], "room");
      expect(await state(spectator)).toMatchObject({ id: 4, links: [] });
    });

    it.each([
      ["finds no path", { ...direct, policy: "relay" }],
      ["uses the room alone", { route: "room" }],
      ["has no WebRTC", direct, () => delete window.RTCPeerConnection],
    ])("falls back to the room when one side %s", async (_name, query, prepare = undefined) => {
      await expectBothWays(await duel(direct, query, prepare), "room");
    });

    it("falls back when a link silently dies in one direction, and returns when it recovers", async () => {
      const pages = await duel(direct);
      await expectBothWays(pages, "direct");
      await pages[0].evaluate(async () => (await window.peer).muteLinks(true));
      await expectBothWays(pages, "room");
      await pages[0].evaluate(async () => (await window.peer).muteLinks(false));
      await expectBothWays(pages, "direct");
    });

    it("negotiates a new link when one closes", async () => {
      const pages = await duel(direct);
      await expectBothWays(pages, "direct");
      await pages[1].evaluate(async () => (await window.peer).closeLinks());
      await expectBothWays(pages, "direct");
    });

    it("carries on while a player's connection to a server of another origin is down", async () => {
      const line = await cable(host.port);
      const pages = await duel(direct, { ...direct, server: line.url });
      await expectBothWays(pages, "direct");
      line.cut();
      await until(async () => expect((await state(pages[1])).status).toBe("reconnecting"));
      await expectBothWays(pages, "direct");
      line.mend();
      await until(async () => expect((await state(pages[1])).status).toBe("connected"));
      await expectBothWays(pages, "direct");
    });

    it("refuses a misspelt ICE server at once", async () => {
      const page = await open({ route: "room" });
      const upgrade = page.evaluate(async () =>
        (await window.peer).upgrade({ iceServers: [{ urls: "stun" }] }),
      );
      await expect(upgrade).rejects.toThrow(/WebRtcTransport: correct iceServers/);
    });
  });
});
