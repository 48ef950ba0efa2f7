// The host's classes that read its clock or hide their state. They are told by identity, so any name may lead to one.
import { engineClasses } from "../capture/engine-classes.js";
import { isSimulating } from "../capture/wiring.js";
import { newWeak } from "../code/weak-keys.js";
import { promiseClass } from "../tasks/combinators.js";
import { simDateNow } from "../tasks/host-globals.js";
import { abortController, StateEventTarget } from "./event-targets.js";
import { proxy } from "./functions.js";

const HostDate = Date;
// Read once, since Node has getters for these two.
const HostEventTarget = EventTarget;
const HostAbortController = AbortController;

class StateDate extends HostDate {
  constructor(...args: unknown[]) {
    super(...((args.length === 0 && isSimulating() ? [simDateNow()] : args) as []));
  }
}

function standInFor(type: unknown, made: unknown): unknown {
  if (type === Promise) return promiseClass();
  if (type === HostEventTarget) return StateEventTarget;
  return function (...args: [never, never]): object {
    if (type === Date) return args.length > 0 ? new Date(...args) : new Date(simDateNow(made));
    if (type === Proxy) return proxy(...args);
    return type === HostAbortController ? abortController() : newWeak(type as new () => object, args[0]);
  };
}

/**
 * What to call with `new` in place of a class. `made` is the object whose constructor is running. It is kept this small
 * so that it is inlined.
 */
export const asClass = (type: unknown, made?: unknown): unknown =>
  type === Date ||
  type === Promise ||
  type === Proxy ||
  type === WeakMap ||
  type === WeakSet ||
  type === HostEventTarget ||
  type === HostAbortController
    ? standInFor(type, made)
    : type;

/** What to extend in place of a class. */
export const asBase = (type: unknown): unknown =>
  type === HostDate ? StateDate : type === HostEventTarget ? StateEventTarget : type;

engineClasses({ Date: StateDate });
