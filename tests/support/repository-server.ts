import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createServer } from "vite";
import { sourceAliases } from "../../scripts/source-aliases.js";
import { compilerPlugin } from "../../src/tools/compiler/vite-plugin.js";
import { testBuildPlugin } from "./test-build.js";

export const repositoryRoot = fileURLToPath(new URL("../../", import.meta.url));

const BLANK = {
  type: "text/html",
  body: '<!doctype html><link rel="icon" href="data:,"><body style="margin:0"></body>',
};

/**
 * Serves the repository on loopback, with the public imports pointing at the test build. `/blank` is an empty page.
 * `files` takes more such paths, as `{ body, status, type }`. Unlike `page.route`, that leaves the browser's caches on.
 */
export async function serveRepository() {
  const files = new Map([["/blank", BLANK]]);
  const server = await createServer({
    root: repositoryRoot,
    configFile: false,
    logLevel: "error",
    appType: "mpa",
    cacheDir: join(repositoryRoot, "node_modules/.vite-tests"),
    resolve: { alias: sourceAliases },
    server: { host: "127.0.0.1", port: 0, hmr: false, ws: false, watch: null },
    // Listed up front: a dependency discovered in mid-test would reload the page.
    optimizeDeps: {
      noDiscovery: true,
      include: [
        "pixi.js",
        "pixi.js/unsafe-eval",
        "pixi-filters",
        "pixi-filters/advanced-bloom",
        "pixi-filters/color-overlay",
        "pixi-filters/crt",
        "pixi-filters/adjustment",
        "pixi-filters/drop-shadow",
        "pixi-filters/glow",
        "pixi-filters/outline",
        "pixi-filters/pixelate",
        "pixi-filters/rgb-split",
        "@pixi/ui",
        "@dimforge/rapier2d-deterministic-compat",
        "@colyseus/sdk",
        "highlight.js/lib/core",
        "highlight.js/lib/languages/typescript",
        "saxes",
        "inkjs/full",
        "react",
        "react/jsx-runtime",
        "react/jsx-dev-runtime",
        "react-reconciler",
        "react-reconciler/constants.js",
      ],
    },
    plugins: [
      compilerPlugin({ include: ["**/*.fixture.{ts,tsx}", "examples"] }),
      testBuildPlugin(),
      {
        name: "test-files",
        configureServer: ({ middlewares }) => {
          middlewares.use(({ url }, response, next) => {
            const file = files.get(url.split("?")[0]);
            if (!file) return next();
            response.writeHead(file.status ?? 200, file.type && { "content-type": file.type }).end(file.body);
          });
        },
      },
    ],
  });
  await server.listen();
  return { url: server.resolvedUrls.local[0].replace(/\/$/, ""), files, close: () => server.close() };
}
