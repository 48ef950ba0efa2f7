/* global engine, session */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, expect, it } from "vitest";
import { describeWithChromium, launchChromium, pixelsOf, repositoryRoot } from "../support/browser.js";

describeWithChromium("npm run online", () => {
  let server, browser, url;
  const problems = [];

  beforeAll(async () => {
    server = spawn(process.execPath, ["examples/games/brawler-online/serve.js", "--port", "0"], {
      cwd: repositoryRoot,
      stdio: ["ignore", "pipe", "inherit"],
    });
    // The pages find each other on this machine alone, with no multicast name lookup.
    browser = await launchChromium([
      "--disable-features=WebRtcHideLocalIpsWithMdns",
      "--allow-loopback-in-peer-connection",
    ]);
    for await (const line of createInterface(server.stdout)) {
      if ((url = /^Open (\S+)/.exec(line)?.[1])) break;
    }
    expect(url, "the address that the command prints").toBeDefined();
  }, 120_000);

  afterAll(async () => {
    await browser?.close();
    if (server?.kill()) await once(server, "exit");
  });

  async function open(address) {
    const context = await browser.newContext({ viewport: { width: 400, height: 420 } });
    context.setDefaultTimeout(120_000);
    const page = await context.newPage();
    page.on("pageerror", (error) => problems.push(error));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    await page.goto(address);
    await stopDrawing(page);
    return page;
  }

  /** Drawing without a GPU would take most of the time. */
  async function stopDrawing(page) {
    await page.waitForFunction("window.session");
    await page.evaluate("renderer.drawingEnabled = false");
  }

  async function agree(pages) {
    const everywhere = (call, ...args) => Promise.all(pages.map((page) => page[call](...args)));
    await everywhere(
      "waitForFunction",
      () => session.status === "playing" && [0, 1].every((seat) => session.isPresent(seat)),
    );
    const frame = Math.ceil(Math.max(...(await everywhere("evaluate", "session.frame"))) / 10) * 10 + 30;
    await everywhere("waitForFunction", (frame) => session.confirmedFrame >= frame, frame);
    const [first, second] = await everywhere(
      "evaluate",
      (frame) => ({ sum: session.checksumAt(frame), desync: session.desync?.message }),
      frame,
    );
    expect(first).toEqual({ sum: expect.any(String), desync: undefined });
    expect(second).toEqual(first);
    expect(problems).toEqual([]);
  }

  it("has two pages fight the brawler's foes and agree, also after one reloads", async () => {
    const first = await open(url);
    const second = await open(await first.inputValue("#link"));
    const weapons = () => engine.scenes.active.match.heroes.map((hero) => hero.weapon).join();
    await agree([first, second]);

    await second.keyboard.press("KeyE");
    await expect.poll(() => first.evaluate(weapons), { timeout: 60_000 }).toBe("sword,hammer");
    const hasFoeFallen = () => {
      const { wave, state, foes } = engine.scenes.active.match;
      return wave > 0 || (state === "fight" && foes.length < 3);
    };
    const strike = async () => {
      await Promise.all([first, second].map((page) => page.keyboard.press("KeyJ")));
      return first.evaluate(hasFoeFallen);
    };
    await expect.poll(strike, { interval: 100, timeout: 120_000, message: "a foe falls" }).toBe(true);
    await agree([first, second]);

    await second.reload();
    await stopDrawing(second);
    await agree([first, second]);
    expect(await second.textContent("#stats")).toMatch(/player 2.*ping +\d+ ms.*rollbacks \d+/s);
    await second.evaluate("renderer.drawingEnabled = true");
    const showsHealthBar = async () =>
      (await pixelsOf(second)).data.includes(Buffer.of(0xff, 0x5d, 0x6c, 0xff));
    await expect.poll(showsHealthBar, { timeout: 60_000 }).toBe(true);
    expect(problems).toEqual([]);
  }, 300_000);
});
