export const actions = {
  left: ["KeyA", "ArrowLeft", "GamepadLeftStickLeft", "GamepadDPadLeft"],
  right: ["KeyD", "ArrowRight", "GamepadLeftStickRight", "GamepadDPadRight"],
  up: ["KeyW", "ArrowUp", "GamepadLeftStickUp", "GamepadDPadUp"],
  down: ["KeyS", "ArrowDown", "GamepadLeftStickDown", "GamepadDPadDown"],
  attack: ["KeyJ", "KeyF", "GamepadX"],
  guard: ["KeyK", "KeyG", "GamepadRB"],
  throw: ["KeyL", "KeyH", "GamepadB"],
  dash: ["Space", "GamepadA"],
  potion: ["KeyQ", "GamepadLT"],
  swap: ["KeyE", "GamepadY"],
  rewind: ["KeyR", "GamepadLB"],
  save: ["Digit1"],
  load: ["Digit2"],
  replay: ["Digit3"],
};

/** Gives each of these actions one key, and leaves it its gamepad codes. */
function seat(keys: Partial<Record<keyof typeof actions, string>>) {
  const padCodes = (action: string) =>
    actions[action as keyof typeof actions].filter((code) => code.startsWith("Gamepad"));
  const rebound = Object.entries(keys).map(([action, key]) => [action, [key, ...padCodes(action)]]);
  return { actions: Object.fromEntries(rebound) as Record<string, string[]> };
}

/** Two players at one keyboard, each with a gamepad if there is one. */
export const SHARED_KEYBOARD = [
  seat({
    left: "KeyA",
    right: "KeyD",
    up: "KeyW",
    down: "KeyS",
    attack: "KeyF",
    guard: "KeyG",
    throw: "KeyH",
  }),
  seat({
    ...{ left: "ArrowLeft", right: "ArrowRight", up: "ArrowUp", down: "ArrowDown" },
    ...{ attack: "KeyJ", guard: "KeyK", throw: "KeyL", dash: "KeyM", potion: "KeyU", swap: "KeyO" },
  }),
];
