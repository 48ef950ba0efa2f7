import { show } from "../arguments.js";
import { KEY_CODES, keysMeantBy } from "./key-codes.js";

/** The codes of pointer buttons 0, 1 and 2. */
export const MOUSE_CODES = ["MouseLeft", "MouseMiddle", "MouseRight"] as const;

/** The codes of the wheel's four directions. */
export const WHEEL_CODES = ["WheelUp", "WheelDown", "WheelLeft", "WheelRight"] as const;

/** The codes of a standard-mapping gamepad's buttons, by index. */
export const PAD_BUTTON_CODES: readonly string[] = [
  "GamepadA",
  "GamepadB",
  "GamepadX",
  "GamepadY",
  "GamepadLB",
  "GamepadRB",
  "GamepadLT",
  "GamepadRT",
  "GamepadSelect",
  "GamepadStart",
  "GamepadLeftStick",
  "GamepadRightStick",
  "GamepadDPadUp",
  "GamepadDPadDown",
  "GamepadDPadLeft",
  "GamepadDPadRight",
  "GamepadHome",
];

/** For each stick axis, the codes of its negative and positive ends. */
export const STICK_CODES = [
  ["GamepadLeftStickLeft", "GamepadLeftStickRight"],
  ["GamepadLeftStickUp", "GamepadLeftStickDown"],
  ["GamepadRightStickLeft", "GamepadRightStickRight"],
  ["GamepadRightStickUp", "GamepadRightStickDown"],
] as const;

/** Whether a code is a gamepad's button or stick direction. */
export function isPadCode(code: string): boolean {
  return (
    PAD_BUTTON_CODES.includes(code) ||
    STICK_CODES.some(([negative, positive]) => code === negative || code === positive) ||
    /^GamepadButton(0|[1-9]\d{0,2})$/.test(code)
  );
}

/** Whether some device is known to send this code. */
export function isCode(code: unknown): code is string {
  if (typeof code !== "string") return false;
  const pointerCodes: readonly string[] = [...MOUSE_CODES, ...WHEEL_CODES];
  return KEY_CODES.has(code) || isPadCode(code) || pointerCodes.includes(code);
}

/** Whether a code is known, or is spelled as that of a new key would be. Stored bindings may hold any such code. */
export function isWellFormed(code: unknown): code is string {
  const form = /^(GamepadButton\d{1,3}|(?!Gamepad|Mouse|Wheel)[A-Z][A-Za-z0-9]{1,63})$/;
  return isCode(code) || (typeof code === "string" && form.test(code));
}

/** Throws unless some device is known to send this code. */
export function checkCode(call: string, code: unknown): asserts code is string {
  if (isCode(code)) return;
  const meant = typeof code === "string" ? keysMeantBy(code) : [];
  const advice =
    meant.map(show).join(" or ") ||
    `a KeyboardEvent.code such as "KeyW", or a code like "MouseLeft", "WheelUp" or "GamepadA"`;
  throw new TypeError(`${call}: ${show(code)} is not an input code. Use ${advice}.`);
}

/** Each way that a stick can be pushed, with its axis and its sign. */
export const DIRECTIONS = [
  ["left", "x", -1],
  ["right", "x", 1],
  ["up", "y", -1],
  ["down", "y", 1],
] as const;
