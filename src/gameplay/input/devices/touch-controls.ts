import { checkChoice, checkNumber, show } from "../arguments.js";
import type { DeviceHub } from "./device-hub.js";
import { TOUCH_PAD } from "./gamepads.js";
import type { Holder, Seat } from "./seat.js";

/** The actions that the on-screen stick holds when it is pushed at least halfway. */
export interface TouchStickActions {
  readonly left?: string;
  readonly right?: string;
  readonly up?: string;
  readonly down?: string;
}

/** A stick at the bottom left and buttons at the bottom right, laid over the canvas. */
export interface TouchControlsOptions {
  /** The stick. It is also the left stick of a gamepad, for `getStick` and the `GamepadLeftStick` codes. */
  readonly stick?: boolean | TouchStickActions;
  /** The buttons, the first nearest the corner. A label is plain text, and defaults to the action's name. */
  readonly buttons?: readonly { readonly action: string; readonly label?: string }[];
  /** `"touch"`, the default, shows them while the player uses a touch screen. */
  readonly show?: "touch" | "always";
  /** A button's diameter in CSS pixels, 64 by default. The stick is twice as wide. */
  readonly size?: number;
}

const DIRECTIONS = [
  ["left", "x", -1],
  ["right", "x", 1],
  ["up", "y", -1],
  ["down", "y", 1],
] as const;
const STICK_ON = 0.5;
const STICK_OFF = 0.375;
const IDLE = "rgba(20,24,36,.45)";
const PRESSED = "rgba(255,255,255,.45)";
const DISC = `position:absolute;box-sizing:border-box;border-radius:50%;border:2px solid rgba(255,255,255,.6);background:${IDLE};`;

/** Throws unless the options are sound and name declared actions. */
export function checkTouchControls(
  options: TouchControlsOptions,
  actions: ReadonlyMap<string, unknown>,
): void {
  const { stick, buttons = [], size = 64 } = options;
  checkChoice("InputPlugin", "touchControls.show", options.show ?? "touch", ["touch", "always"]);
  checkNumber("InputPlugin", "touchControls.size", size, 16, 512);
  const named = [
    ...buttons.map(({ action }) => action),
    ...(typeof stick === "object" ? Object.values(stick) : []),
  ];
  for (const action of named) {
    if (actions.has(action)) continue;
    throw new Error(`InputPlugin: touchControls names the action ${show(action)}. Declare it in actions.`);
  }
}

/** The on-screen stick and buttons. They are page elements, so a touch on them never reaches the canvas. */
export class TouchControls {
  private readonly root = document.createElement("div");
  private readonly listening = new AbortController();
  private readonly resets: (() => void)[] = [];
  private readonly size: number;
  private placement = "";

  constructor(
    private readonly hub: DeviceHub,
    options: TouchControlsOptions,
    private readonly canvas: HTMLElement | undefined,
  ) {
    this.size = options.size ?? 64;
    this.root.className = "reprise-touch-controls";
    this.root.style.cssText =
      "position:fixed;inset:0;overflow:hidden;z-index:10;pointer-events:none;user-select:none;-webkit-user-select:none;" +
      `-webkit-touch-callout:none;color:#fff;font:600 ${this.size / 4}px system-ui,sans-serif`;
    if (options.stick) this.addStick(options.stick === true ? {} : options.stick);
    options.buttons?.forEach(({ action, label = action }, index) => this.addButton(action, label, index));

    const signal = this.listening.signal;
    const reset = () => this.resets.forEach((each) => each());
    window.addEventListener("blur", reset, { signal });
    document.addEventListener("visibilitychange", reset, { signal });
    this.root.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    if (options.show !== "always") {
      this.root.hidden = !matchMedia("(pointer: coarse)").matches;
      const follow = (event: PointerEvent) => {
        this.root.hidden = event.pointerType === "mouse";
        if (this.root.hidden) reset();
      };
      window.addEventListener("pointerdown", follow, { signal, capture: true });
    }
    this.place();
  }

  /** Keeps the controls over the visible part of the canvas, and beside it, so that they join it in fullscreen. */
  place(): void {
    const parent = this.canvas?.parentElement ?? document.body;
    if (this.root.parentElement !== parent) parent.append(this.root);
    if (this.root.hidden || !this.canvas) return;
    const box = this.canvas.getBoundingClientRect();
    const [left, top] = [Math.max(0, box.left), Math.max(0, box.top)];
    const right = Math.min(box.right, document.documentElement.clientWidth);
    const bottom = Math.min(box.bottom, window.innerHeight);
    const placement = [left, top, right, bottom, box.left, box.top].join();
    if (placement === this.placement) return;
    this.placement = placement;
    // Under an ancestor with a transform, a fixed element is laid out in that ancestor and not in the window.
    const { style } = this.root;
    Object.assign(style, { inset: "0 auto auto 0", width: "100px", height: "100px" });
    const origin = this.root.getBoundingClientRect();
    const across = (pixels: number) => `${(pixels * 100) / (origin.width || 100)}px`;
    const down = (pixels: number) => `${(pixels * 100) / (origin.height || 100)}px`;
    Object.assign(style, {
      left: across(left - origin.left),
      top: down(top - origin.top),
      width: across(Math.max(0, right - left)),
      height: down(Math.max(0, bottom - top)),
    });
  }

  destroy(): void {
    this.listening.abort();
    this.root.remove();
  }

  private get seat(): Seat | undefined {
    return this.hub.seats.find((seat) => seat.devices.pointer);
  }

  private addStick(actions: TouchStickActions): void {
    const { size } = this;
    const holder: Holder = { isDevice: true };
    const base = this.addDisc(
      "stick",
      size * 2,
      `left:${edge("left", size / 3)};bottom:${edge("bottom", size / 3)}`,
    );
    const knob = base.appendChild(document.createElement("div"));
    knob.style.cssText = `${DISC}inset:27%;background:${PRESSED}`;
    const push = (at: { x: number; y: number }, byPlayer: boolean) => {
      knob.style.transform = `translate(${at.x * size * 0.55}px,${at.y * size * 0.55}px)`;
      this.hub.gamepads.fireAxis(TOUCH_PAD, "leftX", at.x);
      this.hub.gamepads.fireAxis(TOUCH_PAD, "leftY", at.y);
      for (const [direction, axis, sign] of DIRECTIONS) {
        const action = actions[direction];
        if (action === undefined) continue;
        if (at[axis] * sign >= STICK_ON) this.seat?.pressAction(holder, action);
        if (at[axis] * sign < STICK_OFF) this.release(holder, action, byPlayer);
      }
    };
    const move = (event: PointerEvent) => {
      const box = base.getBoundingClientRect();
      const reach = box.width * 0.375;
      const x = (event.clientX - box.left - box.width / 2) / reach;
      const y = (event.clientY - box.top - box.height / 2) / reach;
      const length = Math.max(1, Math.sqrt(x * x + y * y));
      push({ x: x / length, y: y / length }, true);
    };
    this.track(base, move, (byPlayer) => push({ x: 0, y: 0 }, byPlayer));
  }

  private addButton(action: string, label: string, index: number): void {
    const { size } = this;
    const holder: Holder = { isDevice: true };
    const column = index % 2;
    const right = edge("right", size / 3 + column * size * 1.15);
    const bottom = edge("bottom", size / 3 + (Math.floor(index / 2) * 1.15 + (1 - column) * 0.5) * size);
    const button = this.addDisc(
      "button",
      size,
      `right:${right};bottom:${bottom};display:grid;place-items:center`,
    );
    button.textContent = label;
    // Five letters fit across at full size.
    const longestWord = Math.max(
      ...String(label)
        .split(" ")
        .map((word) => [...word].length),
    );
    if (longestWord > 5) button.style.fontSize = `${5 / longestWord}em`;
    button.dataset.action = action;
    const press = () => {
      button.style.background = PRESSED;
      this.seat?.pressAction(holder, action);
    };
    this.track(button, press, (byPlayer) => {
      button.style.background = IDLE;
      this.release(holder, action, byPlayer);
    });
  }

  private release(holder: Holder, action: string, byPlayer: boolean): void {
    for (const seat of this.hub.seats) seat.release(holder, action, byPlayer);
  }

  private addDisc(kind: string, diameter: number, position: string): HTMLElement {
    const disc = this.root.appendChild(document.createElement("div"));
    disc.className = `reprise-touch-${kind}`;
    disc.style.cssText = `${DISC}width:${diameter}px;height:${diameter}px;pointer-events:auto;touch-action:none;overflow:hidden;${position}`;
    return disc;
  }

  /** Follows the newest finger on an element, wherever it goes. The hold ends when the last finger lifts. */
  private track(
    element: HTMLElement,
    move: (event: PointerEvent) => void,
    end: (byPlayer: boolean) => void,
  ): void {
    const signal = this.listening.signal;
    const first = { signal, capture: true };
    const fingers = new Map<number, PointerEvent>();
    const follow = () => move([...fingers.values()].at(-1)!);
    const press = (event: PointerEvent) => {
      fingers.set(event.pointerId, event);
      follow();
    };
    const lift = ({ pointerId }: PointerEvent, byPlayer: boolean) => {
      if (!fingers.delete(pointerId)) return;
      if (fingers.size > 0) follow();
      else end(byPlayer);
    };
    const start = (event: PointerEvent) => {
      event.stopPropagation();
      press(event);
    };
    element.addEventListener("pointerdown", start, { signal });
    window.addEventListener("pointermove", (event) => fingers.has(event.pointerId) && press(event), first);
    window.addEventListener("pointerup", (event) => lift(event, true), first);
    window.addEventListener("pointercancel", (event) => lift(event, false), first);
    this.resets.push(() => {
      if (fingers.size > 0) end(false);
      fingers.clear();
    });
  }
}

function edge(side: string, pixels: number): string {
  return `calc(${pixels}px + env(safe-area-inset-${side}, 0px))`;
}
