import { build } from "vite";
import { expect, it } from "vitest";
import { sourceAliases } from "../../scripts/source-aliases.js";

/** The source files that a production build of this game has any code from. */
async function filesIn(source) {
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias: sourceAliases },
    plugins: [
      {
        name: "game",
        resolveId: (id) => (id === "game" ? id : null),
        load: (id) => (id === "game" ? source : null),
      },
    ],
    build: { write: false, minify: false, rollupOptions: { input: "game", external: [/pixi/, /rapier/] } },
  });
  return output.flatMap(({ modules = {} }) =>
    Object.keys(modules).filter((id) => modules[id].renderedLength > 0),
  );
}

it("is in a build only when the game imports it", async () => {
  const game = (condition) => `
    import { Engine } from "reprise";
    import { PhysicsPlugin } from "reprise/physics";
    import { RendererPlugin } from "reprise/renderer";
    import { RewindPlugin } from "reprise/rewind";
    const engine = new Engine().use(new PhysicsPlugin()).use(new RendererPlugin({})).use(new RewindPlugin());
    if (${condition}) engine.use(new (await import("reprise/debug")).DebugPlugin());`;
  const debugFiles = async (condition) =>
    (await filesIn(game(condition))).filter((id) => id.includes("/tools/debug/"));
  expect(await debugFiles("false")).toEqual([]);
  expect((await debugFiles("true")).length).toBeGreaterThan(10);
});
