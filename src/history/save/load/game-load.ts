// The load of a file of the present format.
import { Scene, type Component } from "../../../core/index.js";
import {
  classParts,
  contentOf,
  noteStartUp,
  type Kernel,
  type PlacedScene,
  type ScenePlace,
  type StageTransaction,
} from "../../../core/internal.js";
import { capture, hashState, writeBack, type Capture } from "../../rewind/internal.js";
import { damaged } from "../format/check-save.js";
import { incompatible, LoadError } from "../format/errors.js";
import type { Migrated } from "../format/migrations.js";
import { referenceIn } from "../format/primitives.js";
import { isThing } from "../names/things.js";
import type { TypeTable } from "../names/type-table.js";
import { Additions } from "../update/additions.js";
import { FieldMerge } from "../update/field-merge.js";
import { followMaps } from "../update/map-edits.js";
import { refuseGaps, refuseRenames, removeDropped } from "../update/removals.js";
import { followDefinitions, followScripts } from "../update/scripts.js";
import { SpawnEdits } from "../update/spawn-edits.js";
import { classNamesOf } from "./builder.js";
import { HookLog } from "./hook-log.js";
import { ObjectWriter } from "./object-writer.js";
import { removeLeftovers } from "./leftovers.js";
import { ObjectTable } from "./object-table.js";
import { InPlay, SecondRun, type StagedScene } from "./second-run.js";
import { StandIns } from "./stand-ins.js";
import type { Load } from "./swap.js";
import { Twins } from "./twins.js";
import { applyModuleChanges, writeState } from "./write-state.js";

const PLACES: readonly unknown[] = ["director", "stack", "retained", "preloaded"] satisfies ScenePlace[];

export class GameLoad implements Load {
  readonly placed: PlacedScene[] = [];
  readonly observer: HookLog;
  private readonly scenes: StagedScene[] = [];
  private readonly table: ObjectTable;
  private readonly twins: Twins;
  private readonly standIns: StandIns;
  private readonly inPlay: InPlay;
  private readonly undone: Capture[] = [];

  constructor(
    private readonly kernel: Kernel,
    types: TypeTable,
    private readonly migrated: Migrated,
    private readonly isOlder: boolean,
  ) {
    const table = (this.table = new ObjectTable(kernel, types, migrated.data));
    table.differs ||= migrated.isChanged;
    const parts = (table.objects[referenceIn(migrated.data.stage)]?.items ?? []).map(referenceIn);
    const scenes = parts.map((part) => table.referenceAt(part, "scene"));
    this.observer = new HookLog(table.diff, !table.isUnchanged || table.objects.some(({ map }) => map));
    this.twins = new Twins(table);
    this.inPlay = new InPlay(table, scenes);
    if (!migrated.isChanged) refuseRenames(table, this.inPlay.all);
    this.standIns = new StandIns(table, this.twins, (index) => this.inPlay.all.has(index));
    for (const index of this.inPlay.entities)
      if (!scenes.includes(table.objects[index]!.start?.scene ?? -1))
        throw damaged("loadGame", `entity ${index} is in no scene`);
    scenes.forEach((index, at) => this.stage(index, parts[at]!));
  }

  get report(): Load["report"] {
    return this.table.report;
  }

  rebuild(transaction: StageTransaction): readonly object[] {
    const { table, twins, observer: log, inPlay, kernel } = this;
    const additions = new Additions(table, log, this.migrated);
    this.prepareRoots();
    const run = new SecondRun(table, twins, this.standIns, log, inPlay);
    run.run(this.scenes, transaction);
    kernel.tasks.runJobs();
    run.matchFields();
    twins.matchInside(referenceIn(table.data.roots.services));
    twins.noteFresh(referenceIn(table.data.roots.services), kernel.context._simulated);
    const spawns = new SpawnEdits(table, twins, log, run.given);
    spawns.follow(inPlay);
    additions.setAside();
    const scenes = this.scenes.map(({ scene }) => scene);
    removeLeftovers(scenes, (part) => inPlay.all.has(table.indexOf(part)));
    transaction.settle();
    for (const { text } of log.failures) table.report.warnings.push(text);

    this.undone.push(capture(twins.mayBeOlder, { without: scenes }));
    const merge = new FieldMerge(table, twins, log, run.given, this.migrated.deleted, spawns.setups.changes);
    const writer = new ObjectWriter(table, twins, merge);
    const written = writeState(table, writer);
    followScripts(table, this.migrated);
    if (table.isUnchanged) this.verify(writer);
    merge.announce();
    const components = inPlay.components.map((index) => table.live[index] as Component);
    table.maps.followLayers();
    followMaps(components, table.report);
    removeDropped(table, written, scenes, spawns.lost);
    additions.bringBack();
    followDefinitions(table, written);
    refuseGaps(table);
    return written;
  }

  undo(): void {
    for (const before of this.undone.reverse()) writeBack({ ...before, externals: [] });
  }

  /** Builds a saved scene, with enough of its fields and data to load its assets. */
  private stage(index: number, part: number): void {
    const { table, standIns } = this;
    const saved = table.objects[index];
    const place = table.primitiveAt(part, "place") as ScenePlace;
    if (!saved?.start || table.live[index] || !PLACES.includes(place))
      throw damaged("loadGame", "its list of scenes is malformed");
    const scene = table.get(index) as Scene;
    if (table.gaps.has(scene)) throw incompatible(`the save needs ${table.gaps.get(scene)}`);
    if (!(scene instanceof Scene)) throw incompatible(`${saved.class} must be a Scene class, as it was.`);
    // What its constructor was given shows only in its fields. A field whose source has been edited follows that.
    const { preload = [] } = scene;
    const given = Object.entries(saved.start.given ?? {});
    for (const [key, value] of given)
      if (key !== "preload") this.twins.keepIfSame(referenceIn(value), Reflect.get(scene, key));
    standIns.give(
      scene,
      given.filter(
        ([key]) => key === "preload" || !table.diff.isFieldEdited(classNamesOf(scene.constructor), key),
      ),
    );
    if (!table.diff.isSame && preload.length > 0)
      Object.assign(scene, {
        preload: [
          ...new Set([
            ...preload,
            ...(table.diff.isFieldEdited(classNamesOf(scene.constructor), "preload") &&
            scene.constructor.length === 0
              ? []
              : (scene.preload ?? [])),
          ]),
        ],
      });
    if (this.migrated.restartedScenes.includes(index)) {
      this.observer.restarted.add(scene);
      this.twins.fixed.add(index);
    }
    this.scenes.push({ index, scene });
    this.placed.push({ scene, place, data: standIns.provide(table.objects[part]!.fields!.data ?? null) });
  }

  /** Gives services and modules their saved contents, since `onEnter` often builds the level that one of them names. */
  private prepareRoots(): void {
    const { table, twins, kernel } = this;
    const { roots } = table.data;
    for (const [name, root] of Object.entries(roots)) {
      if (!twins.fits(referenceIn(root), kernel.roots.get(name)) || table.live[referenceIn(root)])
        throw damaged("loadGame", `its root ${JSON.stringify(name)} is malformed`);
      table.bind(referenceIn(root), kernel.roots.get(name)!);
    }
    const listeners = table.outsideListeners;
    for (const [name, saved] of Object.entries(table.build.listeners)) {
      const [index, own] = [referenceIn(saved), listeners.get(name)];
      if (index < 0 || !own || table.live[index] || !twins.fits(index, own.registration)) continue;
      table.bind(index, own.registration);
      twins.match(table.referenceAt(index, "handler"), own.handler, "running");
    }
    const modules = referenceIn(roots.modules);
    for (const [name, root] of Object.entries(roots))
      if (name !== "modules" && name !== "tasks") twins.matchInside(referenceIn(root), "running");
    table.objects.forEach(({ kind, origin }, index) => {
      if (!origin) return;
      if (kind === "closure") twins.borrowCaptured(index);
      else if (origin.from === "within" && kind !== "code")
        twins.matchFixed(
          index,
          table.lookUp(origin, (owner) => table.find(owner)),
        );
      else if (kind !== "code") {
        const found = table.lookUp(origin, () => undefined);
        // The saved build did not follow this instance's changes, as when its package was not compiled.
        const isFollowed = origin.from === "content" && kind === "object" && twins.fits(index, found);
        if (isFollowed && contentOf(found)?.base && table.indexOf(found) < 0)
          table.builder.borrowed.add(table.bind(index, found as object));
        else twins.match(index, found, "running");
      }
    });
    kernel.modules.beforeRestore();
    for (const change of table.membersAt(modules, "changes")) {
      const target = table.find(table.referenceAt(change, "target"));
      for (const field of target ? table.membersAt(change, "fields") : []) {
        const key = String(table.primitiveAt(field, "key"));
        // A prototype's getter is for its instances.
        const present: unknown = classParts.has(target as object)
          ? Object.getOwnPropertyDescriptor(target, key)?.value
          : Reflect.get(target as object, key);
        if (isThing(present)) twins.match(table.referenceAt(field, "value"), present, "running");
      }
    }
    this.undone.push(capture([...table.builder.borrowed]));

    const services = kernel.context._simulated;
    const saved = table.objects[referenceIn(roots.services)]?.items ?? [];
    const ofStartUp = noteStartUp(kernel).services;
    services.clear();
    for (const [id, service] of ofStartUp) services.set(id, service);
    for (let i = 0; i < saved.length; i += 2) {
      const service = this.standIns.provide(saved[i + 1]!);
      if (service !== undefined) services.set(saved[i] as string, service);
    }
    for (const [index, standIn] of [...table.builder.standIns])
      if (table.builder.borrowed.has(standIn)) this.standIns.provide([index]);
    applyModuleChanges(table, this.standIns.provide(table.objects[modules]?.fields?.changes ?? null));
    kernel.modules.putInPlace();
  }

  private verify(writer: ObjectWriter): void {
    const { table } = this;
    const found = table.data.checksum === "" ? writer.findMismatch() : this.compareChecksums();
    if (found === undefined) return;
    if (this.isOlder) return void table.report.warnings.push(`${found}, in version ${table.data.version}.`);
    throw new LoadError(
      "mismatch",
      `loadGame: ${found}, so the running game is kept. An externalState hook or a getter may not give back what it saved. If the game's state has changed shape on purpose, raise its version.`,
    );
  }

  private compareChecksums(): string | undefined {
    const { checksum: saved, roots } = this.table.data;
    const state = Object.entries(this.kernel.simulationState()).filter(
      ([name]) => name === "scenes" || name in roots,
    );
    const checksum = hashState(Object.fromEntries(state));
    return checksum === saved
      ? undefined
      : `the loaded game's checksum is ${checksum}, and the saved game's was ${saved}`;
  }
}
