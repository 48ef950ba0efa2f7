import { describeValue, requireInteger } from "../diagnostics/checks.js";
import type { Kernel } from "../engine/kernel.js";
import type { Scene } from "../scenes/scene.js";
import { requireOptions } from "./options-check.js";
import { plainValue, type InspectedValue } from "./plain-value.js";

/** One emit. */
export interface EventLogEntry {
  /** The loop's frame count at the emit. */
  frame: number;
  /** `"bus"` is `engine.events`. */
  source: "bus" | "entity" | "scene";
  /** The event's name. */
  type: string;
  /** The id of the entity or the scene that emitted it. */
  targetId?: string;
  /** A copy made at the emit, with instances as short references. `null` when there was none. */
  payload: InspectedValue;
}

/** The options of `waitFor`. */
export interface EventWaitOptions {
  /** Rejects once this many frames have ended with no match. 0 looks in the log alone. */
  withinFrames?: number;
  /** Matches only the entries from there. The default is any. */
  source?: EventLogEntry["source"];
}

/** The most recent events of the engine, its scenes and its entities. */
export interface InspectorEvents {
  /** Oldest first. */
  getLog(): EventLogEntry[];
  /** Forgets the entries. Pending waits go on. */
  clearLog(): void;
  /** How many entries are kept. Default 500. */
  setCapacity(entries: number): void;
  /** Turning the log off keeps its entries, and rejects pending waits. */
  setEnabled(enabled: boolean): void;
  /** Whether emits are being recorded, as they are at first. */
  isEnabled(): boolean;
  /** The earliest entry in the log whose name matches, or else the next one. A string must match whole. */
  waitFor(pattern: string | RegExp, options?: EventWaitOptions): Promise<EventLogEntry>;
}

interface Wait {
  readonly label: string;
  readonly withinFrames: number;
  framesLeft: number;
  matches(entry: EventLogEntry): boolean;
  resolve(entry: EventLogEntry): void;
  reject(error: Error): void;
}

const SOURCES: readonly unknown[] = [undefined, "bus", "entity", "scene"];
const WAIT = "inspector.events.waitFor";

export class EventLog implements InspectorEvents {
  private entries: EventLogEntry[] = [];
  private capacity = 500;
  private readonly waits = new Set<Wait>();
  private subscriptions: (() => void)[] = [];
  private disposed = false;

  constructor(
    private readonly kernel: Kernel,
    private readonly idOf: (scene: Scene) => string,
  ) {
    this.setEnabled(true);
  }

  getLog(): EventLogEntry[] {
    return structuredClone(this.retained());
  }

  clearLog(): void {
    this.entries = [];
  }

  setCapacity(entries: number): void {
    requireInteger("inspector.events.setCapacity", "the capacity", entries, 1, "For no log, use setEnabled.");
    this.entries = this.retained();
    this.capacity = entries;
  }

  isEnabled(): boolean {
    return this.subscriptions.length > 0;
  }

  setEnabled(enabled: boolean): void {
    if (typeof enabled !== "boolean")
      throw new TypeError(
        `inspector.events.setEnabled: enabled must be true or false, got ${describeValue(enabled)}.`,
      );
    if (!enabled) return this.stop("the event log was turned off");
    if (this.isEnabled() || this.disposed) return;
    const { bus, onGameEvent, frames } = this.kernel;
    this.subscriptions = [
      bus.tap((name, data) => {
        this.record("bus", name, data, undefined);
        if (name === "engine:stopped") this.stop("the engine was destroyed");
      }),
      onGameEvent.add((name, data, scene, entity) => {
        if (!this.kernel.presenting) return;
        this.record(entity ? "entity" : "scene", name, data, entity ? String(entity.id) : this.idOf(scene));
      }),
      frames.onEnd.add(() => frames.resimulating || this.expire()),
    ];
  }

  waitFor(pattern: string | RegExp, options: EventWaitOptions = {}): Promise<EventLogEntry> {
    let waits = false;
    const promise = new Promise<EventLogEntry>((resolve, reject) => {
      requireOptions(WAIT, options, "{ withinFrames: 60 }");
      const { withinFrames = Infinity, source } = options;
      if (options.withinFrames !== undefined) requireInteger(WAIT, "withinFrames", withinFrames, 0);
      const matches = matcher(pattern, source);
      const found = this.retained().find(matches);
      if (found) return resolve(structuredClone(found));
      const label = typeof pattern === "string" ? JSON.stringify(pattern) : String(pattern);
      if (withinFrames === 0) throw new Error(`${WAIT}: no ${label} is in the log, and withinFrames is 0.`);
      if (this.disposed) throw new Error(`${WAIT}: the Inspector was removed.`);
      if (!this.isEnabled()) throw new Error(`${WAIT}: the event log is off. Call setEnabled(true) first.`);
      // The frame that is under way is not one of those counted.
      const { frames, simulating, presenting } = this.kernel;
      const framesLeft = withinFrames + (frames.running && simulating && presenting ? 1 : 0);
      this.waits.add({ label, withinFrames, framesLeft, matches, resolve, reject });
      waits = true;
    });
    // Its caller is usually busy stepping when the deadline passes, and awaits it only afterwards.
    if (waits) promise.catch(() => {});
    return promise;
  }

  dispose(): void {
    this.disposed = true;
    this.stop("the Inspector was removed");
  }

  private retained(): EventLogEntry[] {
    return this.entries.slice(-this.capacity);
  }

  private record(source: EventLogEntry["source"], type: string, data: unknown, targetId: string | undefined) {
    const entry: EventLogEntry = {
      frame: this.kernel.counters.frame,
      source,
      type: String(type),
      ...(targetId !== undefined && { targetId }),
      payload: plainValue(data, "refs") ?? null,
    };
    // Trimmed in bulk, so that an emit costs the same at any capacity.
    if (this.entries.push(entry) >= 2 * this.capacity) this.entries = this.retained();
    for (const wait of this.waits) {
      if (!wait.matches(entry)) continue;
      this.waits.delete(wait);
      wait.resolve(structuredClone(entry));
    }
  }

  private expire(): void {
    for (const wait of this.waits) {
      if (--wait.framesLeft > 0) continue;
      this.waits.delete(wait);
      wait.reject(new Error(`${WAIT}: no ${wait.label} came within ${wait.withinFrames} frames.`));
    }
  }

  private stop(why: string): void {
    for (const unsubscribe of this.subscriptions.splice(0)) unsubscribe();
    for (const wait of this.waits) wait.reject(new Error(`${WAIT}: ${why} before ${wait.label} came.`));
    this.waits.clear();
  }
}

function matcher(pattern: string | RegExp, source: EventWaitOptions["source"]): Wait["matches"] {
  if (typeof pattern !== "string" && !(pattern instanceof RegExp)) {
    throw new TypeError(
      `${WAIT}: the pattern must be a string or a RegExp, got ${describeValue(pattern)}. For a token, pass its name.`,
    );
  }
  if (!SOURCES.includes(source)) {
    throw new TypeError(`${WAIT}: source must be "bus", "entity" or "scene", got ${describeValue(source)}.`);
  }
  // `search` starts at 0 whatever the flags are, and puts `lastIndex` back.
  return ({ type, source: from }) =>
    (source === undefined || from === source) &&
    (typeof pattern === "string" ? type === pattern : type.search(pattern) >= 0);
}
