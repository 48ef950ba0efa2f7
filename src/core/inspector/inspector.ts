import { lineageOf } from "../capture/engine-classes.js";
import { describeValue, isRecord, requireName } from "../diagnostics/checks.js";
import type { Kernel } from "../engine/kernel.js";
import { GameLoopKey, SceneRandomSourceKey } from "../services/keys.js";
import type { Component } from "../world/component.js";
import type { Entity } from "../world/entity.js";
import { createCapture, takePicture, type InspectorCapture } from "./capture.js";
import { Clock } from "./clock.js";
import { componentState } from "./component-state.js";
import type { InspectorFacetContributor, InspectorPorts } from "./contributions.js";
import {
  drive,
  type InspectorDriveContext,
  type InspectorDriveOptions,
  type InspectorDriveResult,
} from "./drive.js";
import { EventLog, type InspectorEvents } from "./event-log.js";
import type { InspectedValue } from "./plain-value.js";
import type {
  EngineSnapshot,
  EntitySnapshot,
  ErrorSnapshot,
  InputStateSnapshot,
  SceneSnapshot,
  SystemSnapshot,
  WorldSceneSnapshot,
} from "./snapshots.js";
import { createInput, type InspectorInput } from "./synthetic-input.js";
import { Time, type InspectorTime } from "./time-control.js";
import { entitySummary, livingEntities, WorldReader } from "./world-reader.js";

/**
 * Reads a running game as plain data, and plays it a frame at a time. Where a call takes `nameOrId`, a name finds
 * the first active entity of the top scene, and an id finds any entity on the stack that is not destroyed.
 */
export class Inspector {
  /** Freezes and steps the clock. */
  readonly time: InspectorTime;
  /** What has been emitted lately. */
  readonly events: InspectorEvents;
  /** Presses keys and actions. */
  readonly input: InspectorInput;
  /** Takes pictures. */
  readonly capture: InspectorCapture;
  /** @internal */
  readonly _ports: InspectorPorts = {};
  /** @internal */
  readonly _clock: Clock;
  private readonly log: EventLog;
  private readonly reader = new WorldReader(this._ports);
  private readonly extensions = new Map<string, object>();

  /** @internal */
  constructor(private readonly kernel: Kernel) {
    this._clock = new Clock(kernel, kernel.context.resolve(GameLoopKey), this._ports);
    const time = (this.time = new Time(this._clock));
    this.events = this.log = new EventLog(kernel, (scene) => this.reader.idOf(scene));
    this.input = createInput(this._ports, time);
    this.capture = createCapture((method) => takePicture(this._ports, `inspector.capture.${method}`));
  }

  /** Every scene on the stack, with its entities and their components. */
  snapshot(): EngineSnapshot {
    const { stage, scheduler } = this.kernel;
    const sceneStack = this.getSceneStack();
    return {
      frame: this.time.getFrame(),
      fixedStepIndex: scheduler.fixedStepIndex,
      interpolationAlpha: this._clock.loop.interpolationAlpha,
      entityCount: sceneStack.reduce((sum, scene) => sum + scene.entityCount, 0),
      systemCount: scheduler.getAllSystems().length,
      sceneStack,
      scenes: stage.running.map((scene) => this.reader.scene(scene)),
      input: this.getInputState(),
      errors: this.getErrors(),
    };
  }

  /** `snapshot()` as JSON with sorted keys, so that equal states give equal text. */
  snapshotJSON(): string {
    return JSON.stringify(this.snapshot(), (_, value: unknown) => {
      if (!isRecord(value)) return value;
      return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
    });
  }

  /** One scene on the stack. Throws when there is none, or when several have the name. */
  snapshotScene(nameOrId: string): WorldSceneSnapshot {
    const { running } = this.kernel.stage;
    const named = running.filter((scene) => scene.name === nameOrId);
    const found = named.length > 0 ? named : running.filter((scene) => this.reader.idOf(scene) === nameOrId);
    if (found.length === 1) return this.reader.scene(found[0]!);
    const stack = running.map((scene) => `"${scene.name}" (${this.reader.idOf(scene)})`).join(", ");
    const fault = found.length > 1 ? "names several scenes. Pass an id" : "is not a scene on the stack";
    throw new Error(
      `inspector.snapshotScene: ${describeValue(nameOrId)} ${fault}. The stack: ${stack || "empty"}.`,
    );
  }

  /** The scenes in brief, bottom first. */
  getSceneStack(): SceneSnapshot[] {
    return this.kernel.stage.running.map((scene) => this.reader.summary(scene));
  }

  /** The top scene's entities in brief, dormant ones too. */
  getEntities(): EntitySnapshot[] {
    const top = this.kernel.stage.running.at(-1);
    return top ? livingEntities(top).map(entitySummary) : [];
  }

  /** One entity in brief. */
  getEntity(nameOrId: string | number): EntitySnapshot | undefined {
    const entity = this.find("getEntity", nameOrId);
    return entity && entitySummary(entity);
  }

  /** An entity's world position, if it has a `Transform`. */
  getEntityPosition(nameOrId: string | number): { x: number; y: number } | undefined {
    const entity = this.find("getEntityPosition", nameOrId);
    return entity && entitySummary(entity).position;
  }

  /** Whether an entity has a component whose class, or a base of it, has this name. */
  hasComponent(nameOrId: string | number, className: string): boolean {
    return this.findComponent("hasComponent", nameOrId, className) !== undefined;
  }

  /** A component's fields and getters, as a snapshot has them. */
  getComponentData(nameOrId: string | number, className: string): Record<string, InspectedValue> | undefined {
    const component = this.findComponent("getComponentData", nameOrId, className);
    return component && componentState(component);
  }

  /** The engine's systems. */
  getSystems(): SystemSnapshot[] {
    return this.kernel.scheduler.getAllSystems().map((system) => {
      const { phase, priority, enabled } = system;
      return { name: system.constructor.name, phase, priority, enabled };
    });
  }

  /** What the error boundary has recorded. */
  getErrors(): ErrorSnapshot {
    return { callbackErrors: this.kernel.boundary.getCallbackErrors().map((record) => ({ ...record })) };
  }

  /** The keys and actions that are held. Both are empty in an engine with no input. */
  getInputState(): InputStateSnapshot {
    return this._ports.input?.read() ?? { keys: [], actions: [] };
  }

  /** The same as `engine.sceneRandom.setSeed`. */
  setSeed(seed: number): void {
    this._clock.noteScript();
    this.kernel.context.resolve(SceneRandomSourceKey).setSeed(seed);
  }

  /**
   * Freezes the clock and lets `fn` play. It resolves even when `fn` throws; by then the keys are released, and the
   * clock is as it was. It rejects only when it cannot start.
   */
  drive<T>(
    fn: (context: InspectorDriveContext) => T | Promise<T>,
    options?: InspectorDriveOptions,
  ): Promise<InspectorDriveResult<T>> {
    const state = () => ({ ...this.getInputState(), scenes: this.getSceneStack() });
    return drive({ clock: this._clock, ports: this._ports, events: this.events, state }, fn, options);
  }

  /** Adds a plugin's readings to snapshots. Call it in `onStart`. Returns the function that removes them. */
  registerFacetContributor(contributor: InspectorFacetContributor): () => void {
    const call = "inspector.registerFacetContributor";
    return claim(call, this.reader.contributors, contributor?.namespace, contributor);
  }

  /** Publishes a plugin's own calls for `getExtension`. Returns the function that removes them. */
  addExtension(namespace: string, api: object): () => void {
    const call = "inspector.addExtension";
    if (Object(api) !== api)
      throw new TypeError(`${call}: api must be an object, got ${describeValue(api)}.`);
    return claim(call, this.extensions, namespace, api);
  }

  /** The calls that a plugin has published, such as those of `"debug"`. */
  getExtension<T extends object = Record<string, unknown>>(namespace: string): T | undefined {
    return this.extensions.get(namespace) as T | undefined;
  }

  /** @internal Plugs a feature in. Returns the function that unplugs it. */
  _connect<K extends keyof InspectorPorts>(role: K, port: InspectorPorts[K]): () => void {
    this._ports[role] = port;
    return () => void (this._ports[role] = undefined);
  }

  /** @internal */
  _dispose(): void {
    this.log.dispose();
    this._clock.dispose();
  }

  private find(method: string, nameOrId: string | number): Entity | undefined {
    if (typeof nameOrId !== "string" && typeof nameOrId !== "number") {
      throw new TypeError(
        `inspector.${method}: expected an entity's name or id, got ${describeValue(nameOrId)}.`,
      );
    }
    const { running } = this.kernel.stage;
    const named = typeof nameOrId === "string" ? running.at(-1)?.findEntity(nameOrId) : undefined;
    const id = Number(nameOrId);
    if (named || String(id) !== String(nameOrId)) return named;
    // A predicate asks in every frame, so nothing is copied.
    for (const scene of running) {
      for (const entity of scene.getEntities()) if (entity.id === id && !entity.isDestroyed) return entity;
    }
    return undefined;
  }

  private findComponent(method: string, nameOrId: string | number, className: string): Component | undefined {
    requireName(
      `inspector.${method}`,
      "className",
      className,
      'Pass the name of the class, as in "Transform".',
    );
    const all = this.find(method, nameOrId)?.getAll() ?? [];
    return (
      all.find((component) => component.constructor.name === className) ??
      all.find((component) => lineageOf(component.constructor).some(({ name }) => name === className))
    );
  }
}

function claim<T>(call: string, table: Map<string, T>, namespace: string, value: T): () => void {
  requireName(call, "the namespace", namespace);
  if (table.has(namespace))
    throw new Error(`${call}: the namespace "${namespace}" is taken. Choose another.`);
  table.set(namespace, value);
  let held = true;
  return () => {
    if (held) table.delete(namespace);
    held = false;
  };
}
