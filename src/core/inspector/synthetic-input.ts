import type { InputPort, InspectorPorts } from "./contributions.js";
import type { Time } from "./time-control.js";

/** Plays as the first local player. The game reads it from the next frame on, and replays record it. */
export interface InspectorInput {
  /** Holds a key, such as `"KeyD"`, until `keyUp`. It runs no frame. */
  keyDown(code: string): void;
  /** Lets a key go. It runs no frame. */
  keyUp(code: string): void;
  /** Presses a key, steps `frames` (default 1) and lets go. The clock must be frozen. */
  tap(code: string, frames?: number): void;
  /** The same as `tap`, for a longer press. */
  hold(code: string, frames: number): void;
  /** Like `tap`, for an action, whatever it is bound to. */
  fireAction(name: string, frames?: number): void;
  /** Releases all that is held. */
  clearAll(): void;
}

/** The input port, or an error that says how to get one. */
export function requireInput(ports: InspectorPorts, call: string): InputPort {
  if (ports.input) return ports.input;
  throw new Error(`${call}: this engine has no input. Install InputPlugin, and await engine.start().`);
}

export function createInput(ports: InspectorPorts, time: Time): InspectorInput {
  const port = (method: string) => requireInput(ports, `inspector.input.${method}`);
  function press(method: string, set: "setKey" | "setAction", name: string, frames: number): void {
    const input = port(method);
    time.requireStep(`inspector.input.${method}`, frames);
    input[set](name, true);
    try {
      time.step(frames);
    } finally {
      input[set](name, false);
    }
  }
  return {
    keyDown: (code) => port("keyDown").setKey(code, true),
    keyUp: (code) => port("keyUp").setKey(code, false),
    tap: (code, frames = 1) => press("tap", "setKey", code, frames),
    hold: (code, frames) => press("hold", "setKey", code, frames),
    fireAction: (name, frames = 1) => press("fireAction", "setAction", name, frames),
    clearAll: () => port("clearAll").clearAll(),
  };
}
