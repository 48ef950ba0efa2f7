// The pause menu of the crates and the cutscene. The games that `reprise new` copies each have their own.
import type { Engine, Scene } from "reprise";
import { InputManagerKey } from "reprise/input";
import { downloadReplay, record } from "reprise/rewind";
import { indexedDbAdapter, quickSave } from "reprise/save";
import { type MenuOptions, offerPauseMenu, showNotice } from "reprise/ui";

interface Options extends Omit<MenuOptions, "choices"> {
  /** Names the game's storage and its replay file. */
  readonly game: string;
  readonly firstScene: () => Scene;
}

/** Starts recording, and offers a quick save and the replay in a menu and on the actions `save`, `load` and `replay`. */
export function offerMenuAndSaveKeys(engine: Engine, { game, firstScene, ...menu }: Options): void {
  const recorder = record(engine);
  const slot = quickSave(engine, { adapter: indexedDbAdapter({ namespace: game }) });
  const choices = {
    Resume() {},
    Save: () => slot.save().then(showNotice),
    Load: () => slot.load().then(showNotice),
    Restart: () => engine.scenes.replace(firstScene()),
    "Download the replay"() {
      downloadReplay(recorder, `${game}.replay.json`);
      showNotice("Downloaded the replay.");
    },
  };
  offerPauseMenu(engine, { title: "Paused", ...menu, choices });

  // `local` is this machine's devices, which are neither recorded nor rewound.
  const { local } = engine.context.resolve(InputManagerKey);
  local.onAction("save", choices.Save);
  local.onAction("load", choices.Load);
  local.onAction("replay", choices["Download the replay"]);
}
