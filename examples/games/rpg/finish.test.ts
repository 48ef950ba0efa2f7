import { explore } from "reprise/explore";
import { playReplay } from "reprise/rewind";
import { expect, it, onTestFinished } from "vitest";
import startGame from "./game.js";

it("lets the explorer take the quest, and leave the village for the crypt", async () => {
  const engine = await startGame();
  onTestFinished(() => engine.destroy());
  // With no goal given, it looks for a way to another scene or map.
  const { findings } = await explore(engine, { frames: 300_000, stopAtGoal: true });
  expect(findings.map(({ message }) => message)).toEqual(['The game went on to the scene "room".']);
  await playReplay(engine, findings[0].replay);
  expect(engine.scenes.active.place).toBe("crypt");
});
