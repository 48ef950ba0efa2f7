import { Component, createTestEngine, defineEvent, Entity, Scene, Transform } from "reprise";
import { loadGame, saveGame } from "reprise/save";

export const Tick = defineEvent("styles:tick");

export class Hero extends Entity {
  hp = 100;
  setup() {
    this.add(new Transform());
  }
}

/** Destroys its entity after so many frames. */
export class Life extends Component {
  constructor(frames) {
    super();
    this.frames = frames;
  }
  update() {
    if (--this.frames <= 0) this.entity.destroy();
  }
}

/** A game of one scene, which calls `play(scene, frame)` and then emits `Tick` on every frame. */
export async function gameOf(classes, enter, play) {
  class Level extends Scene {
    name = "level";
    frame = 0;
    total = 0;
    onEnter() {
      enter(this);
      this.systems.add({
        update: () => {
          play(this, ++this.frame);
          this.emit(Tick);
        },
      });
    }
  }
  const engine = await createTestEngine({ seed: 3 });
  await engine.scenes.push(new Level());
  const types = { Level, Hero, Life, ...classes };
  /** A fresh engine that has loaded a save of another. */
  const copy = async (from = engine) => {
    const other = await createTestEngine({ seed: 9 });
    await loadGame(other, JSON.parse(JSON.stringify(saveGame(from, { types }))), { types });
    return other;
  };
  return { engine, copy };
}
