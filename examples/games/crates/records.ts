import type { Engine } from "reprise";
import { record } from "reprise/rewind";
import { createSave, indexedDbAdapter, SlotNotFoundError } from "reprise/save";
import { types } from "./yard.js";

/** All of the game's saving and recording. Each call answers with a line for the player. */
export function keepRecords(engine: Engine) {
  const saves = createSave({ adapter: indexedDbAdapter({ namespace: "crates" }) });
  const recorder = record(engine);
  let hasLoaded = false;
  let href = "";

  return {
    async quickSave() {
      await saves.saveGameSlot("game", "quick", engine, { types });
      return "Saved.";
    },

    async quickLoad() {
      try {
        await saves.loadGameSlot("game", "quick", engine, { types });
      } catch (error) {
        if (error instanceof SlotNotFoundError) return "Nothing is saved yet. K saves.";
        throw error;
      }
      hasLoaded = true;
      return "Loaded.";
    },

    downloadReplay() {
      const file = new Blob([JSON.stringify(recorder.snapshot())], { type: "application/json" });
      URL.revokeObjectURL(href);
      href = URL.createObjectURL(file);
      Object.assign(document.createElement("a"), { href, download: "crates.replay.json" }).click();
      return hasLoaded
        ? "Downloaded the replay, which ends where you first loaded."
        : "Downloaded the replay.";
    },
  };
}
