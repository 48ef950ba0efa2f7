import { expect, it, vi } from "vitest";
import { LoadingScene } from "../index.js";
import { deferred, file, settle, stageRig } from "./scenes.fixture.js";

async function rig(fields = {}) {
  const parts = await stageRig();
  const events: unknown[] = [];
  parts.engine.events.on("scene:loading:progress", ({ ratio }) => events.push(ratio));
  parts.engine.events.on("scene:loading:done", () => events.push("done"));
  class Boot extends LoadingScene {
    target = () => parts.scene("level", { preload: [file("x"), file("y")] });
    onEnter() {
      this.startLoading();
      this.startLoading();
    }
  }
  return { ...parts, events, boot: Object.assign(new Boot(), fields) };
}

it("reports progress, and hands over with each file fetched once", async () => {
  const { scenes, boot, events, names, files } = await rig();
  await scenes.push(boot);
  await settle();
  expect([events, names(), files.fetched]).toEqual([[0, 0.5, 1, "done"], ["level"], ["x", "y"]]);
  await scenes.pop();
  expect(files.loaded.size).toBe(0);
});

it("shows for minDuration", async () => {
  const { scenes, boot, names, frames } = await rig({ minDuration: 0.5 });
  await scenes.push(boot);
  await frames(29);
  expect([names(), boot.progress]).toEqual([["loading"], 1]);
  await frames(1);
  expect(names()).toEqual(["level"]);
});

it("waits for continue, and never replaces an overlay", async () => {
  const { scenes, scene, boot, names, frames } = await rig({ autoContinue: false });
  await scenes.push(boot);
  await frames(2);
  await scenes.push(scene("menu"));
  boot.continue();
  await frames(2);
  expect(names()).toEqual(["loading", "menu"]);
  await scenes.pop();
  await frames(1);
  expect(names()).toEqual(["level"]);
});

it("tells onLoadError of a failure, and can try again", async () => {
  const onLoadError = vi.fn();
  const { scenes, boot, names, files, errors } = await rig({ onLoadError });
  files.broken.add("y");
  await scenes.push(boot);
  await settle();
  expect(onLoadError.mock.calls[0][0]).toMatchObject({ path: "y", scene: "level" });
  files.broken.clear();
  boot.startLoading();
  await settle();
  expect([names(), errors]).toEqual([["level"], []]);
});

it("sends a failure to engine.onError when it has no onLoadError", async () => {
  const { scenes, boot, files, errors } = await rig();
  files.broken.add("y");
  await scenes.push(boot);
  await settle();
  expect(errors.map((error) => error.name)).toEqual(["AssetLoadError"]);
});

it("keeps nothing when it is left before the load ends", async () => {
  const { scenes, boot, names, files } = await rig();
  const slow = deferred();
  files.slow.set("y", slow.promise);
  await scenes.push(boot);
  await scenes.pop();
  slow.resolve();
  await settle();
  expect([names(), files.loaded.size]).toEqual([[], 0]);
});
