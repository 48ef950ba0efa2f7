import type { BoundMethod } from "../capture/bound-method.js";
import { engineClasses } from "../capture/engine-classes.js";
import { markOf, transient } from "../capture/marks.js";
import { ambient, enterHook, leaveHook, wire } from "../capture/wiring.js";
import { requireFunction } from "../diagnostics/checks.js";
import { isThenable, type CallbackErrorInfo, type ErrorBoundary } from "../diagnostics/error-boundary.js";

/** A listener as it is stored. Its real parameter types are checked where it is registered. */
export type Handler = ((data: never, source: never) => unknown) | BoundMethod<never>;

/** Something that can be listened to. `_observers` must be one of its transient fields. */
export interface ListenerHost {
  /** Listeners that are simulation state. */
  _listeners: Map<string, Channel> | undefined;
  /** Listeners of transient owners: not restored, and skipped when a frame is resimulated. */
  _observers: Map<string, Channel> | undefined;
}

/** A host that can say whose listener threw. */
export interface EventSource extends ListenerHost {
  _blame(event: string): CallbackErrorInfo;
}

/** What a dispatch needs to know of the engine. */
export interface DispatchContext {
  readonly boundary: ErrorBoundary | undefined;
  readonly presenting: boolean;
}

/** The listeners of one event on one host, in registration order. */
export class Channel {
  entries: Registration[] = [];
  live = 0;
}

/** One call of `on`. */
export class Registration {
  constructor(
    public channel: Channel | undefined,
    public handler: Handler | undefined,
    readonly once: boolean,
  ) {}

  /** Stops listening. Safe to call twice. */
  release(): void {
    const channel = this.channel;
    if (channel === undefined) return;
    // It may wait a while to be swept, and a callback that is over must not stop a save.
    this.channel = this.handler = undefined;
    // Sweeping in bulk keeps removal linear overall, and a new array leaves a running dispatch its own.
    if (--channel.live * 2 <= channel.entries.length) {
      channel.entries = channel.entries.filter((entry) => entry.channel !== undefined);
    }
  }
}

/** Adds a listener. It is an observer when `observe` is set, when it is transient, or when its caller is. */
export function subscribe(
  host: ListenerHost,
  name: string,
  handler: Handler,
  once = false,
  observe = false,
): Registration {
  if (typeof handler !== "object" || handler === null) requireFunction(`on("${name}")`, "handler", handler);
  observe ||= ambient.transient || markOf(handler)?.kind === "transient";
  const table = observe ? (host._observers ??= new Map()) : (host._listeners ??= new Map());
  let channel: Channel | undefined = table.get(name);
  if (channel === undefined) table.set(name, (channel = new Channel()));
  const registration = new Registration(channel, handler, once);
  channel.entries.push(registration);
  channel.live++;
  if (observe) return transient(registration);
  wire(handler, name);
  return wire(registration, name);
}

/** The function that `on` returns. */
export function unsubscriber(registration: Registration): () => void {
  const unsubscribe = (): void => registration.release();
  // By this a save can hold one that was made in play.
  unsubscribe._registration = registration;
  return markOf(registration) ? transient(unsubscribe) : wire(unsubscribe, "(unsubscribe)");
}

/** Whether an emit of this event would reach anyone. */
export function isHeard(host: ListenerHost, name: string): boolean {
  return !!(host._listeners?.get(name)?.live || host._observers?.get(name)?.live);
}

/** Removes the listeners of one event, or of all. */
export function clearListeners(host: ListenerHost, name?: string): void {
  for (const table of [host._listeners, host._observers]) {
    for (const [each, channel] of table ?? []) {
      if (name === undefined || name === each) for (const entry of channel.entries) entry.release();
    }
  }
  if (name === undefined) host._listeners = host._observers = undefined;
}

type Callable = (data: unknown, source?: unknown) => unknown;

function run(
  channel: Channel,
  host: EventSource,
  name: string,
  data: unknown,
  source: unknown,
  boundary?: ErrorBoundary,
): void {
  const entries = channel.entries;
  boundary?.arm();
  try {
    // Listeners added by this dispatch wait for the next one.
    for (let i = 0, count = entries.length; i < count; i++) {
      const entry = entries[i]!;
      if (entry.channel === undefined) continue;
      const handler = entry.handler as Callable | BoundMethod<[unknown, unknown]>;
      if (entry.once) entry.release();
      let result: unknown;
      if (typeof handler !== "function") result = handler.call(data, source);
      else result = source === undefined ? handler(data) : handler(data, source);
      if (isThenable(result)) boundary?.watch(result, host._blame(name));
    }
  } catch (error) {
    throw boundary ? boundary.blame(error, host._blame(name)) : error;
  }
}

/** Calls an event's observers only. */
export function dispatchToObservers(
  host: EventSource,
  name: string,
  data: unknown,
  source: unknown,
  context?: DispatchContext,
): void {
  const channel = host._observers?.get(name);
  if (channel === undefined || context?.presenting === false) return;
  enterHook(null, true);
  try {
    run(channel, host, name, data, source, context?.boundary);
  } finally {
    leaveHook();
  }
}

/** Calls an event's listeners, then its observers. */
export function dispatch(
  host: EventSource,
  name: string,
  data: unknown,
  source: unknown,
  context?: DispatchContext,
): void {
  const channel = host._listeners?.get(name);
  if (channel !== undefined) {
    if (ambient.depth === 0 && !ambient.transient) run(channel, host, name, data, source, context?.boundary);
    else {
      // What a listener makes does not belong to the hook that happened to emit.
      enterHook(null, false);
      try {
        run(channel, host, name, data, source, context?.boundary);
      } finally {
        leaveHook();
      }
    }
  }
  if (host._observers !== undefined) dispatchToObservers(host, name, data, source, context);
}

engineClasses({ Channel, Registration });
