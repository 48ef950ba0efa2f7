import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startRoomServer } from "reprise/netplay/server";
import { build } from "vite";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { sourceAliases } from "../../scripts/source-aliases.js";
import { describeWithChromium, launchChromium } from "../support/browser.js";

describeWithChromium("two pages in a session through the real server", () => {
  let folder, host, browser;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "reprise-session-"));
    const input = fileURLToPath(new URL("netplay-session.fixture.ts", import.meta.url));
    await build({
      configFile: false,
      logLevel: "error",
      resolve: { alias: sourceAliases },
      build: { outDir: folder, rolldownOptions: { input, output: { entryFileNames: "page.js" } } },
    });
    const html = '<link rel="icon" href="data:,"><script type="module" src="page.js"></script>';
    writeFileSync(join(folder, "index.html"), html);
    host = await startRoomServer({ port: 0, staticDir: folder });
    // The pages find each other on this machine alone, with no multicast name lookup.
    browser = await launchChromium([
      "--disable-features=WebRtcHideLocalIpsWithMdns",
      "--allow-loopback-in-peer-connection",
    ]);
  });

  afterAll(async () => {
    await browser?.close();
    await host?.close();
    rmSync(folder, { recursive: true });
  });

  async function open(query) {
    const context = await browser.newContext();
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    await page.goto(`${host.url}/?${new URLSearchParams(query)}`);
    await page.waitForFunction("window.peer");
    return page;
  }

  async function fight(pages, route) {
    const everywhere = (call, script) => Promise.all(pages.map((page) => page[call](script)));
    await everywhere("waitForFunction", `peer.session.status === "playing" && peer.route() === "${route}"`);
    await everywhere("waitForFunction", "peer.session.isPresent(0) && peer.session.isPresent(1)");
    const [before] = await everywhere("evaluate", "[peer.luck(0), peer.luck(1)]");
    for (const key of ["KeyD", "Space", "KeyA", "Space"]) {
      await Promise.all(pages.map((page) => page.keyboard.press(key, { delay: 120 })));
    }
    const frame = Math.ceil(Math.max(...(await everywhere("evaluate", "peer.session.frame"))) / 10) * 10 + 30;
    await everywhere("waitForFunction", `peer.session.confirmedFrame >= ${frame}`);
    const outcome = `({ sum: peer.session.checksumAt(${frame}), desync: peer.session.desync?.message, luck: [peer.luck(0), peer.luck(1)] })`;
    const [first, second] = await everywhere("evaluate", outcome);
    expect(first).toEqual({ sum: expect.any(String), desync: undefined, luck: second.luck });
    expect(second).toEqual(first);
    for (const seat of [0, 1]) expect(first.luck[seat]).toBeGreaterThan(before[seat]);
  }

  it.each(["room", "direct"])(
    "end on one checksum by the %s route, also after one reloads",
    async (route) => {
      const first = await open({ route });
      const second = await open({ route, room: await first.evaluate("peer.room.code") });
      await fight([first, second], route);
      const luck = await first.evaluate("peer.luck(1)");

      await second.reload();
      await second.waitForFunction('window.peer?.session.status === "playing"');
      expect(await second.evaluate("[peer.room.rejoined, peer.luck(1)]")).toEqual([true, luck]);
      await fight([first, second], route);
    },
  );
});
