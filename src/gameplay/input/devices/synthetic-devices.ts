import { checkChoice, checkInteger, checkNumber, show } from "../arguments.js";
import { isPadCode } from "../bindings/codes.js";
import type { PointerType } from "../record/input-record.js";
import type { DeviceHub } from "./device-hub.js";
import { PAD_AXES, TOUCH_PAD, type GamepadAxis } from "./gamepads.js";
import type { PointerUpdate } from "./seat.js";

/** Which pointer a synthetic event comes from. A pointer that is present keeps what is left out. */
export interface SyntheticPointerOptions {
  /** 1 by default, which is also the real mouse's id in most browsers. */
  readonly id?: number;
  /** `"mouse"` by default. */
  readonly type?: PointerType;
  /** By default, true for id 1. */
  readonly isPrimary?: boolean;
}

export function movePointer(hub: DeviceHub, x: number, y: number, options: SyntheticPointerOptions): void {
  const call = "input.firePointerMove";
  checkNumber(call, "x", x);
  checkNumber(call, "y", y);
  hub.updatePointer({ ...pointerFor(call, hub, options), x, y });
}

export function setPointerButton(
  hub: DeviceHub,
  button: number,
  down: boolean,
  options: SyntheticPointerOptions,
): void {
  const call = down ? "input.firePointerDown" : "input.firePointerUp";
  checkInteger(call, "button", button, 0, 2);
  const pointer = pointerFor(call, hub, options);
  const buttons = down ? pointer.buttons | (1 << button) : pointer.buttons & ~(1 << button);
  if (buttons !== pointer.buttons) hub.updatePointer({ ...pointer, buttons });
}

export function setPadButton(hub: DeviceHub, code: string, down: boolean, pad: number): void {
  const call = "input.fireGamepadButton";
  if (!isPadCode(code))
    throw new TypeError(`${call}: ${show(code)} is not a gamepad code such as "GamepadA".`);
  checkInteger(call, "pad", pad, 0, TOUCH_PAD - 1);
  hub.gamepads.fireButton(pad, code, down);
}

export function setPadAxis(hub: DeviceHub, axis: GamepadAxis, value: number, pad: number): void {
  const call = "input.fireGamepadAxis";
  checkChoice(call, "axis", axis, PAD_AXES);
  checkNumber(call, "value", value, axis.endsWith("Trigger") ? 0 : -1, 1);
  checkInteger(call, "pad", pad, 0, TOUCH_PAD - 1);
  hub.gamepads.fireAxis(pad, axis, value);
}

function pointerFor(call: string, hub: DeviceHub, options: SyntheticPointerOptions): PointerUpdate {
  const { id = 1 } = options;
  checkInteger(call, "id", id, 0, 0xffffffff);
  const known = hub.pointer(id);
  const { type = known?.type ?? "mouse", isPrimary = known?.primary ?? id === 1 } = options;
  checkChoice(call, "type", type, ["mouse", "touch", "pen"]);
  const at = known ?? hub.seats.find((seat) => seat.devices.pointer)?.levels.cursor;
  return {
    id,
    type,
    primary: Boolean(isPrimary),
    x: at?.x ?? 0,
    y: at?.y ?? 0,
    buttons: known?.buttons ?? 0,
  };
}
