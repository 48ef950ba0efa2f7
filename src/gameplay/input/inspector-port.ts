import type { InputPort } from "../../core/internal.js";
import type { InputManager } from "./input-manager.js";
import type { LocalDevices } from "./local-devices.js";

/** Lets an Inspector play as the first local player. */
export function inspectorPort(input: InputManager, devices: LocalDevices): InputPort {
  // A source of its own, so that letting go leaves the game's `setActionHeld` holds alone.
  const source = input.createActionSource();
  return {
    setKey: (code, down) => (down ? input.fireKeyDown(code) : input.fireKeyUp(code)),
    setAction: (name, held) => source.setHeld(name, held),
    clearAll: () => input.clearAll(),
    read: () => devices.seat(0).held(),
  };
}
