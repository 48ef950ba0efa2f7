import {
  devWarn,
  isDev,
  kernelOf,
  noteBoot,
  prepareStage,
  requireInteger,
  type Kernel,
  type PreparedStage,
  type StageRehearsal,
} from "../../../core/internal.js";
import type { AnyEngine } from "../../rewind/index.js";
import { capture, hashState, writeBack, type Capture, type Restorable } from "../../rewind/internal.js";
import { checkSave } from "../format/check-save.js";
import { LoadError, messageOf } from "../format/errors.js";
import { migrate, type Migrations } from "../format/migrations.js";
import { hashText, referenceIn } from "../format/primitives.js";
import type { SaveData } from "../format/save-data.js";
import { findCaptures } from "../warnings/captures.js";
import { findChangedDefinitions } from "../warnings/definitions.js";
import { Arguments } from "./arguments.js";
import { incompatible } from "./builder.js";
import { HookReplay } from "./hook-replay.js";
import { Matcher } from "./matcher.js";
import { ObjectTable } from "./object-table.js";
import type { SaveGameOptions } from "./save-game.js";
import { stageScenes, type StagedScene } from "./staged-scenes.js";
import { TypeTable } from "./type-table.js";
import { writeState } from "./write-state.js";

/** The options of `loadGame`. */
export interface LoadGameOptions extends SaveGameOptions {
  /** Lift saves of earlier versions. A version with no entry needs none. */
  readonly migrations?: Migrations;
  /** @internal */
  readonly _steps?: LoadSteps;
}

/** Where a tool may look at a load, and edit what it is about to write. To throw is to cancel the load. */
export interface LoadSteps {
  /** What has a name is matched, and nothing has been written. */
  beforeHooks(table: ObjectTable): void;
  /** What the hooks made is matched, and is still as they left it. */
  afterHooks(table: ObjectTable): void;
}

/** Writes fields back. What lives outside JavaScript belongs to one game's scenes, and the other never touched it. */
function putBack(state: Capture, withExternals: boolean): Restorable[] {
  const restorables = writeBack(withExternals ? state : { ...state, externals: [] });
  for (const object of restorables) object._afterRestore?.();
  return restorables;
}

function runRestoreHooks(restorables: readonly Restorable[]): void {
  for (const object of restorables) if (typeof object.onRestore === "function") object.onRestore();
}

const warned = new WeakMap<Kernel, Set<string>>();

/** Warns in development, once for each engine. */
function warnOnce(kernel: Kernel, warning: string): void {
  const said = warned.get(kernel) ?? new Set<string>();
  if (!said.has(warning)) devWarn(`loadGame: ${warning}`);
  warned.set(kernel, said.add(warning));
}

function asLoadError(error: unknown): LoadError {
  if (error instanceof LoadError) return error;
  const message = `loadGame: the saved game could not be rebuilt, so the running one is as it was. ${messageOf(error)}`;
  return new LoadError("failed", message, { cause: error });
}

class Load {
  readonly scenes: StagedScene[];
  private readonly table: ObjectTable;
  private readonly args: Arguments;
  private readonly matcher: Matcher;
  private readonly isSameBuild: boolean;

  /** Checks all that can be checked, and builds the scenes. The running game is not touched. */
  constructor(
    private readonly kernel: Kernel,
    types: TypeTable,
    private readonly data: SaveData,
    private readonly age: "current" | "older" | "migrated",
  ) {
    const table = (this.table = new ObjectTable(kernel, types, data.objects));
    const source = types.sourceOfClasses(data.objects.map((object) => object.class));
    this.isSameBuild = age === "current" && hashText(source) === data.build;
    this.args = new Arguments(table);
    this.matcher = new Matcher(table, this.isSameBuild);
    if (age === "current" && data.fixedTimestep !== kernel.frames.fixedTimestep) {
      throw incompatible(
        `the save was made with a fixedTimestep of ${data.fixedTimestep}, and this engine's is ${kernel.frames.fixedTimestep}. Use the same, or raise the game's version.`,
      );
    }
    for (const [name, root] of Object.entries(data.roots)) {
      if (!table.bind(referenceIn(root), kernel.roots.get(name)))
        throw incompatible(
          `the save holds the state of ${JSON.stringify(name)}, which this engine lacks. Add that plugin, and start the engine first.`,
        );
    }
    data.objects.forEach(({ origin }, index) => origin?.from === "name" && table.find(index));
    this.matcher.matchBoot();
    this.scenes = stageScenes(table, this.args, data.stage);
  }

  /** Rebuilds the saved game beside the running one, and only if that comes out right ends the running one. */
  swapIn(prepared: PreparedStage, steps: LoadSteps | undefined): void {
    const { kernel } = this;
    const running = capture(kernel.simulationState());
    let rehearsal: StageRehearsal;
    try {
      rehearsal = prepared.rehearse();
    } catch (cause) {
      throw new LoadError("failed", `loadGame: ${messageOf(cause)}`, { cause });
    }
    const { keepsHistory } = kernel;
    let loaded: Restorable[];
    let captures: Iterable<string> = [];
    kernel.muted = true;
    kernel.keepsHistory = false;
    try {
      try {
        steps?.beforeHooks(this.table);
        const extras = this.prepareServices();
        new HookReplay(this.table, this.args, this.matcher, rehearsal, this.scenes).run();
        rehearsal.settle();
        steps?.afterHooks(this.table);
        if (isDev()) captures = this.findCaptures();
        this.verify(writeState(this.table, this.args, this.data, this.isSameBuild));
        for (const [id, service] of extras) kernel.context._simulated.set(id, service);
      } catch (error) {
        for (const undo of this.args.undo.reverse()) undo();
        rehearsal.cancel();
        const restorables = putBack(running, true);
        kernel.muted = false;
        runRestoreHooks(restorables);
        throw asLoadError(error);
      }
      // The old scenes end in their own state, and whatever their last hooks do to shared objects is undone.
      const state = capture(kernel.simulationState());
      rehearsal.commit(() => {
        putBack(running, false);
        kernel.onLoading.run();
      });
      loaded = putBack(state, false);
    } finally {
      kernel.muted = false;
      kernel.keepsHistory = keepsHistory;
    }
    kernel.guests.afterRestore([]);
    kernel.queries._invalidate();
    kernel.logger.setFrame(kernel.counters.frame);
    for (const warning of captures) warnOnce(kernel, warning);
    // A tool loads in order to bring in edited definitions.
    for (const warning of this.isSameBuild && !steps ? findChangedDefinitions(this.table) : [])
      kernel.logger.warn("save", `loadGame: ${warning}`);
    try {
      const before = isDev() && hashState(kernel.simulationState());
      runRestoreHooks(loaded);
      if (before && before !== hashState(kernel.simulationState())) {
        warnOnce(
          kernel,
          "an onRestore or a store's subscriber changed the game, which now differs from the saved one. Let them update views only, and use an event for game logic.",
        );
      }
    } finally {
      rehearsal.announce();
      kernel.onRestored.run();
    }
  }

  private findCaptures(): Iterable<string> {
    try {
      return findCaptures(this.table);
    } catch (error) {
      // It reads the game's source by rule of thumb, and advice must not cost a load.
      return [`the hooks could not be checked for captured values: ${messageOf(error)}`];
    }
  }

  /** Readies the game's services for the hooks. Returns those that start-up code registers and the file lacks. */
  private prepareServices(): [string, unknown][] {
    const { table, kernel } = this;
    const services = kernel.context._simulated;
    const index = referenceIn(this.data.roots.services);
    const items = table.objects[index]?.items ?? [];
    const saved = new Map(
      items.flatMap((item, at) => (at % 2 ? [[items[at - 1], referenceIn(item)] as const] : [])),
    );
    const isHookMade = (at: number): boolean => {
      const origin = table.objects[at]?.origin;
      return origin?.from === "hook" && origin.owner !== undefined;
    };
    const fromBoot = new Set(noteBoot(kernel).fields);
    const extras = [...services].filter(([id, service]) => !saved.has(id) && fromBoot.has(service));
    // A hook is about to register these again.
    for (const [id, service] of services)
      if (!fromBoot.has(service) && (!saved.has(id) || isHookMade(saved.get(id)!))) services.delete(id);
    this.matcher.matchByKey(index, services);
    const listed = table.objects.flatMap(({ origin }, at) => (origin?.from === "name" ? [at] : []));
    const roots = [...saved.values(), ...listed].filter((at) => at >= 0);
    this.args.prefill(roots, (at) => !isHookMade(at) && !table.objects[at]!.start);
    return extras;
  }

  private verify(checksum: string | undefined): void {
    if (checksum === undefined || checksum === this.data.checksum || this.age === "migrated") return;
    const found = `the loaded game's checksum is ${checksum}, and the saved game's was ${this.data.checksum}`;
    if (this.age === "older")
      return this.kernel.logger.warn("save", `loadGame: ${found}, in version ${this.data.version}.`);
    throw new LoadError(
      "mismatch",
      `loadGame: ${found}, so the running game is kept. An externalState hook or a getter may not give back what it saved. If the game's state has changed shape on purpose, raise its version.`,
    );
  }
}

/**
 * Replaces every scene, and all other simulation state, with a saved game. The engine must have been started, with
 * the plugins and the start-up code of the one that saved. If it rejects with a `LoadError`, the running game is as
 * it was.
 */
export async function loadGame(engine: AnyEngine, data: SaveData, options: LoadGameOptions): Promise<void> {
  const types = new TypeTable("loadGame", options?.types);
  const { version = 1, migrations } = options;
  requireInteger("loadGame", "version", version, 1);
  for (const [to, lift] of Object.entries(migrations ?? {})) {
    if (
      Number.isInteger(Number(to)) &&
      Number(to) >= 2 &&
      Number(to) <= version &&
      typeof lift === "function"
    )
      continue;
    throw new TypeError(
      `loadGame: migrations[${to}] must be a function under the version that it lifts a save to, from 2 up to the game's version (${version}).`,
    );
  }
  const kernel = kernelOf(engine);
  if (kernel.destroyed) throw new Error("loadGame: the engine is destroyed.");
  checkSave("loadGame", data);
  const lifted = migrate(data, version, migrations);
  // A hook that asks for a load is asking again each time that a load repeats it.
  if (kernel.muted) return;

  let load: Load;
  let prepared: PreparedStage;
  try {
    load = new Load(
      kernel,
      types,
      lifted,
      lifted !== data ? "migrated" : data.version < version ? "older" : "current",
    );
    // Awaited even with nothing to load, so that a call from inside a frame goes on after that frame.
    prepared = await prepareStage(
      kernel,
      load.scenes.map(({ placed }) => placed),
    );
  } catch (error) {
    throw asLoadError(error);
  }
  load.swapIn(prepared, options._steps);
}
