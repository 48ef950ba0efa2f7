import type { Kernel } from "../engine/kernel.js";
import { ProcessSystemKey } from "../services/keys.js";
import { ProcessFixedUpdateSystem, ProcessSystem } from "./process-system.js";

/** Gives an engine its process pools and their systems. */
export function installTime(kernel: Kernel): void {
  const processes = kernel.provide(ProcessSystemKey, new ProcessSystem(kernel));
  kernel.roots.set("processes", processes._global);
  kernel.scheduler.add(new ProcessFixedUpdateSystem(kernel, processes));
  kernel.scheduler.add(processes);
}
