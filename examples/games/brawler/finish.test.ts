import { explore } from "reprise/explore";
import { expect, it } from "vitest";
import startGame from "./game.js";

it("lets the explorer beat the first wave", async () => {
  const goal = (engine) => engine.scenes.active.match.wave > 0;
  const { findings } = await explore(startGame, { goal, frames: 200_000, stopAtGoal: true });
  expect(findings.map(({ message }) => message)).toEqual(["The goal was reached."]);
});
