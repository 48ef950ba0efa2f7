import { ServiceKey, type Engine } from "../../../core/index.js";
import { RewindKey } from "../../../history/rewind/index.js";
import type { DebugRegistry } from "../../debug/index.js";

// The key of reprise/debug, repeated so that a game without the debugger loads none of it.
const RegistryKey = new ServiceKey<DebugRegistry>("debugRegistry");

/** What of the debugger outlasts a reload. */
export interface DebuggerState {
  isShown: boolean;
  isPaused: boolean;
}

export function debuggerStateOf({ context }: Engine): DebuggerState | undefined {
  const registry = context.tryResolve(RegistryKey);
  return registry && { isShown: registry.enabled, isPaused: context.resolve(RewindKey).paused };
}

export function putDebuggerBack({ context }: Engine, state: DebuggerState | undefined): void {
  const registry = context.tryResolve(RegistryKey);
  if (!registry || !state) return;
  registry.enabled = state.isShown;
  context.resolve(RewindKey).paused = state.isPaused;
}
