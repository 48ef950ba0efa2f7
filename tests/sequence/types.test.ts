import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, it } from "vitest";

const root = fileURLToPath(new URL("../..", import.meta.url));

const SOURCE = `
import { Component, Scene, Transform } from "reprise";
import * as sequence from "reprise/sequence";

class Glow extends Component {
  power = 0;
  radius = 0;
  label = "";
}
class Follows extends Component {
  target = this.entity;
}
class Aim extends Component {
  target = 3;
}
declare const lair: Scene & { doors: number };

sequence.tweenTo(1, "backOutIn", sequence.targetField2(Glow, "power", "radius"), 1, 2);
sequence.sourceKey("hero", Transform, ["x", "y", "rotation"]);
sequence.sourceRelated(Follows, Glow, ["power"]);
sequence.registerAction(lair, "lock", (scene) => scene.doors++);
sequence.playTween("fade", sequence.bind("boss"), { mode: "pingPong", channel: "look" });

// @ts-expect-error no such field
sequence.targetField(Glow, "powr");
// @ts-expect-error not a number
sequence.targetAngle(Glow, "label");
// @ts-expect-error only a Transform has it
sequence.sourceOwn(Glow, ["x"]);
// @ts-expect-error no such easing
sequence.tweenTo(1, "circIn", "transform.x", 1);
// @ts-expect-error no such target
sequence.tweenTo(1, "linear", "transform.z", 1);
// @ts-expect-error not a relationship
sequence.sourceRelated(Aim, Glow, ["power"]);
// @ts-expect-error a timeline has no frame clock
sequence.timeline("t", [], { clock: "frame" });
// @ts-expect-error an operation is not a step
sequence.define("p", [sequence.tweenWait(1)]);
`;

it("refuses at compile time a field that the component lacks and an unknown easing", () => {
  const { config } = ts.readConfigFile(`${root}tsconfig.json`, ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, include: [], files: [] }, ts.sys, root);
  const file = `${root}sample.ts`;
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === file ? SOURCE : ts.sys.readFile(name));
  const program = ts.createProgram([file], { ...options, types: [] }, host);
  const errors = program.getSemanticDiagnostics(program.getSourceFile(file));
  expect(errors.map((error) => `${SOURCE.slice(error.start).split("\n", 2)}: ${error.code}`)).toEqual([]);
});
