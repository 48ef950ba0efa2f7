// Async generators, and the iterators of `for await`.
import { engineClasses } from "../capture/engine-classes.js";
import { engineClosure } from "../code/closures.js";
import { checked, Cursor, iterate, type Step } from "./cursors.js";
import { touch } from "../code/module-watch.js";
import { promiseClass } from "../tasks/index.js";
import { Script, type Body, type Resumption } from "./script.js";

type Settle = (value: unknown) => void;

const toStep = engineClosure("asyncStep", ["done"], (done: boolean) => (value: unknown) => ({ value, done }));

const closeAndThrow = engineClosure("asyncClose", ["cursor"], (cursor: Cursor) => (error: unknown) => {
  touch(cursor).done = false;
  cursor.close(true);
  throw error;
});

/** A plain iterator, as `for await` sees it. It is closed as ES2025 says, on an older host too. */
class AwaitedIterator {
  constructor(readonly cursor: Cursor) {}

  next(...args: unknown[]): unknown {
    return this.send("next", args);
  }

  return(...args: unknown[]): unknown {
    return this.send("return", args);
  }

  throw(...args: unknown[]): unknown {
    return this.send("throw", args);
  }

  private send(how: Resumption, args: unknown[]): unknown {
    const type = promiseClass();
    try {
      const results = how === "next" ? [this.cursor.request(...args)] : this.cursor.send(how, ...args);
      if (results.length === 0) {
        if (how === "return") return type.resolve({ value: args[0], done: true });
        this.cursor.send("return").forEach(checked);
        throw new TypeError("The iterator does not provide a 'throw' method");
      }
      const { done, value } = checked(results[0]);
      const onRejected = done || how === "return" ? undefined : closeAndThrow(this.cursor);
      return type.resolve(value).then(toStep(!!done), onRejected);
    } catch (error) {
      return type.reject(error);
    }
  }
}

export function iterateAsync(source: AsyncIterable<unknown>): Cursor {
  const method = source[Symbol.asyncIterator] as (() => object) | null | undefined;
  const isPlain = method === undefined || method === null;
  return new Cursor(isPlain ? new AwaitedIterator(iterate(source)) : method.call(source));
}

const resumer = engineClosure(
  "asyncResume",
  ["generator", "how"],
  (generator: AsyncScript, how: Resumption | "finish") => (value: unknown) => generator.advance(how, value),
);

/** An async generator object. Its script pauses with `[value]` to yield, and with `[value, true]` to await. */
export class AsyncScript {
  readonly queue: [how: Resumption, value: unknown, resolve: Settle, reject: Settle][] = [];

  constructor(readonly script: Script) {}

  next(value?: unknown): Promise<unknown> {
    return this.enqueue("next", value);
  }

  throw(error: unknown): Promise<unknown> {
    return this.enqueue("throw", error);
  }

  return(value?: unknown): Promise<unknown> {
    return this.enqueue("return", value);
  }

  advance(how: Resumption | "finish", sent: unknown): void {
    let step: Step;
    try {
      step = how === "finish" ? { value: sent, done: true } : this.script.resume(how, sent);
      if (!step.done) {
        const [value, isAwaited] = step.value as unknown[];
        if (isAwaited) return this.await(value, "next");
        step = { value, done: false };
      }
    } catch (error) {
      return this.settle(3, error);
    }
    this.settle(2, step);
  }

  private enqueue(how: Resumption, value: unknown): Promise<unknown> {
    return new (promiseClass())((resolve, reject) => {
      if (touch(this.queue).push([how, value, resolve, reject]) === 1) this.serve();
    });
  }

  private serve(): void {
    const [how, value] = this.queue[0]!;
    if (how !== "return") return this.advance(how, value);
    if (this.script.position > 0) return this.await(value, "return");
    this.script.return();
    this.await(value, "finish");
  }

  private await(value: unknown, how: Resumption | "finish"): void {
    try {
      promiseClass().resolve(value).then(resumer(this, how), resumer(this, "throw"));
    } catch (error) {
      this.advance("throw", error);
    }
  }

  private settle(which: 2 | 3, value: unknown): void {
    this.queue[0]![which](value);
    touch(this.queue).shift();
    if (this.queue.length > 0) this.serve();
  }
}

Object.setPrototypeOf(
  AsyncScript.prototype,
  Object.getPrototypeOf(async function* () {}.prototype) as object,
);

export const asyncGenerator = (body: Body): AsyncScript => new AsyncScript(new Script(body));

engineClasses({ AsyncScript, AwaitedIterator });
