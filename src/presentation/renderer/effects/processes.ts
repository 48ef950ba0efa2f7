import * as core from "../../../core/index.js";

export interface Process {
  readonly completed: boolean;
  cancel(): void;
}

type Queue = (...owner: unknown[]) => { run(process: Process): Process };

export const { Tween, makeEntityScopedQueue, makeSceneScopedQueue, makeGlobalScopedQueue, ProcessSystemKey } =
  core as unknown as {
    Tween: { to(target: object, property: string, to: number, seconds: number): Process };
    makeEntityScopedQueue: Queue;
    makeSceneScopedQueue: Queue;
    makeGlobalScopedQueue: Queue;
    ProcessSystemKey: core.ServiceKey<unknown>;
  };
