import { describeValue, engineClasses, requireFunction, requireNonNegative } from "../../../core/internal.js";
import type { HitDelivery } from "../hits/delivery.js";
import { HitReceiver, type GuardPolicy, type GuardVerdict, type OpenGuard } from "../hits/hit-receiver.js";
import type { GuardOutcome, Hit, StandardHitData } from "../hits/hit.js";
import {
  defineStep,
  type StepContext,
  type WindowContext,
  type WindowStep,
  type WindowStepHooks,
  type WindowTiming,
} from "../runner/step.js";
import type { OpenWindow } from "../runner/window.js";
import { checkHitSpec, deliveryOf, type HitSpec } from "./attack.js";

/** The options of {@link parry}, besides its timing. */
export interface ParryOptions<Data = StandardHitData> {
  /** Dealt to the source of each negated hit, however far away that is. */
  punish?: HitSpec<Data>;
}

/** The options of {@link guard}, besides its timing. */
export interface GuardOptions<Data = StandardHitData> extends ParryOptions<Data> {
  /** Judges each hit that arrives while the window is open. */
  policy: GuardPolicy<Data>;
  /** What `HitGuarded` reports, and the result of a negated hit. Default `"blocked"`. */
  outcome?: GuardOutcome;
}

/** The options of {@link block}, besides its timing: the share of each number that gets through. Default 0. */
export interface BlockOptions {
  /** Multiplies `damage`: 0.25 lets a quarter through. */
  damageScale?: number;
  /** Multiplies `knockback`, which moves the target only while it is stunned. */
  knockbackScale?: number;
  /** Multiplies `stun`. */
  stunScale?: number;
}

type AnyGuard = Partial<GuardOptions> & BlockOptions;

const SCALED = ["damage", "knockback", "stun"] as const;

function receiverOf({ entity, def }: StepContext, kind: string): HitReceiver {
  const receiver = entity.tryGet(HitReceiver);
  if (receiver) return receiver;
  throw new Error(`${kind} in ability "${def.id}": "${entity.name}" has no HitReceiver to protect. Add one.`);
}

/** Reads its options through its window, so that it holds no function of its own. */
class WindowGuard implements OpenGuard {
  constructor(
    private readonly window: OpenWindow,
    readonly receiver: HitReceiver,
  ) {}

  get outcome(): GuardOutcome {
    return this.options.outcome ?? (this.window.step.kind === "parry" ? "parried" : "blocked");
  }

  judge(hit: Hit, receiver: HitReceiver): GuardVerdict {
    const { options } = this;
    const { kind } = this.window.step;
    if (kind === "guard") return options.policy!(hit, receiver);
    if (kind === "parry") return "negate";
    for (const name of SCALED)
      if (hit.data[name] !== undefined) hit.data[name] *= options[`${name}Scale`] ?? 0;
    return "modified";
  }

  riposte(): HitDelivery | undefined {
    const { punish } = this.options;
    return punish && deliveryOf(this.window.step.kind, punish, {}, this.window);
  }

  private get options(): AnyGuard {
    return this.window.step.params;
  }
}

function raise(_params: AnyGuard, ctx: WindowContext<WindowGuard>): void {
  const window = ctx as unknown as OpenWindow;
  const receiver = receiverOf(ctx, window.step.kind);
  ctx.state = new WindowGuard(window, receiver);
  receiver._guards = [...receiver._guards, ctx.state];
}

function lower(_params: AnyGuard, ctx: WindowContext<WindowGuard>): void {
  const open = ctx.state;
  ctx.state = undefined;
  if (open) open.receiver._guards = open.receiver._guards.filter((each) => each !== open);
}

function guardHooks(needsPolicy: boolean): WindowStepHooks<AnyGuard, WindowGuard> {
  return {
    _family: "guard",
    check(params, where) {
      const { policy, outcome = "blocked", punish } = params;
      if (needsPolicy) requireFunction(where, "policy", policy);
      if (outcome !== "blocked" && outcome !== "parried") {
        throw new TypeError(
          `${where}: outcome must be "blocked" or "parried", got ${describeValue(outcome)}.`,
        );
      }
      if (punish !== undefined) checkHitSpec(where, "punish", punish);
      for (const name of SCALED) requireNonNegative(where, `${name}Scale`, params[`${name}Scale`] ?? 0);
    },
    enter: raise,
    exit: lower,
    onDisable: lower,
    onEnable: raise,
  };
}

const guardStep = defineStep("guard", guardHooks(true));
const parryStep = defineStep("parry", guardHooks(false));
const blockStep = defineStep("block", guardHooks(false));

/** A window in which a policy judges each hit. */
export function guard<Data = StandardHitData>(args: GuardOptions<NoInfer<Data>> & WindowTiming): WindowStep {
  return guardStep(args as unknown as GuardOptions & WindowTiming);
}

/** A guard that negates every hit as `"parried"`. */
export function parry<Data = StandardHitData>(args: ParryOptions<NoInfer<Data>> & WindowTiming): WindowStep {
  return parryStep(args as ParryOptions & WindowTiming);
}

/** A guard that scales every hit down. The hit still lands, with `"blocked"` among its `guardOutcomes`. */
export function block(args: BlockOptions & WindowTiming): WindowStep {
  return blockStep(args);
}

function shield(_params: object, ctx: WindowContext<HitReceiver>): void {
  ctx.state = receiverOf(ctx, "invulnerable");
  ctx.state._shields++;
}

function unshield(_params: object, ctx: WindowContext<HitReceiver>): void {
  if (ctx.state) ctx.state._shields--;
  ctx.state = undefined;
}

/** A window in which every hit is ignored. It neither starts nor ends i-frames. */
export const invulnerable = defineStep<Record<never, never>, HitReceiver>("invulnerable", {
  enter: shield,
  exit: unshield,
  onDisable: unshield,
  onEnable: shield,
});

engineClasses({ AbilityGuard: WindowGuard });
