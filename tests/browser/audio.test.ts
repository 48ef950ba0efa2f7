import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { describeInBrowser } from "../support/browser.js";

describeInBrowser("audio in a browser", suite, {
  args: ["--autoplay-policy=document-user-activation-required"],
  draws: false,
});

function suite({ open }) {
  async function unlocked(config) {
    const page = await open("/tests/browser/audio.fixture.ts");
    await page.evaluate((config) => boot(config), config);
    await page.mouse.click(5, 5);
    await page.waitForFunction(() => audio.isUnlocked());
    return page;
  }

  it.each([
    ["click", (page) => page.mouse.click(5, 5)],
    ["key", (page) => page.keyboard.press("a")],
    ["tap", (page) => page.touchscreen.tap(5, 5)],
  ])("is silent until the first %s, and then plays what is still going", async (_name, gesture) => {
    const page = await open("/blank", { hasTouch: true });
    // The browser takes Playwright's own evaluate for a gesture.
    const session = await page.context().newCDPSession(page);
    const ask = async (expression) => {
      const reply = await session.send("Runtime.evaluate", {
        expression,
        awaitPromise: true,
        returnByValue: true,
      });
      expect(reply.exceptionDetails).toBeUndefined();
      return reply.result.value;
    };
    const before = await ask(`(async () => {
      await import("/tests/browser/audio.fixture.ts");
      await boot();
      window.told = [];
      audio.onUnlock(() => told.push("kept"));
      audio.onUnlock(() => told.push("withdrawn"))();
      audio.play(game.hum, { loop: true, volume: 0.5 });
      const missed = audio.play(game.hum);
      step(Math.ceil(missed.duration * 60) + 1);
      dispatchEvent(new Event("click"));
      await sleep(200);
      step();
      return [device.state, audio.isUnlocked(), told, probe.starts, missed.playing];
    })()`);
    expect(before).toEqual(["suspended", false, [], 0, false]);
    await gesture(page);
    const after = await ask(`(async () => {
      await until(() => audio.isUnlocked());
      audio.onUnlock(() => told.push("late"));
      step();
      return [await level(), told, probe.starts];
    })()`);
    expect(after).toEqual([0.25, ["kept", "late"], 1]);
  });

  it("loads encoded files with about the length that the browser decodes", async () => {
    const page = await open("/tests/browser/audio.fixture.ts");
    const files = readdirSync(new URL("../fixtures/sounds", import.meta.url)).filter(
      (name) => name !== "README.md",
    );
    const lengths = await page.evaluate(async (files) => {
      await boot();
      const handles = files.map((name) => sfx.sound(`/tests/fixtures/sounds/${name}`));
      await engine.assets.loadAll(handles);
      return handles
        .map((handle) => engine.assets.get(handle))
        .map((clip) => [clip.duration, clip.buffer.duration]);
    }, files);
    expect(lengths).toHaveLength(14);
    lengths.forEach(([read, decoded], i) => expect(Math.abs(read - decoded), files[i]).toBeLessThan(0.025));
  });

  it("is as loud as master times channel times sound, and follows mute, pause and blur", async () => {
    const page = await unlocked({ masterVolume: 0.8, channels: { music: { volume: 0.5 } } });
    const levels = await page.evaluate(async () => {
      const sound = audio.play(game.hum, { channel: "music", volume: 0.5, loop: true });
      const heard = [];
      for (const change of [
        () => {},
        () => audio.muteChannel("music"),
        () => (audio.unmuteChannel("music"), (sound.volume = 1)),
        () => dispatchEvent(new Event("blur")),
        () => dispatchEvent(new Event("focus")),
        () => audio.pauseChannel("music"),
        () => audio.resumeChannel("music"),
      ]) {
        change();
        step();
        heard.push(await level());
      }
      return heard;
    });
    expect(levels).toEqual([0.1, 0, 0.2, 0, 0.2, 0, 0.2]);
  });

  it("starts a sound once over three rollbacks, and stops it when its future is discarded", async () => {
    const page = await unlocked();
    const seen = await page.evaluate(async () => {
      window.onFrame = (frame) => frame === 10 && audio.play(game.hum, { loop: true });
      step(8);
      const before = checkpoint(engine);
      step(8);
      for (let i = 0; i < 3; i++) {
        again(before, 8 + i);
        step();
      }
      const heard = await level();
      window.onFrame = undefined;
      again(before, 11);
      step();
      return [heard, await level(), probe.starts];
    });
    expect(seen).toEqual([0.5, 0, 1]);
  });

  it("goes back to the simulation's place after a stall, and does not repeat a short sound", async () => {
    const page = await unlocked();
    const { offsets, position } = await page.evaluate(async () => {
      await engine.assets.loadAll([game.beep]);
      const music = audio.play(game.hum, { loop: true });
      audio.play(game.beep);
      step();
      const end = device.currentTime + 0.8;
      await until(() => device.currentTime > end);
      step();
      return { offsets: probe.offsets, position: music.position };
    });
    expect(position).toBeLessThan(0.1);
    expect(offsets).toEqual([0, 0, position]);
  });

  it("comes back from a suspension when the tab returns, or at the next gesture", async () => {
    const page = await unlocked();
    await page.evaluate(() => (audio.play(game.hum, { loop: true }), step()));
    for (const wake of [
      () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange"))),
      () => page.keyboard.press("a"),
    ]) {
      await page.evaluate(() => device.suspend().then(() => sleep(30)));
      await wake();
      await page.waitForFunction(() => device.state === "running");
      expect(await page.evaluate(() => (step(), level()))).toBe(0.5);
    }
  });

  it("leaves no node behind after 100 scene changes", async () => {
    const page = await unlocked();
    const counts = await page.evaluate(async () => {
      for (let i = 0; i < 100; i++) {
        await engine.scenes.replace(new game.Gig());
        step(8);
      }
      await engine.scenes.pop();
      step(20);
      await until(() => probe.connected.size <= 2);
      return [probe.starts, probe.connected.size];
    });
    // A busy machine stalls, which starts a sound again.
    expect(counts[0]).toBeGreaterThanOrEqual(200);
    // The master and the one channel.
    expect(counts[1]).toBe(2);
  });
}
