import { show } from "../arguments.js";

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
    /^GamepadButton\d{1,3}$/.test(code)
  );
}

/** Whether a device could send this code. Keyboards add codes over time, so those are judged by form alone. */
export function isCode(code: unknown): code is string {
  if (typeof code !== "string") return false;
  if (code.startsWith("Gamepad")) return isPadCode(code);
  if (code.startsWith("Mouse")) return MOUSE_CODES.some((known) => known === code);
  if (code.startsWith("Wheel")) return WHEEL_CODES.some((known) => known === code);
  return /^[A-Z][A-Za-z0-9]{1,63}$/.test(code);
}

/** Throws unless a device could send this code. */
export function checkCode(call: string, code: unknown): asserts code is string {
  if (isCode(code)) return;
  throw new TypeError(`${call}: ${show(code)} is not an input code. ${adviceFor(String(code))}`);
}

function adviceFor(text: string): string {
  if (/^[a-z]$/i.test(text)) return `Use "Key${text.toUpperCase()}".`;
  if (/^\d$/.test(text)) return `Use "Digit${text}".`;
  if (/^( |space)$/.test(text)) return `Use "Space".`;
  return `Use a KeyboardEvent.code such as "KeyW", or a code like "MouseLeft", "WheelUp" or "GamepadA".`;
}
