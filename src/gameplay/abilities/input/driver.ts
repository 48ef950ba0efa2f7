import { describeValue, engineClasses } from "../../../core/internal.js";
import type { PlayerInput } from "../../input/index.js";
import { Abilities } from "../runner/abilities.js";
import type { Run } from "../runner/activation.js";
import {
  readOptions,
  type AbilityDriverOptions,
  type AbilityFireContext,
  type AbilityGesture,
  type AbilitySend,
} from "./bindings.js";

/** One stretch for which an action is down. */
interface Press {
  readonly action: string;
  isDown: boolean;
  /** What its gestures have started, each with the intent that did. */
  owned: { readonly run: Run; readonly intent: string }[];
  /** Set once it has lasted long enough to be a hold. */
  hold: AbilityFireContext | undefined;
  /** The latest run of that hold. */
  holdRun: Run | undefined;
}

/** A gesture on its way to the runner. */
interface Request {
  readonly press: Press;
  readonly context: AbilityFireContext;
  /** On the input's clock. */
  readonly until: number;
}

/** Absorbs the rounding in a sum of frame times. */
const MARGIN = 1e-9;

/**
 * Turns one player's actions into intents. It reads the input each frame and keeps no listener, so all of it is
 * plain state. Call `update` from a component's `update`, and `dispose` when it is done with.
 */
export class AbilityDriver {
  private readonly options: AbilityDriverOptions;
  private readonly actions: readonly string[];
  private presses: readonly Press[] = [];
  /** At most one for each lane: the latest wish wins. */
  private buffered: readonly Request[] = [];
  /** The last frame that it has read. It begins with the next, so it never takes over an earlier press. */
  private frame: number;
  private disposed = false;

  /** `input` is the `InputManager`, or `input.player(n)` for another player. */
  constructor(
    private readonly input: PlayerInput,
    private readonly abilities: Abilities,
    options: AbilityDriverOptions,
  ) {
    const call = "new AbilityDriver";
    if (typeof input?.isJustPressed !== "function") {
      throw new TypeError(
        `${call}: expected the InputManager or input.player(n), got ${describeValue(input)}.`,
      );
    }
    if (!(abilities instanceof Abilities)) {
      throw new TypeError(`${call}: expected an Abilities component, got ${describeValue(abilities)}.`);
    }
    this.options = readOptions(call, options);
    this.actions = Object.keys(options.bindings);
    this.frame = this.currentFrame;
  }

  /** Reads this frame's input, and tries the buffered sends again. A second call in one frame does nothing. */
  update(): void {
    const frame = this.currentFrame;
    if (frame === this.frame) return;
    this.frame = frame;
    const waiting = this.buffered;
    for (const action of this.actions) if (!this.disposed) this.read(action);
    for (const request of waiting) if (this.buffered.includes(request)) this.retry(request);
    for (const press of this.presses) this.sustain(press);
  }

  /** Drops the buffered sends and releases the holds that it owns. Safe to call twice. */
  dispose(): void {
    const { presses } = this;
    this.disposed = true;
    this.presses = [];
    this.buffered = [];
    for (const press of presses) this.letGo(press);
  }

  private get currentFrame(): number {
    return this.abilities.entity?.tryScene?._kernel?.counters.frame ?? -1;
  }

  private read(action: string): void {
    const { input } = this;
    const isDown = input.isPressed(action);
    const pressed = input.isJustPressed(action);
    const earlier = this.presses.find((each) => each.action === action);
    // The level counts too: an edge is missed while the scene is paused or the action's group is off.
    if (earlier && (!isDown || pressed)) this.lift(earlier);
    if (!pressed || this.disposed) return;
    const press: Press = { action, isDown: true, owned: [], hold: undefined, holdRun: undefined };
    this.presses = [...this.presses, press];
    if (this.sendOf(action, "press")) this.offer(press, this.capture(press, "press", 0));
    if (!isDown) this.lift(press);
  }

  private lift(press: Press): void {
    const { action } = press;
    const { tap, hold } = this.options.bindings[action]!;
    const byPlayer = this.input.isJustReleasedByPlayer(action);
    const heldFor = this.input.getReleaseDuration(action);
    this.presses = this.presses.filter((each) => each !== press);
    this.buffered = this.buffered.filter((each) => each.context !== press.hold);
    press.isDown = false;
    if (byPlayer && press.holdRun && hold?.release) {
      // The hold phase may answer this intent itself. If it does not, it has to make room first.
      const context = this.capture(press, "release", heldFor);
      if (
        press.holdRun.isHolding &&
        press.holdRun.plan.on.has(context.intent) &&
        this.fire(press, context, false)
      )
        return;
      this.letGo(press);
      this.offer(press, context);
      return;
    }
    // A tap that reaches up to the hold also takes a release on the very frame on which the hold came due.
    const longest = tap && hold && tap.within! >= hold.at! ? Infinity : tap?.within;
    const isTap = byPlayer && tap && !press.hold && heldFor <= longest! + MARGIN;
    const context = isTap ? this.capture(press, "tap", heldFor) : undefined;
    this.letGo(press);
    if (context) this.offer(press, context);
  }

  /** Starts or resumes the hold of a press that is still down. */
  private sustain(press: Press): void {
    const { hold } = this.options.bindings[press.action]!;
    if (!hold || !press.isDown) return;
    if (!press.hold) {
      if (!this.input.isHeldFor(press.action, hold.at!)) return;
      press.hold = this.capture(press, "hold", this.input.getHoldDuration(press.action));
      if (!hold.fromNeutral) return this.offer(press, press.hold);
    }
    const waits = press.holdRun
      ? hold.resume && press.holdRun.state === "cancelled"
      : hold.fromNeutral || hold.resume;
    if (waits && this.knows(press.hold) && !this.abilities.isActive(press.hold.lane))
      this.fire(press, press.hold, false);
  }

  private capture(press: Press, gesture: AbilityGesture, heldFor: number): AbilityFireContext {
    const { action } = press;
    const { send: intent, data } = this.sendOf(action, gesture)!;
    const home = this.abilities._laneOf(intent);
    if (home === undefined) {
      throw new Error(
        `AbilityDriver: the ${gesture} of action "${action}" sends the unknown intent "${intent}". Install an ability for it, or replace the bindings along with the definitions.`,
      );
    }
    const lane = this.options.bindings[action]!.lane ?? home;
    const context = { action, gesture, intent, lane, heldFor, activation: press.owned.at(-1)?.run ?? null };
    return { ...context, data: typeof data === "function" ? (data(context) as unknown) : data };
  }

  private offer(press: Press, context: AbilityFireContext): void {
    const { buffer = 0 } = this.sendOf(press.action, context.gesture)!;
    if (this.fire(press, context, buffer === 0) || buffer === 0 || this.disposed) return;
    this.forgetLane(context.lane);
    this.buffered = [...this.buffered, { press, context, until: this.input.getClockTime() + buffer }];
  }

  private retry(request: Request): void {
    const { press, context, until } = request;
    if (this.input.getClockTime() <= until + MARGIN && this.knows(context)) this.fire(press, context, false);
    else this.buffered = this.buffered.filter((each) => each !== request);
  }

  private fire(press: Press, context: AbilityFireContext, interrupts: boolean): boolean {
    const { action, gesture, intent, data } = context;
    const binding = this.options.bindings[action]!;
    const { lane } = binding;
    if (this.disposed || !this.abilities.canSend(intent, { lane, interrupts })) return false;
    const hooks = [this.options, binding, this.sendOf(action, gesture)!];
    if (!hooks.every((each) => !each.gate || each.gate(context))) return false;
    this.forgetLane(context.lane);
    for (const each of hooks) each.beforeFire?.(context);
    if (this.disposed) return true;
    const result = this.abilities.send(intent, { lane, data });
    if (!result.ok) return true;
    const run = result.activation as Run;
    press.owned = [...press.owned.filter((each) => each.run.state === "active"), { run, intent }];
    if (gesture === "hold") press.holdRun = run;
    if (!press.isDown || this.disposed) this.letGo(press);
    return true;
  }

  private letGo(press: Press): void {
    press.isDown = false;
    for (const { run, intent } of press.owned.splice(0)) {
      if (run.state !== "active" || run.intent !== intent) continue;
      // A runner that is dormant, or has not reached the hold yet, ends it as soon as it can.
      run.letGo = true;
      this.abilities.release(intent, { lane: run.lane });
    }
  }

  private forgetLane(lane: string): void {
    this.buffered = this.buffered.filter(({ context }) => context.lane !== lane);
  }

  /** Whether the definitions still have an intent that was captured earlier. */
  private knows({ intent }: AbilityFireContext): boolean {
    return this.abilities._laneOf(intent) !== undefined;
  }

  private sendOf(action: string, gesture: AbilityGesture): AbilitySend | undefined {
    const binding = this.options.bindings[action]!;
    return gesture === "release" ? binding.hold?.release : binding[gesture];
  }
}

engineClasses({ AbilityDriver });
