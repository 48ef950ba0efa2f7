import type { LocalPlayer } from "../../../gameplay/input/index.js";
import type { FocusActions } from "./focus-options.js";

export type Role = "up" | "down" | "left" | "right" | "confirm" | "cancel";

const ROLES: Readonly<Record<Role, { readonly action: string; readonly codes: readonly string[] }>> = {
  up: { action: "move-up", codes: ["ArrowUp", "GamepadDPadUp", "GamepadLeftStickUp"] },
  down: { action: "move-down", codes: ["ArrowDown", "GamepadDPadDown", "GamepadLeftStickDown"] },
  left: { action: "move-left", codes: ["ArrowLeft", "GamepadDPadLeft", "GamepadLeftStickLeft"] },
  right: { action: "move-right", codes: ["ArrowRight", "GamepadDPadRight", "GamepadLeftStickRight"] },
  confirm: { action: "interact", codes: ["Enter", "NumpadEnter", "Space", "GamepadA"] },
  cancel: { action: "cancel", codes: ["Escape", "GamepadB"] },
};

/** What one frame's live input means to a menu. It only reads, so the game still sees every action. */
export class MenuInput {
  private readonly down = new Set<string>();
  private readonly pressed = new Set<string>();
  private readonly released = new Set<string>();
  /** Whether keys were let go for the player, by a blur or an unplugged pad. */
  private interrupted = false;

  constructor(private readonly player: LocalPlayer) {
    player.onKeyDown("*", (code) => {
      this.down.add(code);
      this.pressed.add(code);
      this.interrupted = false;
    });
    player.onKeyUp("*", (code) => {
      this.down.delete(code);
      this.released.add(code);
    });
    player.onGamepadDisconnected(() => this.interrupt());
  }

  interrupt(): void {
    this.interrupted = true;
  }

  isPressed(role: Role, actions: FocusActions): boolean {
    return this.player.isJustPressed(actionOf(role, actions)) || this.uses(this.pressed, role, actions);
  }

  isHeld(role: Role, actions: FocusActions): boolean {
    return this.player.isPressed(actionOf(role, actions)) || this.uses(this.down, role, actions);
  }

  isReleasedByPlayer(role: Role, actions: FocusActions): boolean {
    const action = actionOf(role, actions);
    if (this.player.isJustReleased(action)) return this.player.isJustReleasedByPlayer(action);
    return !this.interrupted && this.uses(this.released, role, actions);
  }

  /** 1 for Tab, -1 for Shift+Tab, and else 0. */
  get tabStep(): -1 | 0 | 1 {
    if (!this.pressed.has("Tab")) return 0;
    return ["ShiftLeft", "ShiftRight"].some((code) => this.down.has(code) || this.released.has(code))
      ? -1
      : 1;
  }

  /** Whether a menu with these actions has a use for a key, so that the browser should not act on it too. */
  wants(code: string, actions: FocusActions): boolean {
    const codes = new Set([code]);
    return code === "Tab" || (Object.keys(ROLES) as Role[]).some((role) => this.uses(codes, role, actions));
  }

  endFrame(): void {
    this.pressed.clear();
    this.released.clear();
  }

  /** Whether one of the role's usual codes is among `codes`, and the game has not given it to another role. */
  private uses(codes: ReadonlySet<string>, role: Role, actions: FocusActions): boolean {
    if (actions[role] !== undefined || codes.size === 0) return false;
    const others = (Object.keys(ROLES) as Role[]).filter((each) => each !== role);
    const isTaken = (code: string): boolean =>
      others.some((other) => this.player.getActionsForKey(code).includes(actionOf(other, actions)));
    return ROLES[role].codes.some((code) => codes.has(code) && !isTaken(code));
  }
}

function actionOf(role: Role, actions: FocusActions): string {
  return actions[role] ?? ROLES[role].action;
}
