import { devWarn } from "../diagnostics/dev.js";
import type { Kernel } from "../engine/kernel.js";

/** One call that changes the scenes, from the moment that it begins. */
export interface SceneRequest {
  /** Set by a destroy or a load. Its promise has resolved, and its work must stop at the next check. */
  cancelled: boolean;
  /** Teardowns that the caller's promise waits for, and that the queue does not. */
  readonly lingering: (PromiseLike<unknown> | undefined)[];
  /** Waits for the calls before it, and holds the queue until the work ends. False if cancelled meanwhile. */
  takeTurn(): Promise<boolean>;
  /** Waits until simulation state may be touched. `isSimulated` corrects a wrong forecast. False if cancelled meanwhile. */
  passGate(isSimulated?: boolean): Promise<boolean>;
}

/** A promise, and the function that resolves it. */
function latch(): [opened: Promise<void>, open: () => void] {
  let open!: () => void;
  return [new Promise((resolve) => (open = resolve)), open];
}

/** Admits the calls of both doors, and keeps them in order. */
export class SceneRequests {
  private queue: Promise<unknown> | undefined = undefined;
  private gateQueue: Promise<unknown> | undefined = undefined;
  private readonly open = new Set<() => void>();
  /** The requests that are yet to change the simulated scenes. */
  readonly awaited = new Set<SceneRequest>();

  constructor(private readonly kernel: Kernel) {}

  /**
   * Runs `work` once the request is admitted. One that is dropped or cancelled resolves to `undefined`.
   * `simulated` says whether it changes the simulated scenes, and so goes through the gate.
   */
  submit<T>(
    call: string,
    simulated: boolean,
    work: (request: SceneRequest) => Promise<T>,
  ): Promise<T | undefined> {
    const { kernel } = this;
    return new Promise((resolve, reject) => {
      const begin = async (): Promise<void> => {
        if (!kernel.destroyed) return this.run(simulated, work, resolve).then(resolve, reject);
        devWarn(`${call} was ignored, because the engine is destroyed.`);
        resolve(undefined);
      };
      const gate = simulated && !kernel.destroyed && kernel.sceneGate;
      // The first run of a repeated frame or hook has made this request already.
      if (kernel.muted || (!gate && kernel.frames.resimulating)) resolve(undefined);
      else if (gate) gate.admit(begin);
      else void begin();
    });
  }

  /** Resolves every request that has begun, and empties the queue. */
  cancelAll(): void {
    for (const cancel of this.open) cancel();
    this.open.clear();
    this.awaited.clear();
    this.queue = this.gateQueue = undefined;
  }

  private async run<T>(
    simulated: boolean,
    work: (request: SceneRequest) => Promise<T>,
    resolve: (result: undefined) => void,
  ): Promise<T> {
    const [ended, end] = latch();
    const [passed, pass] = latch();
    const earlier = this.gateQueue;
    if (simulated) this.gateQueue = passed.then(() => earlier);
    const request: SceneRequest = {
      cancelled: false,
      lingering: [],
      takeTurn: async () => {
        const ahead = this.queue;
        this.queue = ended;
        await ahead;
        return !request.cancelled;
      },
      passGate: async (isSimulated) => {
        // A gate knows changes by their order alone, so a preload and a change must not overtake each other.
        if (simulated && this.kernel.sceneGate) await earlier;
        if ((simulated || isSimulated) && !request.cancelled) await this.kernel.sceneGate?.beforeCommit();
        pass();
        this.awaited.delete(request);
        return !request.cancelled;
      },
    };
    const cancel = (): void => {
      request.cancelled = true;
      resolve(undefined);
    };
    this.open.add(cancel);
    if (simulated) this.awaited.add(request);
    try {
      return await work(request);
    } finally {
      this.awaited.delete(request);
      pass();
      end();
      for (const teardown of request.lingering) if (teardown) await teardown;
      this.open.delete(cancel);
    }
  }
}
