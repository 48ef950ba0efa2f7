import type { Engine } from "reprise";
import { record } from "reprise/rewind";
import { createSave, indexedDbAdapter, SlotNotFoundError } from "reprise/save";
import { types } from "./arena.js";

/** All of the game's saving and recording. Each call answers with a line for the player. */
export function keepRecords(engine: Engine, slot: string) {
  const saves = createSave({ adapter: indexedDbAdapter({ namespace: "lantern-court" }) });
  const recorder = record(engine);
  let hasLoaded = false;
  let href = "";

  return {
    async quickSave() {
      await saves.saveGameSlot("game", slot, engine, { types });
      return "Saved.";
    },

    async quickLoad() {
      try {
        await saves.loadGameSlot("game", slot, engine, { types });
      } catch (error) {
        if (error instanceof SlotNotFoundError) return "Nothing is saved yet. 1 saves.";
        throw error;
      }
      hasLoaded = true;
      return "Loaded.";
    },

    downloadReplay() {
      const file = new Blob([JSON.stringify(recorder.snapshot())], { type: "application/json" });
      URL.revokeObjectURL(href);
      href = URL.createObjectURL(file);
      Object.assign(document.createElement("a"), { href, download: "lantern-court.replay.json" }).click();
      return hasLoaded
        ? "Downloaded the replay, which ends where you first loaded."
        : "Downloaded the replay.";
    },
  };
}
