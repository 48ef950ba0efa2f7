// Takes a game out of one page, and puts it into the next, which runs the edited code.
import type { Engine, Scene } from "../../../core/index.js";
import { describeStage, engineClassNamed, kernelOf, prepareStage } from "../../../core/internal.js";
import { LoadError, loadGame, saveGame, type SaveData } from "../../../history/save/index.js";
import { isPlain, messageOf } from "../../../history/save/internal.js";
import type { CameraEntity } from "../../../presentation/renderer/index.js";
import type { TilemapComponent } from "../../../presentation/tilemap/index.js";
import type { DebuggerState } from "./debugger-state.js";
import {
  differenceOf,
  leaveToNewCode,
  takeCensus,
  untouchedByPlay,
  untouchedInModules,
  type Census,
  type Untouched,
} from "./merge.js";
import type { Modules } from "./modules.js";

/** What crosses a reload. It survives JSON. */
export interface Carried {
  game?: { save: SaveData; inModules: Untouched; inHooks: Untouched; census: Census };
  /** Why there is no `game`. */
  problem?: string;
  /** The scene to restart, by its name in the types. */
  scene?: { type: string; data?: unknown };
  /** The transient scenes over it that can be made again, such as a title menu, by their names in the types. */
  overlays: string[];
  /** The address of each file that had run. */
  urls: Record<string, string>;
  isAssetEdited?: boolean;
  debug?: DebuggerState;
}

/** How a game came out: going on, restarted, or waiting for an edit that throws to be fixed. */
export type Arrival = { outcome: "kept" } | { outcome: "restarted" | "waiting"; why: string };

function isJson(value: unknown, depth = 16): boolean {
  if (value === null || ["undefined", "string", "number", "boolean"].includes(typeof value)) return true;
  return depth > 0 && isPlain(value) && Object.values(value).every((each) => isJson(each, depth - 1));
}

const sceneInPlay = (engine: Engine) =>
  describeStage(kernelOf(engine)).findLast(({ place }) => place === "director" || place === "stack");

/** Saves the game, or notes why it cannot be. `undefined` if no simulated scene is running. */
export async function packUp(engine: Engine, modules: Modules): Promise<Carried | undefined> {
  const playing = sceneInPlay(engine);
  if (!playing) return undefined;
  const types = modules.types();
  // Only a scene whose constructor takes no arguments can be made again.
  const nameOf = ({ constructor: type }: Scene): string | undefined =>
    Object.keys(types).find((name) => types[name] === type && type.length === 0);
  const { all } = engine.scenes;
  const overlays = all.slice(all.indexOf(playing.scene) + 1).flatMap((scene) => nameOf(scene) ?? []);
  const carried: Carried = { urls: modules.urls, overlays };
  const type = nameOf(playing.scene);
  if (type && isJson(playing.data)) carried.scene = { type, data: playing.data };
  try {
    const { timeOwner } = kernelOf(engine);
    if (timeOwner) throw new Error(`The game is run by ${timeOwner}.`);
    const save = saveGame(engine, { types });
    let inModules: Untouched = {};
    await loadGame(engine, save, {
      types,
      _steps: {
        beforeHooks: (table) => void (inModules = untouchedInModules(table, modules)),
        afterHooks(table) {
          carried.game = { save, inModules, inHooks: untouchedByPlay(table), census: takeCensus(table) };
          throw new Error("The rehearsal is over.");
        },
      },
    });
  } catch (error) {
    if (!carried.game) carried.problem = messageOf(error);
  }
  return carried;
}

/** Runs the modules that the old page had imported on demand, if the game needs them. */
async function importMissing({ game, scene, urls }: Carried, modules: Modules): Promise<void> {
  const names = [scene?.type, ...(game?.save.objects.map((object) => object.class) ?? [])];
  for (const file of new Set(names.map((name) => name?.slice(name.indexOf("@") + 1) ?? ""))) {
    if (!urls[file] || modules.urls[file]) continue;
    await import(/* @vite-ignore */ urls[file]).catch((error: unknown) => {
      // A file that is gone never began, and the load will say which class it lacks.
      if (modules.urls[file]) throw error;
    });
  }
}

/** Colliders of a layer that play has changed were saved as outlines of the old map. */
function retraceMaps(engine: Engine): void {
  const type = engineClassNamed("TilemapComponent") as typeof TilemapComponent | undefined;
  if (!type) return;
  for (const scene of kernelOf(engine).stage.simulated()) {
    for (const entity of scene.getEntities()) {
      const map = entity.tryGet(type);
      for (const collider of map?._followers ?? [])
        for (const layer of map!.data.tileLayers) collider._tilesChanged(layer);
    }
  }
}

/** A camera is not saved, and would glide in from where its target was spawned. */
function snapCameras(engine: Engine): void {
  for (const scene of engine.scenes.all)
    for (const entity of scene.findEntities()) (entity as Partial<CameraEntity>).snapToTarget?.();
}

/** Start-up code has begun its first scene afresh. If play was in another, that one takes its place. */
async function restart(engine: Engine, modules: Modules, { scene }: Carried): Promise<void> {
  const type = scene && (modules.types()[scene.type] as (new () => Scene) | undefined);
  if (!scene || typeof type !== "function") return;
  const first = sceneInPlay(engine);
  const hasSameData = isJson(first?.data) && JSON.stringify(first?.data) === JSON.stringify(scene.data);
  if (first?.scene.constructor === type && hasSameData) return;
  const placed = { scene: new type(), place: "director", data: scene.data } as const;
  (await prepareStage(kernelOf(engine), [placed])).install();
}

/** A save holds no menu, but whoever is editing one wants to see it. */
async function reopenOverlays(engine: Engine, modules: Modules, { overlays }: Carried): Promise<void> {
  for (const name of overlays) {
    const type = modules.types()[name] as (new () => Scene) | undefined;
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
      const { save, inModules, inHooks, census } = carried.game;
      try {
        await loadGame(engine, structuredClone(save), {
          types: modules.types(),
          _steps: {
            beforeHooks: (table) => leaveToNewCode(table, inModules),
            afterHooks(table) {
              const difference = differenceOf(census, takeCensus(table));
              if (difference) throw new LoadError("incompatible", difference);
              leaveToNewCode(table, inHooks);
            },
          },
        });
        if (carried.isAssetEdited) retraceMaps(engine);
        snapCameras(engine);
        await reopenOverlays(engine, modules, carried);
        return { outcome: "kept" };
      } catch (error) {
        if (!(error instanceof LoadError)) throw error;
        if (error.reason === "failed") throw error.cause ?? error;
        why = error.message;
      }
    }
    await restart(engine, modules, carried);
    return { outcome: "restarted", why };
  } catch (error) {
    console.error(error);
    return { outcome: "waiting", why: messageOf(error) };
  }
}
