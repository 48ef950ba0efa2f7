import { kernelOf } from "../engine/kernel.js";
import type { Plugin } from "../engine/plugin.js";
import type { EngineContext } from "../services/engine-context.js";
import { InspectorKey } from "./inspector-key.js";
import { Inspector } from "./inspector.js";

/**
 * Gives an engine an Inspector, even before `start()`, and returns the function that removes it. If it has one
 * already, that one stays, and the returned function does nothing.
 */
export function installInspector(context: EngineContext): () => void {
  if (context.has(InspectorKey)) return () => {};
  const kernel = kernelOf({ context });
  const inspector = kernel.provide(InspectorKey, new Inspector(kernel));
  return () => {
    if (context.tryResolve(InspectorKey) === inspector) context.unregister(InspectorKey);
    inspector._dispose();
  };
}

/** Lets the installed Inspector freeze and step time, until the returned function is called. That also thaws. */
export function attachInspectorClock(context: EngineContext): () => void {
  return context.resolve(InspectorKey)._clock.attach();
}

/** Installs an Inspector with no overlay and no control of time. */
export class InspectorPlugin implements Plugin {
  /** What another plugin lists in its `dependencies`. */
  readonly name = "inspector";
  /** The plugin's own version, not the package's. */
  readonly version = "1.0.0";
  private remove: (() => void) | undefined = undefined;

  install(context: EngineContext): void {
    this.remove = installInspector(context);
  }

  onDestroy(): void {
    this.remove?.();
    this.remove = undefined;
  }
}
