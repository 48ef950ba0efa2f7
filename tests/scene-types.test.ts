import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, it } from "vitest";

const root = fileURLToPath(new URL("..", import.meta.url));

const SOURCE = `
import { Engine, LoadingScene, Scene, SceneDirectorKey } from "reprise";

class Title extends Scene {
  readonly name = "title";
}
class Cave extends Scene<{ depth: number }> {
  readonly name = "cave";
  override init() {}
}
class Shop extends Scene {
  readonly name = "shop";
  override init(_data: { coins: number }) {}
}
class Credits extends Scene<void> {
  readonly name = "credits";
}
class Boot extends LoadingScene {
  readonly target = new Cave();
  override readonly minDuration = 0.5;
}
const engine = new Engine({ scenes: { title: Title, cave: Cave, shop: { scene: Shop }, credits: Credits, boot: Boot } });
const { director } = engine;

export const anyEngine: Engine = engine;
void director.change("title");
void director.change("credits", { suspendCurrent: true });
void director.change("cave", { data: { depth: 1 } });
void director.preload(Shop, { data: { coins: 1 } });
void engine.scenes.push(new Cave(), { data: { depth: 1 } });

// @ts-expect-error no such key
void director.change("tilte");
// @ts-expect-error no such key
void director.restore("tilte");
// @ts-expect-error no data
void director.change("cave");
// @ts-expect-error no data
void director.preload("shop", {});
// @ts-expect-error the wrong data
void engine.context.resolve(SceneDirectorKey).change(Cave, { data: { depth: "1" } });
export class Busy extends Title {
  // @ts-expect-error a scene has no per-frame hook
  override update() {}
}
`;

it("refuses at compile time a wrong scene key and missing data", () => {
  const { config } = ts.readConfigFile(`${root}tsconfig.json`, ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, include: [], files: [] }, ts.sys, root);
  const file = `${root}sample.ts`;
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === file ? SOURCE : ts.sys.readFile(name));
  const program = ts.createProgram([file], { ...options, types: [] }, host);
  const errors = program.getSemanticDiagnostics(program.getSourceFile(file));
  expect(errors.map((error) => `${SOURCE.slice(error.start).split("\n", 2)}: ${error.code}`)).toEqual([]);
});
