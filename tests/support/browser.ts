import { PNG } from "pngjs";
import { afterAll, afterEach, describe, it } from "vitest";
import { chromiumPath, launchChromium as launch } from "../../scripts/chromium.js";
import { repositoryRoot, serveRepository } from "./repository-server.js";
import { Tabs } from "./tabs.js";

const NO_CHROMIUM =
  "No Chromium was found. Install one (on Debian: apt-get install chromium-headless-shell), or set CHROME_PATH to its executable.";

export { chromiumPath, repositoryRoot };

/** A browser whose pages wait long enough for a loaded machine. */
export async function launchChromium(args = []) {
  const browser = await launch(args);
  return browser.on("context", (context) => context.setDefaultTimeout(120_000));
}

/**
 * Lets the game of the page's global `engine` run without drawing, which with no GPU is most of its cost. `pixelsOf`
 * still draws the moment that it looks at.
 */
export async function drawOnlyForPixels(page) {
  await page.evaluate(`import("/src/presentation/renderer/index.ts").then(({ RendererKey }) => {
    const renderer = engine.context.resolve(RendererKey);
    renderer.drawingEnabled = false;
    window.drawOnce = () => renderer.render();
  })`);
  page.drawOnce = () => page.evaluate("drawOnce()");
}

/** A screenshot of a page or an element, with `at(x, y)` giving `[r, g, b, a]`. */
export async function pixelsOf(target, options) {
  await target.drawOnce?.();
  const { width, height, data } = PNG.sync.read(await target.screenshot(options));
  const at = (x, y) => {
    const offset = (Math.floor(y) * width + Math.floor(x)) * 4;
    return [...data.subarray(offset, offset + 4)];
  };
  return { width, height, data, at };
}

/** `describe` when there is a Chromium. With none its tests are skipped, which under CI is a failure. */
export function describeWithChromium(name, body) {
  if (chromiumPath) return describe(name, body);
  if (!process.env.CI) {
    console.warn(`Skipping "${name}". ${NO_CHROMIUM}`);
    return describe.skip(name, body);
  }
  describe(name, () =>
    it("has a browser to run in", () => {
      throw new Error(NO_CHROMIUM);
    }),
  );
}

/** What the suites of one process share. */
const shared = it
  // eslint-disable-next-line no-empty-pattern -- Vitest reads from the pattern which fixtures one needs.
  .extend("server", { scope: "worker" }, async ({}, { onCleanup }) => {
    const server = await serveRepository();
    onCleanup(server.close);
    return server;
  })
  .extend("tabs", { scope: "worker" }, async ({ server }, { onCleanup }) => {
    const browser = await launchChromium();
    onCleanup(() => browser.close());
    return new Tabs(browser, `${server.url}/blank`);
  });

/**
 * A suite with a browser and a server. `body` gets `{ open, url }`:
 *
 * - `open("/examples/games/crates/")` opens a page of the repository.
 * - `open("/tests/browser/fit.fixture.ts")` opens a blank page with that module as the global `fixture`.
 *
 * The second argument is Playwright's page options. A page lasts for its test, or with `forSuite` for the suite. An
 * uncaught error in a page fails the test, unless the test empties `page.errors`. A suite or a page that never looks at
 * pixels says `draws: false`. `files` are served too, by their paths. With `args` or `start` the suite has a browser of
 * its own, and each page a new tab.
 */
export function describeInBrowser(
  name,
  body,
  { args, start, files = {}, draws = true, suite = describeWithChromium } = {},
) {
  suite(name, () => {
    let server, tabs;
    const [ofTest, ofSuite] = [[], []];
    const giveBack = (taken) => Promise.all(taken.splice(0).map((tab) => tabs.giveBack(tab)));

    shared.beforeAll(({ server: given }) => {
      server = given;
      for (const [path, file] of Object.entries(files)) server.files.set(path, file);
      return () => Object.keys(files).forEach((path) => server.files.delete(path));
    });
    if (args || start)
      shared.beforeAll(async () => {
        tabs = new Tabs(await (start ?? launchChromium)(args));
        return () => tabs.browser.close();
      });
    else shared.beforeAll(({ tabs: given }) => void (tabs = given));
    afterEach(async ({ task }) => {
      const used = [...ofTest, ...ofSuite];
      const errors = used.flatMap(({ page }) => page.errors.splice(0));
      // Its page may be stuck.
      if (task.result?.state === "fail") for (const tab of used) tab.isSpent = true;
      await giveBack(ofTest);
      if (errors.length > 0) throw errors[0];
    });
    afterAll(() => giveBack(ofSuite));

    body({
      url: (path = "") => server.url + path,
      async open(path = "/blank", { forSuite = false, ...options } = {}) {
        const tab = await tabs.take({ viewport: { width: 800, height: 600 }, draws, ...options });
        (forSuite ? ofSuite : ofTest).push(tab);
        const page = Object.assign(tab.page, { errors: [] });
        // Vite's client looks for a socket that this server does not offer, which Firefox reports as the page's error.
        page.on("pageerror", (error) => /ws:\/\/\S*\?token=/.test(String(error)) || page.errors.push(error));
        const isModule = /\.[jt]sx?$/.test(path);
        const address = server.url + (isModule ? "/blank" : path);
        // A tab that is used again is on a new blank page already.
        if (page.url() !== address) await page.goto(address);
        // As text, because Vitest would rewrite an import() in a function.
        if (isModule)
          await page.evaluate(`import(${JSON.stringify(path)}).then((m) => void (window.fixture = m))`);
        return page;
      },
    });
  });
}
