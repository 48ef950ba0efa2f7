import type { Vec2Like } from "../../../core/index.js";
import { checkNumber, show } from "../arguments.js";
import { DIRECTIONS } from "../bindings/codes.js";
import type { ToWorld } from "./record-builder.js";
import type { Holder, Seat } from "./seat.js";
import type { TouchStickActions } from "./touch-controls.js";

/** The argument of `steerWithMouse`: the action for each direction, and the point to steer from. */
export interface MouseSteeringOptions extends TouchStickActions {
  /** Where the steered character is in the world, or `undefined` while there is none. Called on each shown frame. */
  readonly from: () => Vec2Like | undefined;
  /** How near the pointer, in world pixels, the character stops. 8 by default. */
  readonly deadZone?: number;
}

// Slopes on either side of 22.5 degrees. The gap keeps a diagonal from chattering.
const SLOPE_ON = 0.5;
const SLOPE_OFF = 0.3;

/** Holds the actions that lead toward the mouse while its left button is down, as a stick would. */
export class MouseSteering implements Holder {
  readonly isDevice = true;
  readonly actions: readonly string[];
  private readonly options: MouseSteeringOptions;

  constructor(
    private readonly seat: Seat,
    options: MouseSteeringOptions,
  ) {
    const call = "steerWithMouse";
    if (typeof options?.from !== "function")
      throw new TypeError(
        `${call}: from must be a function that gives a position, got ${show(options?.from)}.`,
      );
    checkNumber(call, "deadZone", options.deadZone ?? 0, 0);
    this.options = { ...options };
    this.actions = DIRECTIONS.flatMap(([direction]) => options[direction] ?? []);
    for (const action of this.actions) seat.bindings.require(call, action);
  }

  update(toWorld: ToWorld): void {
    const { seat, options } = this;
    const { left, right, up, down, deadZone = 8 } = options;
    const mouse = seat.levels.pointers.find(
      ({ type, buttons, claimed }) => type === "mouse" && buttons & 1 && !claimed,
    );
    const from = mouse && options.from();
    const to = mouse && toWorld(mouse.x, mouse.y);
    const gap = {
      x: from && to && (left ?? right) ? to.x - from.x : 0,
      y: from && to && (up ?? down) ? to.y - from.y : 0,
    };
    const held = seat.heldBy(this);
    for (const [direction, axis, sign] of DIRECTIONS) {
      const action = options[direction];
      if (action === undefined) continue;
      const across = Math.abs(gap[axis === "x" ? "y" : "x"]);
      const least = Math.max(deadZone, across * (held.includes(action) ? SLOPE_OFF : SLOPE_ON));
      if (gap[axis] * sign > least) seat.pressAction(this, action);
      else seat.release(this, action, true);
    }
  }
}
