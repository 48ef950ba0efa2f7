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
  _listeners: Channel | undefined;
  /** Listeners of transient owners: not restored, and skipped when a frame is resimulated. */
  _observers: Channel | undefined;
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

/**
 * The listeners of one event on one host, in registration order. Most hosts hear one event with one listener, so
 * the first of each is held directly: an emit then reads no map and no array, and a checkpoint copies none.
 */
export class Channel {
  first: Registration | undefined = undefined;
  later: Registration[] | undefined = undefined;
  live = 0;
  /** On a host's first channel: those of its other events. */
  others: Map<string, Channel> | undefined = undefined;

  constructor(readonly name: string) {}

  add(registration: Registration): void {
    if (this.live++ === 0) this.first = registration;
    else (this.later ??= []).push(registration);
  }

  has(registration: Registration): boolean {
    return this.first === registration || !!this.later?.includes(registration);
  }

  /** Called as a registration is released. */
  drop(registration: Registration): void {
    this.live--;
    if (this.first === registration) this.first = undefined;
    // Sweeping in bulk keeps removal linear overall, and a new array leaves a running dispatch its own.
    if (this.later === undefined || this.live * 2 > this.later.length) return;
    this.later = this.live === 0 ? undefined : this.later.filter((entry) => entry.channel !== undefined);
  }
}

function find(first: Channel | undefined, name: string): Channel | undefined {
  return first === undefined || first.name === name ? first : first.others?.get(name);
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
    channel.drop(this);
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
  const first = observe ? (host._observers ??= new Channel(name)) : (host._listeners ??= new Channel(name));
  let channel = find(first, name);
  if (channel === undefined) (first.others ??= new Map()).set(name, (channel = new Channel(name)));
  const registration = new Registration(channel, handler, once);
  channel.add(registration);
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
  return !!(find(host._listeners, name)?.live || find(host._observers, name)?.live);
}

function releaseAll(first: Channel | undefined, name?: string): void {
  if (first === undefined) return;
  for (const channel of [first, ...(first.others?.values() ?? [])]) {
    if (name !== undefined && name !== channel.name) continue;
    for (const entry of [channel.first, ...(channel.later ?? [])]) entry?.release();
  }
}

/** Removes the listeners of one event, or of all. */
export function clearListeners(host: ListenerHost, name?: string): void {
  releaseAll(host._listeners, name);
  releaseAll(host._observers, name);
  if (name === undefined) host._listeners = host._observers = undefined;
}

/** For a host that has ended. Its observers stay: they are not restored, and a restore may bring it back. */
export function clearSimulatedListeners(host: ListenerHost): void {
  releaseAll(host._listeners);
  host._listeners = undefined;
}

type Callable = (data: unknown, source?: unknown) => unknown;

function callListener(
  entry: Registration,
  host: EventSource,
  name: string,
  data: unknown,
  source: unknown,
  boundary: ErrorBoundary | undefined,
): void {
  const handler = entry.handler as Callable | BoundMethod<[unknown, unknown]> | undefined;
  if (handler === undefined) return;
  if (entry.once === true) entry.release();
  let result: unknown;
  if (typeof handler !== "function") result = handler.call(data, source);
  else result = source === undefined ? handler(data) : handler(data, source);
  if (result !== undefined && isThenable(result)) boundary?.watch(result, host._blame(name));
}

function run(
  { first, later, name }: Channel,
  host: EventSource,
  data: unknown,
  source: unknown,
  boundary?: ErrorBoundary,
): void {
  // Listeners added by this dispatch wait for the next one.
  const count = later === undefined ? 0 : later.length;
  boundary?.arm();
  try {
    if (first !== undefined) callListener(first, host, name, data, source, boundary);
    for (let i = 0; i < count; i++) callListener(later![i]!, host, name, data, source, boundary);
  } catch (error) {
    throw boundary ? boundary.blame(error, host._blame(name)) : error;
  }
}

/** Runs a channel as no part of the hook, or of the transient code, that happened to emit. */
function runApart(
  channel: Channel,
  host: EventSource,
  data: unknown,
  source: unknown,
  boundary: ErrorBoundary | undefined,
  isTransient: boolean,
): void {
  enterHook(null, isTransient);
  try {
    run(channel, host, data, source, boundary);
  } finally {
    leaveHook();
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
  const channel = find(host._observers, name);
  if (channel !== undefined && context?.presenting !== false)
    runApart(channel, host, data, source, context?.boundary, true);
}

/** Calls an event's listeners, then its observers. */
export function dispatch(
  host: EventSource,
  name: string,
  data: unknown,
  source: unknown,
  context?: DispatchContext,
): void {
  const channel = find(host._listeners, name);
  if (channel !== undefined) {
    if (ambient.depth === 0 && ambient.transient === false)
      run(channel, host, data, source, context?.boundary);
    else runApart(channel, host, data, source, context?.boundary, false);
  }
  if (host._observers !== undefined) dispatchToObservers(host, name, data, source, context);
}

engineClasses({ Channel, Registration });
