import { describe, expect, it } from "vitest";
import { Component, Entity, Transform } from "reprise";
import { checksum, DesyncError, syncTest } from "reprise/rewind";
import { play, press, startGame } from "./game.fixture.js";

async function failureOf(Brain) {
  class Goblin extends Entity {
    setup() {
      this.add(new Transform());
      this.add(new Brain());
    }
  }
  const { engine, scene } = await startGame();
  scene.spawn(Goblin);
  try {
    syncTest(engine, { frames: 60, rollback: 8 });
  } catch (error) {
    return error;
  }
}

describe("syncTest", () => {
  it("passes a game that keeps the rules, and leaves it where plain play would", async () => {
    const [tested, plain] = [await startGame(), await startGame()];
    syncTest(tested.engine, { frames: 100, input: (frame) => press(tested.input, frame) });
    expect(checksum(tested.engine)).toBe(play(plain, 100).get(100));
  });

  it("names the entity, component and field that Math.random reached, before what followed from it", async () => {
    const error = await failureOf(
      class Brain extends Component {
        timer = 0;
        ticks = 0;
        update() {
          if (++this.ticks < 13) return;
          this.timer = Math.random();
          this.entity.get(Transform).translate(this.timer, 0);
        }
      },
    );
    expect(error).toBeInstanceOf(DesyncError);
    expect([error.frame, error.path]).toEqual([13, "Goblin#2.Brain.timer"]);
    expect(error.message).toMatch(/frame 13[^]*Goblin#2\.Brain\.timer[^]*Math\.random/);
  });

  it("finds a module variable", async () => {
    let calls = 0;
    const error = await failureOf(
      class Brain extends Component {
        memory = { seen: [0] };
        update() {
          this.memory.seen[0] = ++calls;
        }
      },
    );
    expect([error.frame, error.path]).toEqual([1, "Goblin#2.Brain.memory.seen[0]"]);
  });

  it("finds a #private field by the field that it reaches", async () => {
    const error = await failureOf(
      class Brain extends Component {
        #steps = 0;
        timer = 0;
        update() {
          this.timer = ++this.#steps;
        }
      },
    );
    expect(error.path).toBe("Goblin#2.Brain.timer");
    expect(error.message).toContain("#private");
  });

  it("refuses bad options before it runs a frame", async () => {
    const { engine } = await startGame();
    expect(() => syncTest(engine, { rollback: 0 })).toThrow(/syncTest: rollback.*got 0/);
    expect(engine.loop.frameCount).toBe(0);
  });
});
