import { Component, Entity } from "../../../core/index.js";
import {
  ambient,
  isChangePending,
  kernelOf,
  noteOf,
  requireInteger,
  type Kernel,
} from "../../../core/internal.js";
import type { AnyEngine } from "../../rewind/index.js";
import { bytesOf, hashState } from "../../rewind/internal.js";
import { integrityOf } from "../format/check-save.js";
import { UnsaveableError, type Unsaveable } from "../format/errors.js";
import { hashText, setField, toBase64, viewNameOf, writePrimitive } from "../format/primitives.js";
import {
  FORMAT_NAME,
  FORMAT_VERSION,
  SAVE_LIMITS,
  type Origin,
  type SaveData,
  type SavedDraw,
  type SavedFields,
  type SavedObject,
  type SavedValue,
} from "../format/save-data.js";
import { dataHashOf } from "../warnings/definitions.js";
import { warnOfHiddenState } from "../warnings/hidden-state.js";
import {
  classOf,
  fieldOf,
  holesOf,
  isOwner,
  isThing,
  itemsOf,
  keysOf,
  kindOf,
  type Owner,
} from "./contents.js";
import { notesOf } from "./hook-paths.js";
import { explainClass, explainCode, pathOf } from "./problems.js";
import { sceneOf, startedAt } from "./starts.js";
import { Survey, type Entry } from "./survey.js";
import { fingerprintOf, sourceOf, TypeTable, type Types } from "./type-table.js";

/** The options of `saveGame`. */
export interface SaveGameOptions {
  /** The game's classes. Each key is that class's name in the file, so keep it when the class is renamed. */
  readonly types: Types;
  /** The game's own version, a whole number from 1. Default 1. */
  readonly version?: number;
}

class Writer {
  readonly problems: Unsaveable[] = [];
  readonly objects: SavedObject[];
  /** The source of every class that the file names. */
  readonly source: string;
  private readonly unknownClasses = new Set<unknown>();
  private readonly buffers = new Map<unknown, Entry>();
  private readonly fingerprints = new Map<string, string>();

  constructor(
    private readonly survey: Survey,
    private readonly types: TypeTable,
  ) {
    const entries = [...survey.entries.values()];
    this.objects = entries.map((entry) => this.object(entry));
    this.source = types.sourceOfClasses(this.objects.map((object) => object.class));
    for (const entry of entries) if (entry.origin) this.objects[entry.index]!.origin = this.origin(entry);
  }

  value(value: unknown): SavedValue {
    if (!isThing(value)) return writePrimitive(value)!;
    const entry = this.survey.entries.get(value);
    // Only what is transient, or is beyond saving inside a spare object, has no entry.
    return entry ? [entry.index] : ["undefined"];
  }

  fields(entries: Iterable<readonly [string, unknown]>): SavedFields {
    const fields: SavedFields = {};
    for (const [key, value] of entries) setField(fields, key, this.value(value));
    return fields;
  }

  private refuse(entry: Entry, problem: string, key = ""): void {
    if (!entry.isSpare) this.problems.push({ path: pathOf(entry) + (key && `.${key}`), problem });
  }

  private indexOf(thing: unknown): number {
    return this.survey.entries.get(thing as object)!.index;
  }

  private object(entry: Entry): SavedObject {
    const saved: SavedObject = { kind: kindOf(entry.thing) };
    if (entry.isSpare) saved.spare = true;
    if (saved.kind === "code") {
      if (!entry.origin) this.refuse(entry, explainCode(entry));
      return saved;
    }
    const object = entry.thing as object;
    const type = classOf(object);
    const name = this.types.classNameOf(type);
    if (name !== undefined) saved.class = name;
    else if (type !== undefined && !this.unknownClasses.has(type)) {
      this.unknownClasses.add(type);
      this.refuse(entry, explainClass(object));
    }
    const keys = keysOf(object);
    if (saved.kind === "object" || keys.length > 0)
      saved.fields = this.fields(keys.map((key) => [key, fieldOf(object, key)]));
    for (const key of entry.origin ? [] : keys) {
      if (!Object.getOwnPropertyDescriptor(object, key)!.get) continue;
      this.refuse(
        entry,
        "is a getter on an object made during play, which a file cannot hold. Put it in a class.",
        key,
      );
    }
    const items = itemsOf(object);
    if (items) saved.items = items.map((item) => this.value(item));
    const holes = saved.kind === "array" ? holesOf(object as unknown[]) : [];
    if (holes.length > 0) saved.holes = holes;
    if (saved.kind === "bytes") saved.bytes = this.bytes(entry, object);
    else if (Object.isFrozen(object)) saved.frozen = true;
    if (Object.getPrototypeOf(object) === null) saved.bare = true;
    if (entry.held) saved.held = this.fields(entry.held);
    if (entry.external) saved.external = this.value(entry.external.saved);
    if (entry.copyOf) saved.copyOf = this.indexOf(entry.copyOf);
    if (isOwner(object)) this.start(entry, object, saved);
    return saved;
  }

  private bytes(entry: Entry, object: object): [string, string] {
    const bytes = bytesOf(object);
    const other = this.buffers.get(bytes.buffer);
    this.buffers.set(bytes.buffer, entry);
    const theirs = other && bytesOf(other.thing as object);
    const overlaps =
      theirs &&
      bytes.byteOffset < theirs.byteOffset + theirs.length &&
      theirs.byteOffset < bytes.byteOffset + bytes.length;
    if (overlaps && !(other.origin && entry.origin)) {
      this.refuse(
        entry,
        `shares its memory with ${pathOf(other)}, which a load would not. Make both in a constructor or a hook, or keep one.`,
      );
    }
    return [viewNameOf(object), toBase64(bytes)];
  }

  private start({ start, standsAlone }: Entry, owner: Owner, saved: SavedObject): void {
    if (start) {
      const scene = owner instanceof Entity ? sceneOf(owner) : undefined;
      saved.start = { at: standsAlone ? startedAt(owner) : (owner as Entity).id + 1 };
      if (scene) saved.start.scene = this.indexOf(scene);
      if (start.params) saved.start.params = this.value(start.params.value);
      // Without any, a component would be hooked with the fields that it has now.
      const wasGiven = owner instanceof Component && noteOf(owner, "new")?.given !== undefined;
      if (start.given.length > 0 || wasGiven) saved.start.given = this.fields(start.given);
    }
    const draws: SavedDraw[] = [];
    for (const { hook, draws: drawn = [] } of notesOf(owner)) {
      // The rest run inside another owner's hook, and are dealt their numbers by that.
      if (!standsAlone && hook !== "onEnable") continue;
      for (let i = 0; i < drawn.length; i += 2) {
        const stream = this.survey.entries.get(drawn[i]!)?.index;
        const fields = Object.entries(drawn[i + 1]!).sort(([a], [b]) => (a < b ? -1 : 1));
        if (stream !== undefined) draws.push({ hook, stream, fields: this.fields(fields) });
      }
    }
    if (draws.length > 0) saved.draws = draws;
  }

  private origin({ thing, origin }: Entry): Origin {
    const { owner, ...rest } = origin!;
    const saved = { ...rest, ...(owner !== undefined && { owner: this.indexOf(owner) }) } as Origin;
    if (saved.from !== "hook") return saved;
    if (typeof thing !== "function") {
      const data = dataHashOf(thing);
      return data === undefined ? saved : { ...saved, data };
    }
    const text = sourceOf(thing);
    // The "c" says that the build's hash covers this function, so that in the same build it cannot differ.
    if (!this.fingerprints.has(text))
      this.fingerprints.set(text, fingerprintOf(thing) + (this.source.includes(text) ? "c" : ""));
    return { ...saved, source: this.fingerprints.get(text)! };
  }
}

function surveyOf(kernel: Kernel, types: TypeTable): Survey {
  const revived = new Set<Owner>();
  for (;;) {
    const survey = new Survey(kernel, types, revived);
    const known = revived.size;
    for (const maker of survey.missingMakers()) revived.add(maker);
    if (revived.size === known) return survey;
  }
}

/**
 * The whole running game, as data that survives JSON. Call it between frames; it only reads. If the game holds
 * something that a file cannot, it throws an `UnsaveableError` that says where.
 */
export function saveGame(engine: AnyEngine, options: SaveGameOptions): SaveData {
  const types = new TypeTable("saveGame", options?.types);
  const { version = 1 } = options;
  requireInteger("saveGame", "version", version, 1);
  const kernel = kernelOf(engine);
  kernel.requireAtRest("saveGame");
  if (kernel.muted || ambient.depth > 0) {
    throw new Error(
      "saveGame: cannot run inside a hook, while the game is half built. Call it afterwards, or use saveGameSlot, which waits.",
    );
  }

  if (isChangePending(kernel))
    throw new Error(
      "saveGame: a scene change is under way, and the saved game would never make it. Wait until it has ended.",
    );

  const survey = surveyOf(kernel, types);
  if (survey.entries.size > SAVE_LIMITS.objects) {
    const problem = `holds ${survey.entries.size} objects, and a load reads at most ${SAVE_LIMITS.objects}. Mark what never changes with constant().`;
    throw new UnsaveableError([{ path: "The game", problem }]);
  }
  const writer = new Writer(survey, types);
  if (writer.problems.length > 0) throw new UnsaveableError(writer.problems);
  warnOfHiddenState(types, survey, writer.objects);
  const data: SaveData = {
    format: FORMAT_NAME,
    formatVersion: FORMAT_VERSION,
    version,
    frame: kernel.counters.frame,
    fixedTimestep: kernel.frames.fixedTimestep,
    checksum: hashState(kernel.simulationState()),
    build: hashText(writer.source),
    stage: writer.value(survey.stage),
    roots: writer.fields([...kernel.roots].sort(([a], [b]) => (a < b ? -1 : 1))),
    objects: writer.objects,
    integrity: "",
  };
  data.integrity = integrityOf(data);
  return data;
}
