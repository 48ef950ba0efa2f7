// Takes a game out of one page, and puts it into the next, which runs the edited code.
import type { Engine, Scene } from "../../../core/index.js";
import {
  contentOf,
  describeStage,
  isPlainData,
  kernelOf,
  messageOf,
  prepareStage,
} from "../../../core/internal.js";
import { LoadError, loadGame, saveGame, type SaveData } from "../../../history/save/index.js";
import { variableNamed } from "../../../history/save/internal.js";
import type { CameraEntity } from "../../../presentation/renderer/index.js";
import type { DebuggerState } from "./debugger-state.js";
import type { Modules } from "./modules.js";

/** A class, by its name and its module. */
type ClassName = [name: string, module: string];

/** What crosses a reload. It survives JSON. */
export interface Carried {
  game?: SaveData;
  /** Why there is no `game`. */
  problem?: string;
  /** The scene to restart. */
  scene?: { type: ClassName; data?: unknown };
  /** The transient scenes over it that can be made again, such as a title menu. */
  overlays: ClassName[];
  /** The address of each file that had run. */
  urls: Record<string, string>;
  debug?: DebuggerState;
}

/** How a game came out: going on, restarted, or waiting for an edit that throws to be fixed. */
export type Arrival = { outcome: "kept" } | { outcome: "restarted" | "waiting"; why: string };

function isJson(value: unknown, depth = 16): boolean {
  if (value === null || ["undefined", "string", "number", "boolean"].includes(typeof value)) return true;
  return depth > 0 && isPlainData(value) && Object.values(value).every((each) => isJson(each, depth - 1));
}

const sceneInPlay = (engine: Engine) =>
  describeStage(kernelOf(engine)).findLast(({ place }) => place === "director" || place === "stack");

/** Only a scene whose constructor takes no arguments can be made again. */
function nameOf({ constructor: type }: Scene): ClassName | undefined {
  const content = contentOf(type);
  return content?.path.length === 1 && type.length === 0 ? [content.step, content.module.id] : undefined;
}

const classNamed = (name: ClassName): unknown => variableNamed(...name);

/** Saves the game, or notes why it cannot be. `undefined` if no simulated scene is running. */
export function packUp(engine: Engine, modules: Modules): Carried | undefined {
  const playing = sceneInPlay(engine);
  if (!playing) return undefined;
  const { all } = engine.scenes;
  const overlays = all
    .slice(all.indexOf(playing.scene) + 1)
    .map(nameOf)
    .filter((name) => name !== undefined);
  const carried: Carried = { urls: modules.urls, overlays };
  const type = nameOf(playing.scene);
  if (type && isJson(playing.data)) carried.scene = { type, data: playing.data };
  const { time, tasks } = kernelOf(engine);
  // The frame that threw is the one that the edit is meant to mend, so play goes on from as far as it got.
  time.cutShort = undefined;
  tasks.forgetUncaught();
  try {
    if (time.owner) throw new Error(`The game is run by ${time.owner.name}.`);
    carried.game = saveGame(engine, { types: modules.factories() });
  } catch (error) {
    carried.problem = messageOf(error);
  }
  return carried;
}

/** Runs the modules that the old page had imported on demand, if the game needs them. */
async function importMissing({ game, scene, urls }: Carried, modules: Modules): Promise<void> {
  const { classes = {}, codes = [] } = typeof game?.build === "object" ? game.build : {};
  const named =
    game?.objects.flatMap((each) =>
      typeof each !== "number" && each.origin?.from === "content" ? each.origin.module : [],
    ) ?? [];
  const files = [
    scene?.type[1] ?? "",
    ...Object.values(classes).map(([file]) => file),
    ...codes.map(({ module }) => module),
    ...named,
  ];
  for (const file of new Set(files)) {
    if (!urls[file] || modules.urls[file]) continue;
    await import(/* @vite-ignore */ urls[file]).catch((error: unknown) => {
      // A file that is gone never began, and the load will say which class it lacks.
      if (modules.urls[file]) throw error;
    });
  }
}

/** A camera is not saved, and would glide in from where its target was spawned. */
function snapCameras(engine: Engine): void {
  for (const scene of engine.scenes.all)
    for (const entity of scene.findEntities()) (entity as Partial<CameraEntity>).snapToTarget?.();
}

/** Start-up code has begun its first scene afresh. If play was in another, that one takes its place. */
async function restart(engine: Engine, { scene }: Carried): Promise<void> {
  const type = scene && (classNamed(scene.type) as (new () => Scene) | undefined);
  if (!scene || typeof type !== "function") return;
  const first = sceneInPlay(engine);
  const hasSameData = isJson(first?.data) && JSON.stringify(first?.data) === JSON.stringify(scene.data);
  if (first?.scene.constructor === type && hasSameData) return;
  const placed = { scene: new type(), place: "director", data: scene.data } as const;
  (await prepareStage(kernelOf(engine), [placed])).install();
}

/** A save holds no menu, but whoever is editing one wants to see it. */
async function reopenOverlays(engine: Engine, { overlays }: Carried): Promise<void> {
  for (const name of overlays) {
    const type = classNamed(name) as (new () => Scene) | undefined;
    if (typeof type !== "function" || engine.scenes.all.some((scene) => scene instanceof type)) continue;
    await engine.scenes.push(new type(), { transition: null });
  }
}

/** Puts a carried game in place of the one that start-up code has made. `carried` is left as it was. */
export async function unpackInto(engine: Engine, modules: Modules, carried: Carried): Promise<Arrival> {
  let why = carried.problem ?? "";
  try {
    await importMissing(carried, modules);
    if (carried.game) {
      try {
        await loadGame(engine, carried.game, { types: modules.factories() });
        snapCameras(engine);
        await reopenOverlays(engine, carried);
        return { outcome: "kept" };
      } catch (error) {
        if (!(error instanceof LoadError)) throw error;
        if (error.reason === "failed") throw error.cause ?? error;
        why = error.message;
      }
    }
    await restart(engine, carried);
    return { outcome: "restarted", why };
  } catch (error) {
    console.error(error);
    return { outcome: "waiting", why: messageOf(error) };
  }
}
