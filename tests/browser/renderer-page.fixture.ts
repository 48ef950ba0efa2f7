import { afterEach } from "vitest";
import { art } from "../../src/presentation/renderer/renderer.fixture.js";
import { describeInBrowser } from "../support/browser.js";

export const [BLACK, RED, GREEN, BLUE, YELLOW, WHITE] = [
  "#000000",
  "#ff0000",
  "#00ff00",
  "#0000ff",
  "#ffff00",
  "#ffffff",
];

const files = {
  ...Object.fromEntries(Object.entries(art).map(([name, body]) => [`/art/${name}`, { body }])),
  "/art/gone.png": { status: 404 },
  "/art/busy.png": { status: 503 },
};

/**
 * A suite whose pages have the globals of renderer.fixture.ts, and the test art under `/art/`. `run(fn, argument)`
 * uses one shared page, since loading Pixi is most of a test's time; `open(options)` gives a page of its own.
 */
export function describeOnStage(name, body, { args } = {}) {
  function suite({ open: openPath, url }) {
    let shared;
    const open = (options) => openPath("/tests/browser/renderer.fixture.ts", options);
    afterEach(() => shared?.evaluate(() => window.engine?.destroy()));

    body({
      open,
      url,
      run: async (test, argument, options) =>
        (options ? await open(options) : (shared ??= await open({ forSuite: true }))).evaluate(
          test,
          argument,
        ),
    });
  }
  describeInBrowser(name, suite, { args, files });
}
