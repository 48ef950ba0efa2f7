import {
  requireFunction,
  requireName,
  requireNonNegative,
  requireObject,
  wire,
} from "../../../core/internal.js";
import { requireKeys } from "../checks.js";
import type { AbilityActivation } from "../runner/activation.js";

/** The four moments of a press at which an intent can be sent. */
export type AbilityGesture = "press" | "tap" | "hold" | "release";

/** A gesture, as it was at its edge. */
export interface AbilityGestureContext {
  /** The input action that was pressed. */
  readonly action: string;
  /** Which moment of the press this is. */
  readonly gesture: AbilityGesture;
  /** The `send` of that gesture. */
  readonly intent: string;
  /** Where the intent acts. */
  readonly lane: string;
  /** Real seconds for which the action had been down. */
  readonly heldFor: number;
  /** What an earlier gesture of the same press started. */
  readonly activation: AbilityActivation | null;
}

/** A gesture whose intent the runner would take. */
export interface AbilityFireContext extends AbilityGestureContext {
  /** What will be the payload. */
  readonly data: unknown;
}

/** The game's say in a send. Those of the driver, the binding and the gesture all run, in that order. */
export interface AbilityFireHooks {
  /** Returns `false` to refuse it. A buffered send is asked again on each frame. */
  gate?(context: AbilityFireContext): boolean;
  /** Runs once, right before a send that has been admitted: the place to spend a cost. */
  beforeFire?(context: AbilityFireContext): void;
}

/** What a gesture sends. */
export interface AbilitySend extends AbilityFireHooks {
  /** The intent. */
  send: string;
  /** Real seconds for which it waits for its chance. A buffered send never interrupts by priority. */
  buffer?: number;
  /** The payload, or a function that gives it at the gesture's edge. */
  data?: ((context: AbilityGestureContext) => unknown) | object | string | number | boolean | null;
}

/** A send for a short press, made as it ends. */
export interface AbilityTap extends AbilitySend {
  /** Replaces `defaults.tapWithin`. */
  within?: number;
}

/** A send for a press that lasts. */
export interface AbilityHold extends AbilitySend {
  /** Replaces `defaults.holdAt`. */
  at?: number;
  /** Waits, for as long as the action is down, until the lane is free. */
  fromNeutral?: boolean;
  /** If it is interrupted while the action is down, sends it again once the lane is free. */
  resume?: boolean;
  /** Sent when the player lets go of a hold that was sent. */
  release?: AbilitySend;
}

/** The gestures of one input action. */
export interface AbilityBinding extends AbilityFireHooks {
  /** Sent as the action goes down. */
  press?: AbilitySend;
  /** Sent as the action comes up, if the press was short. */
  tap?: AbilityTap;
  /** Sent once the action has been down for long enough. */
  hold?: AbilityHold;
  /** Lets only this lane answer. */
  lane?: string;
}

/** How input actions become intents. */
export interface AbilityDriverOptions extends AbilityFireHooks {
  /** By action name. */
  bindings: Readonly<Record<string, AbilityBinding>>;
  /** In real seconds. */
  defaults?: {
    /** The longest press that is a tap. Default: until the binding's hold begins, or with no hold 0.25. */
    tapWithin?: number;
    /** When a press becomes a hold. Default 0.3. */
    holdAt?: number;
  };
}

const HOOKS = ["gate", "beforeFire"] as const;

function readHooks<T extends AbilityFireHooks>(where: string, name: string, given: T, keys: string[]): T {
  requireKeys(where, name, given, [...keys, ...HOOKS]);
  for (const hook of HOOKS)
    if (given[hook] !== undefined) requireFunction(where, hook, wire(given[hook], hook));
  return { ...given };
}

function readSend<T extends AbilitySend>(
  binding: string,
  name: string,
  given: T | undefined,
  more: string[] = [],
) {
  if (given === undefined) return undefined;
  const where = `${binding}, ${name}`;
  const send = readHooks(where, "this gesture", given, ["send", "buffer", "data", ...more]);
  requireName(where, "send", send.send);
  requireNonNegative(where, "buffer", send.buffer ?? 0);
  if (typeof send.data === "function") wire(send.data, "data");
  return send;
}

function readBinding(
  where: string,
  given: AbilityBinding,
  defaults: AbilityDriverOptions["defaults"],
): AbilityBinding {
  const binding = readHooks(where, "a binding", given, ["press", "tap", "hold", "lane"]);
  if (binding.lane !== undefined) requireName(where, "lane", binding.lane);
  const press = readSend(where, "press", given.press);
  const tap = readSend(where, "tap", given.tap, ["within"]);
  const hold = readSend(where, "hold", given.hold, ["at", "fromNeutral", "resume", "release"]);
  if (!press && !tap && !hold)
    throw new Error(`${where}: it sends nothing. Give it a press, a tap or a hold.`);
  if (hold) {
    requireNonNegative(where, "hold.at", (hold.at ??= defaults?.holdAt ?? 0.3));
    hold.release = readSend(where, "hold.release", hold.release);
  }
  if (tap) requireNonNegative(where, "tap.within", (tap.within ??= defaults?.tapWithin ?? hold?.at ?? 0.25));
  return { ...binding, press, tap, hold };
}

/** A checked copy of the options, with every threshold filled in. It is plain state, so it is saved as data. */
export function readOptions(call: string, given: AbilityDriverOptions): AbilityDriverOptions {
  const {
    bindings,
    defaults = {},
    gate,
    beforeFire,
  } = readHooks(call, "options", given, ["bindings", "defaults"]);
  requireObject(call, "bindings", bindings);
  requireKeys(call, "defaults", defaults, ["tapWithin", "holdAt"]);
  for (const [name, seconds = 0] of Object.entries(defaults))
    requireNonNegative(call, `defaults.${name}`, seconds);
  const entries = Object.entries(bindings).map(
    ([action, binding]) => [action, readBinding(`${call}: action "${action}"`, binding, defaults)] as const,
  );
  return { bindings: Object.fromEntries(entries), gate, beforeFire };
}
