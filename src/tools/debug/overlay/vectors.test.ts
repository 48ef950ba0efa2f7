import { advanceFrames } from "reprise";
import { DebugPlugin, DebugRegistryKey, ScrubberKey } from "reprise/debug";
import { describe, expect, it, vi } from "vitest";
import { spawnWith, startGame } from "../../../history/rewind/game.fixture.js";

async function start(members = {}) {
  const { engine, scene } = await startGame({ plugins: [new DebugPlugin()] });
  const registry = engine.context.resolve(DebugRegistryKey);
  const probe = spawnWith(scene, { frames: 0, ...members });
  const read = vi.fn(() => null);
  const dispose = registry.drawVector(probe.entity, read);
  const isShown = () => {
    read.mockClear();
    registry._contributors.get("vectors").drawWorld({ isFlagEnabled: () => true, forScene: () => ({}) });
    return read.mock.calls.length > 0;
  };
  return { engine, registry, probe, read, dispose, isShown, scrubber: engine.context.resolve(ScrubberKey) };
}

describe("drawVector", () => {
  it("asks for no vector while it is hidden, or after its disposer", async () => {
    const { engine, read, dispose, isShown } = await start();
    advanceFrames(engine, 3);
    expect(read).not.toHaveBeenCalled();
    expect(isShown()).toBe(true);
    dispose();
    expect(isShown()).toBe(false);
  });

  it("ends with the entity's life, and comes back with it", async () => {
    const { engine, probe, dispose, isShown, scrubber } = await start({
      update() {
        if (++this.frames === 5) this.entity.destroy();
      },
    });
    probe.addCleanup(dispose);
    advanceFrames(engine, 10);
    expect(isShown()).toBe(false);
    scrubber.seek(2);
    expect(isShown()).toBe(true);
  });

  it("names a bad argument", async () => {
    const { registry, probe } = await start();
    expect(() => registry.drawVector(probe.entity, { x: 1, y: 0 })).toThrow(/drawVector.*a function/);
    expect(() => registry.drawVector(probe.entity, () => null, { scale: NaN })).toThrow(/scale/);
  });
});
