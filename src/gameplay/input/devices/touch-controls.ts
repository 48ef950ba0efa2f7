import { checkChoice, checkNumber, show } from "../arguments.js";
import { DIRECTIONS, STICK_CODES } from "../bindings/codes.js";
import { deviceOf } from "../prompts.js";
import { type PointerSurface, virtualPointOf } from "./browser-devices.js";
import { contentBoxOf, cover, type PageBox, pointIn } from "./content-box.js";
import type { DeviceHub } from "./device-hub.js";
import { TOUCH_PAD } from "./gamepads.js";
import type { Holder, Seat } from "./seat.js";

/** The actions that the on-screen stick holds when it is pushed at least halfway. */
export interface TouchStickActions {
  /** Held while the stick is pushed left. */
  readonly left?: string;
  /** Held while the stick is pushed right. */
  readonly right?: string;
  /** Held while the stick is pushed up. */
  readonly up?: string;
  /** Held while the stick is pushed down. */
  readonly down?: string;
}

/** One on-screen button. */
export interface TouchButton {
  /** The action that it holds. */
  readonly action: string;
  /** Plain text. Defaults to the action's name. */
  readonly label?: string;
  /** `"top"` makes it smaller, and puts it in a column at the top right, as suits a pause button. */
  readonly place?: "bottom" | "top";
}

/** A stick at the bottom left and buttons at the bottom right, laid over the canvas. */
export interface TouchControlsOptions {
  /** The stick. It is also the left stick of a gamepad, for `getStick` and the `GamepadLeftStick` codes. */
  readonly stick?: boolean | TouchStickActions;
  /** The buttons, the first nearest the corner. */
  readonly buttons?: readonly TouchButton[];
  /**
   * `"touch"`, the default, shows them while the player uses a touch screen. `"pointer"` also gives a player who
   * uses the mouse the buttons whose actions have no mouse code.
   */
  readonly show?: "touch" | "pointer" | "always";
  /** A button's diameter in CSS pixels, 64 by default. The stick is twice as wide. */
  readonly size?: number;
}

const PAGE_CONTROLS = "a[href],button,input,label,select,summary,textarea,[role=button]";
const STICK_ON = 0.5;
const STICK_OFF = 0.375;
/** The size of a button at the top, as a share of the others'. */
const SMALL = 0.75;
const IDLE = "rgba(20,24,36,.45)";
const PRESSED = "rgba(255,255,255,.45)";
const DISC = `position:absolute;box-sizing:border-box;border-radius:50%;border:2px solid rgba(255,255,255,.6);background:${IDLE};`;

/** The stick or a button. */
interface Part {
  readonly element: HTMLElement;
  readonly display: string;
  readonly button: TouchButton | undefined;
  readonly actions: () => readonly string[];
  /** Lets go of what it holds. */
  reset(): void;
}

/** Throws unless the options are sound and name declared actions. */
export function checkTouchControls(
  options: TouchControlsOptions,
  actions: ReadonlyMap<string, unknown>,
): void {
  const { stick, buttons = [], size = 64 } = options;
  checkChoice("InputPlugin", "touchControls.show", options.show ?? "touch", ["touch", "pointer", "always"]);
  for (const { place = "bottom" } of buttons)
    checkChoice("InputPlugin", "the place of a button of touchControls", place, ["bottom", "top"]);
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

/** The on-screen stick and buttons. They are page elements, and pass on only a touch that has a control beneath it. */
export class TouchControls {
  private readonly root = document.createElement("div");
  private readonly listening = new AbortController();
  private readonly parts: Part[] = [];
  private readonly size: number;
  private placement = "";
  private readonly show: TouchControlsOptions["show"];

  constructor(
    private readonly hub: DeviceHub,
    options: TouchControlsOptions,
    private readonly surface: PointerSurface | undefined,
    private readonly game: {
      visible(): boolean | readonly string[];
      readonly isEnabled: (action: string) => boolean;
    },
  ) {
    this.size = options.size ?? 64;
    this.show = options.show;
    this.root.className = "reprise-touch-controls";
    this.root.style.cssText =
      "position:fixed;inset:0;overflow:hidden;z-index:10;pointer-events:none;user-select:none;-webkit-user-select:none;" +
      `-webkit-touch-callout:none;color:#fff;font:600 ${this.size / 4}px system-ui,sans-serif`;
    if (options.stick) this.addStick(options.stick === true ? {} : options.stick);
    this.addButtons(options.buttons ?? []);

    const signal = this.listening.signal;
    const reset = () => this.parts.forEach((part) => part.reset());
    window.addEventListener("blur", reset, { signal });
    document.addEventListener("visibilitychange", reset, { signal });
    this.root.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    // The press may have changed the player's device.
    window.addEventListener("pointerdown", () => this.update(), { signal, capture: true });
    this.update();
  }

  /** Shows them if the game does, apart from any whose actions are all switched off. What goes lets go of its actions. */
  update(): void {
    const { seat, show } = this;
    const visible = this.game.visible();
    const isForMouse = show === "pointer" && seat?.device === "mouse";
    const hidden = !visible || !(show === "always" || seat?.device === "touch" || isForMouse);
    if (this.root.hidden !== hidden) this.root.hidden = hidden;
    for (const part of this.parts) {
      const actions = part.actions();
      const isOff =
        hidden ||
        (visible !== true && !actions.some((action) => visible.includes(action))) ||
        (isForMouse && (!part.button || seat.bindings.codesOf(part.button.action).some(isMouseCode))) ||
        (actions.length > 0 && !actions.some(this.game.isEnabled));
      part.element.style.display = isOff ? "none" : part.display;
      if (isOff) part.reset();
    }
    this.place();
  }

  destroy(): void {
    this.listening.abort();
    this.root.remove();
  }

  private get seat(): Seat | undefined {
    return this.hub.seats.find((seat) => seat.devices.pointer);
  }

  /** Keeps the controls over the visible part of the canvas, and beside it, so that they join it in fullscreen. */
  private place(): void {
    const canvas = this.surface?.canvas;
    const parent = canvas?.parentNode ?? document.body;
    if (this.root.parentNode !== parent) {
      parent.append(this.root);
      this.placement = "";
    }
    if (this.root.hidden || !canvas) return;
    const whole = contentBoxOf(canvas);
    const box = visiblePartOf(whole);
    const placement = [whole.toClient.toFloat64Array(), box.width, box.height].join();
    if (placement !== this.placement) cover(this.root, box);
    this.placement = placement;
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
      const box = contentBoxOf(base);
      const at = pointIn(box, event.clientX, event.clientY);
      const x = (at.x - box.width / 2) / (size * 0.75);
      const y = (at.y - box.height / 2) / (size * 0.75);
      const length = Math.max(1, Math.sqrt(x * x + y * y));
      push({ x: x / length, y: y / length }, true);
    };
    const pressed = () => [
      ...(Object.values(actions) as string[]),
      ...STICK_CODES.slice(0, 2)
        .flat()
        .flatMap((code) => this.seat?.bindings.actionsOf(code) ?? []),
    ];
    this.track(base, undefined, pressed, move, (byPlayer) => push({ x: 0, y: 0 }, byPlayer));
  }

  private addButtons(buttons: readonly TouchButton[]): void {
    const { size } = this;
    let clusterHeight = 0;
    for (const [index, button] of buttons.filter(({ place }) => place !== "top").entries()) {
      const column = index % 2;
      const right = size / 3 + column * size * 1.15;
      const bottom = size / 3 + (Math.floor(index / 2) * 1.15 + (1 - column) * 0.5) * size;
      clusterHeight = Math.max(clusterHeight, bottom + size);
      this.addButton(button, `right:${edge("right", right)};bottom:${edge("bottom", bottom)}`);
    }
    const atTop = buttons.filter(({ place }) => place === "top");
    if (atTop.length === 0) return;
    // On a low screen the column would reach the buttons below, so it wraps to the left.
    const columns = this.root.appendChild(document.createElement("div"));
    columns.style.cssText =
      `position:absolute;inset:${edge("top", size / 8)} ${edge("right", size / 8)} ${edge("bottom", clusterHeight)} 0;` +
      `display:flex;flex-flow:column wrap-reverse;align-content:flex-start;direction:ltr;gap:${size * SMALL * 0.12}px`;
    for (const button of atTop) columns.append(this.addButton(button, "position:relative;flex:none"));
  }

  private addButton(options: TouchButton, position: string): HTMLElement {
    const { action, label = action, place } = options;
    const holder: Holder = { isDevice: true };
    const diameter = place === "top" ? this.size * SMALL : this.size;
    const button = this.addDisc(
      "button",
      diameter,
      `${position};display:grid;place-items:center;text-align:center;cursor:pointer`,
    );
    button.textContent = label;
    // Five letters fit across at full size, and about three across a button at the top.
    const longestWord = Math.max(
      ...String(label)
        .split(" ")
        .map((word) => [...word].length),
    );
    const scale = (place === "top" ? 3.2 : 5) / longestWord;
    if (scale < 1) button.style.fontSize = `${scale}em`;
    button.dataset.action = action;
    const press = () => {
      button.style.background = PRESSED;
      this.seat?.pressAction(holder, action);
    };
    this.track(
      button,
      options,
      () => [action],
      press,
      (byPlayer) => {
        button.style.background = IDLE;
        this.release(holder, action, byPlayer);
      },
    );
    return button;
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
    button: TouchButton | undefined,
    actions: () => readonly string[],
    move: (event: PointerEvent) => void,
    end: (byPlayer: boolean) => void,
  ): void {
    const signal = this.listening.signal;
    const first = { signal, capture: true };
    const fingers = new Map<number, PointerEvent>();
    let pageControl: HTMLElement | undefined;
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
      pageControl = pageControlUnder(this.root, this.surface?.canvas, event);
      if (!pageControl && (button?.place === "top" || !this.passToCanvas(event))) press(event);
    };
    const click = () => {
      pageControl?.focus();
      pageControl?.click();
    };
    element.addEventListener("click", click, { signal });
    element.addEventListener("pointerdown", start, { signal });
    window.addEventListener("pointermove", (event) => fingers.has(event.pointerId) && press(event), first);
    window.addEventListener("pointerup", (event) => lift(event, true), first);
    window.addEventListener("pointercancel", (event) => lift(event, false), first);
    const reset = () => {
      if (fingers.size > 0) end(false);
      fingers.clear();
    };
    this.parts.push({ element, display: element.style.display, button, actions, reset });
  }

  /** Gives a press, and the rest of that finger's events, to the canvas if a control of the game's UI lies there. */
  private passToCanvas(event: PointerEvent): boolean {
    const { x, y } = virtualPointOf(this.surface, event);
    if (!this.surface || !this.hub.hitsControl(x, y)) return false;
    if (event.isTrusted) this.surface.canvas.setPointerCapture(event.pointerId);
    this.surface.canvas.dispatchEvent(new PointerEvent(event.type, event));
    return true;
  }
}

function isMouseCode(code: string): boolean {
  return deviceOf(code) === "mouse";
}

/** The page's own button or link that would take a press if the controls were not there. */
function pageControlUnder(
  root: HTMLElement,
  canvas: HTMLElement | undefined,
  event: PointerEvent,
): HTMLElement | undefined {
  const stack = (root.getRootNode() as Document).elementsFromPoint(event.clientX, event.clientY);
  const next = stack.find((each) => !root.contains(each));
  return (next !== canvas && next?.closest<HTMLElement>(PAGE_CONTROLS)) || undefined;
}

/** The part of a box that is in the window, turned as the box is but in unscaled pixels. */
function visiblePartOf(box: PageBox): PageBox {
  const corners = [0, document.documentElement.clientWidth].flatMap((x) =>
    [0, innerHeight].map((y) => pointIn(box, x, y)),
  );
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, top] = [Math.max(0, Math.min(...xs)), Math.max(0, Math.min(...ys))];
  const [right, bottom] = [Math.min(box.width, Math.max(...xs)), Math.min(box.height, Math.max(...ys))];
  const { a, b, c, d } = box.toClient;
  const [scaleX, scaleY] = [Math.sqrt(a * a + b * b), Math.sqrt(c * c + d * d)];
  return {
    toClient: box.toClient.translate(left, top).scale(1 / scaleX, 1 / scaleY),
    width: Math.max(0, right - left) * scaleX,
    height: Math.max(0, bottom - top) * scaleY,
  };
}

function edge(side: string, pixels: number): string {
  return `calc(${pixels}px + env(safe-area-inset-${side}, 0px))`;
}
