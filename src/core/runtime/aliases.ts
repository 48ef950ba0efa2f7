// `Math`, `Date`, `performance` and `Promise` may be reached through a variable, as in `function pick(list, rng = Math)`.
import { PortableMath } from "../math/index.js";
import { promiseClass } from "../tasks/combinators.js";
import { simDateNow, simPerformanceNow, simRandom } from "../tasks/host-globals.js";

let maths: object | undefined;

/** What to read `random`, `sin` or their kind from. Any value but `Math` is given back. */
export const asMaths = (value: unknown): unknown =>
  value === Math ? (maths ??= { __proto__: Math, ...PortableMath, random: simRandom }) : value;

/** What to read `now` from. Any value but a clock of the host, or a subclass of `Date`, is given back. */
export const asClock = (value: unknown): unknown =>
  // eslint-disable-next-line no-restricted-properties -- It is compared, and not called.
  typeof value === "function" && (value as DateConstructor).now === Date.now
    ? { now: simDateNow, parse: Date.parse, UTC: Date.UTC }
    : value === globalThis.performance && value
      ? { now: simPerformanceNow }
      : value;

/** What to call `resolve`, `all` or their kind on. Any value but `Promise` is given back. */
export const asPromises = (value: unknown): unknown => (value === Promise ? promiseClass() : value);

/** Whether a call with no `new` is one of `Date`. */
export const isDate = (callee: unknown): boolean => callee === Date;

/** `Date()`. */
export const dateText = (made?: unknown): string => new Date(simDateNow(made)).toString();
