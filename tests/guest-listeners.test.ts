import { describe, expect, it } from "vitest";
import { advanceFrames, Component, defineEvent, Entity, transient } from "reprise";
import { checkpoint, checksum, restore, RewindKey, RewindPlugin } from "reprise/rewind";
import { kernelOf } from "../src/core/internal.js";
import { reload, sceneOf, start } from "./save-rules.fixture.js";

const Ring = defineEvent("guest-listeners:ring");

class Button extends Entity {
  static transient = true;
}

describe.each([
  ["a transient listener", Entity, (ear, bell, hear) => ear.listen(bell, Ring, transient(hear))],
  ["a transient listener of the scene", Entity, (ear, _bell, hear) => ear.listenScene(Ring, transient(hear))],
  ["a listener on a transient entity", Button, (ear, bell, hear) => ear.listen(bell, Ring, hear)],
])("%s, added by a simulated component", (_name, Bell, listen) => {
  let calls = 0;
  class Ear extends Component {
    onAdd() {
      listen(this, this.scene.findByKey("bell"), () => calls++);
    }
  }
  class Owl extends Entity {
    setup() {
      this.add(new Ear());
    }
  }

  /** How many listeners a ring reaches. */
  function ring(scene) {
    calls = 0;
    scene.findByKey("bell").emit(Ring);
    return calls;
  }

  describe.each([
    ["its component", (host) => host.add(new Ear()), (host) => host.remove(Ear)],
    ["its entity", (host) => host.spawnChild("owl", Owl), (host) => host.getChild("owl").destroy()],
  ])("and ended with %s", (_owner, begin, end) => {
    // It listens from the end of frame 3 to that of frame 7.
    const heardAt = (frame) => (frame >= 3 && frame < 8 ? 1 : 0);
    class Script extends Component {
      frame = 0;
      update() {
        if (++this.frame === 3) begin(this.entity);
        if (this.frame === 8) end(this.entity);
      }
    }
    const Stage = sceneOf((scene) => {
      scene.spawn(Bell, { key: "bell" });
      scene.spawn("host").add(new Script());
    });

    it("is as it was after any restore, and on each frame that runs again", async () => {
      const { engine, scene } = await start(Stage);
      const frames = Array.from({ length: 10 }, () => {
        const kept = { saved: checkpoint(engine), sum: checksum(engine) };
        advanceFrames(engine, 1);
        return kept;
      });
      for (const frame of [5, 1, 2, 6, 9, 3, 7, 0, 2, 4]) {
        restore(engine, frames[frame].saved);
        expect([frame, ring(scene), checksum(engine)]).toEqual([frame, heardAt(frame), frames[frame].sum]);
        advanceFrames(engine, 1);
        expect([frame, ring(scene)]).toEqual([frame, heardAt(frame + 1)]);
      }
    });

    it("is heard once after seeks that resimulate its frame", async () => {
      const { engine, scene } = await start(Stage);
      const { context } = engine;
      new RewindPlugin({ checkpointEvery: 5 }).install(context);
      advanceFrames(engine, 12);
      for (const frame of [4, 3, 11, 6, 2, 9, 7]) {
        context.resolve(RewindKey).seek(frame);
        expect([frame, ring(scene)]).toEqual([frame, heardAt(frame)]);
      }
    });

    it("comes back in a load, outlasts a restore there, and ends on time", async () => {
      const { engine } = await start(Stage);
      advanceFrames(engine, 4);
      const copy = await reload(engine, { Stage, Script, Ear, Owl });
      restore(copy.engine, checkpoint(copy.engine));
      expect(ring(copy.scene)).toBe(1);
      advanceFrames(copy.engine, 4);
      expect(ring(copy.scene)).toBe(0);
    });

    it("is let go of once history cannot reach it", async () => {
      const { engine } = await start(Stage);
      const kernel = kernelOf(engine);
      checkpoint(engine);
      advanceFrames(engine, kernel.historyFrames);
      expect(kernel.guests.listeners.size).toBe(1);
      advanceFrames(engine, 60);
      expect(kernel.guests.listeners.size).toBe(0);
    });
  });
});
