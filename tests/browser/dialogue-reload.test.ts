import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer } from "vite";
import { expect, it, onTestFinished } from "vitest";
import { describeWithChromium, launchChromium } from "../support/browser.js";
import { gameSettings } from "../support/test-build.js";

const MAIN = `
  import { Engine, Scene } from "reprise";
  import { DialogueKey, DialoguePlugin, inkStory } from "reprise/dialogue";
  class Inn extends Scene {
    name = "inn";
    onEnter() { this.use(DialogueKey).run("inn"); }
  }
  const engine = new Engine({ autoRun: false }).use(new DialoguePlugin({ story: inkStory("story.ink") }));
  await engine.start();
  await engine.scenes.push(new Inn());
  window.next = () => {
    const dialogue = engine.context.resolve(DialogueKey);
    dialogue.advance();
    engine.loop.tick(16);
    return dialogue.line.text;
  };`;

describeWithChromium("hot reload of a story", () => {
  it(
    "shows an error by its line, and after the fix goes on from the same line",
    { tags: "long" },
    async () => {
      const root = realpathSync(mkdtempSync(join(tmpdir(), "reprise-story-")));
      const write = (lines) => writeFileSync(join(root, "public/story.ink"), `=== inn\n${lines}\n-> END\n`);
      mkdirSync(join(root, "public"));
      write("One\nTwo\nThree");
      writeFileSync(join(root, "main.ts"), MAIN);
      writeFileSync(
        join(root, "index.html"),
        `<link rel="icon" href="data:,"><script type="module" src="/main.ts"></script>`,
      );
      const server = await createServer(await gameSettings(root));
      onTestFinished(() => server.close().then(() => rmSync(root, { recursive: true, force: true })));
      await server.listen();
      const browser = await launchChromium();
      onTestFinished(() => browser.close());
      const page = await browser.newPage();
      const said = [];
      page.on("console", (message) => message.text().startsWith("[reprise]") && said.push(message.text()));
      await page.goto(server.resolvedUrls.local[0], { timeout: 120_000 });
      await page.waitForFunction("window.next", null, { timeout: 120_000 });
      expect(await page.evaluate("next()")).toBe("Two");

      write("One\nTwo\n-> nowhere");
      await expect.poll(() => said.at(-1)).toMatch(/story\.ink:4: .*nowhere/);
      write("Zero\nOne\nTwo\nTwo and a half\nThree");
      await expect.poll(() => said.at(-1)).toMatch(/^\[reprise\] Reloaded.*play goes on/);
      expect(await page.evaluate("next()")).toBe("Two and a half");
    },
  );
});
