import { Component, Vec2, type Entity } from "../../../core/index.js";
import {
  describeValue,
  engineClasses,
  isDue,
  requireArray,
  requireFunction,
  requireName,
  requireNonNegative,
  wire,
} from "../../../core/internal.js";
import { positionOf } from "./contact.js";
import { Delivery, type HitDelivery, type HitDeliveryOptions } from "./delivery.js";
import { afterBlows } from "./exchange.js";
import {
  checkHitData,
  HitGuarded,
  HitReceived,
  type GuardOutcome,
  type Hit,
  type HitResult,
  type StandardHitData,
} from "./hit.js";
import { defaultHitSteps, type HitStage } from "./stages.js";

/** Whether a hit concerns a receiver at all. */
export type HitFilter<Data = StandardHitData> = (hit: Hit<Data>, receiver: HitReceiver<Data>) => boolean;

/** A guard's answer: it stays out, it has changed `hit.data`, or it stops the hit. */
export type GuardVerdict = "pass" | "modified" | "negate";

/** Judges each hit that reaches an open guard. */
export type GuardPolicy<Data = StandardHitData> = (
  hit: Hit<Data>,
  receiver: HitReceiver<Data>,
) => GuardVerdict;

/** @internal A guard while its window is open. */
export interface OpenGuard {
  readonly outcome: GuardOutcome;
  judge(hit: Hit, receiver: HitReceiver): GuardVerdict;
  /** What a negated attacker gets in return. */
  riposte(): HitDelivery | undefined;
}

/** The options of a {@link HitReceiver}. */
export interface HitReceiverOptions<Data = StandardHitData> {
  /** Hits of the same team are ignored, and this entity's attacks belong to it. */
  team?: string;
  /** Seconds of invulnerability after each hit that lands. Default 0. */
  iframes?: number;
  /** Replaces the team rule. To keep that, call `defaultHitFilter` from it. */
  filter?: HitFilter<Data>;
  /** Default: `defaultHitSteps`. */
  steps?: readonly HitStage<Data>[];
}

/** The team rule: a hit counts unless both sides have the same team. */
export function defaultHitFilter<Data>(hit: Hit<Data>, receiver: HitReceiver<Data>): boolean {
  return receiver.team === undefined || hit.team !== receiver.team;
}

/** Resolves hits in four stages: the filter, invulnerability, the open guards, and the consequences. */
export class HitReceiver<Data = StandardHitData> extends Component {
  /** It may change in play. Attacks that are already under way keep their team. */
  team: string | undefined;
  /** Seconds of invulnerability after each hit that lands. */
  iframes: number;
  /** @internal In the order of their opening. */
  _guards: readonly OpenGuard[] = [];
  /** @internal How many `invulnerable` windows are open. */
  _shields = 0;
  private readonly filter: HitFilter<never> | undefined;
  private readonly steps: readonly HitStage<never>[] | undefined;
  private grace = 0;
  private graceElapsed = 0;
  /** True while a riposte is out, so that two parries cannot answer each other for ever. */
  private punishing = false;

  constructor(options: HitReceiverOptions<Data> = {}) {
    super();
    const call = "new HitReceiver";
    const { team, iframes = 0, filter, steps } = options;
    if (team !== undefined) requireName(call, "team", team);
    requireNonNegative(call, "iframes", iframes);
    if (filter !== undefined) requireFunction(call, "filter", filter);
    if (steps !== undefined) requireArray(call, "steps", steps);
    for (const [i, stage] of steps?.entries() ?? []) requireFunction(call, `steps[${i}]`, stage);
    this.team = team;
    this.iframes = iframes;
    this.filter = wire(filter, "hitFilter");
    this.steps = steps?.map((stage) => wire(stage, "hitStage"));
  }

  /** The seconds that are left of the invulnerability after the last hit. */
  get iframesRemaining(): number {
    return this.grace - this.graceElapsed;
  }

  /** Whether i-frames or an `invulnerable` window protect it now. */
  get isInvulnerable(): boolean {
    return this.grace > 0 || this._shields > 0;
  }

  /** Resolves one hit. A receiver that is disabled, dormant or destroyed ignores it. */
  receive(incoming: Hit<Data>): HitResult {
    checkHitData("HitReceiver.receive", "hit.data", incoming?.data);
    if (!this.effectiveEnabled) return "ignored";
    // Whatever the game's data is, the engine reads only its standard fields, which are all optional.
    const self = this as unknown as HitReceiver;
    const hit = { ...incoming, data: { ...incoming.data } } as Hit;
    const filter = (this.filter as HitFilter | undefined) ?? defaultHitFilter;
    if (!filter(hit, self) || this.isInvulnerable) return "ignored";

    const life = this.entity.generation;
    const guardOutcomes: GuardOutcome[] = [];
    for (const guard of this._guards) {
      if (!this._guards.includes(guard)) continue;
      const verdict = guard.judge(hit, self);
      if (verdict === "pass") continue;
      if (verdict === "negate") return this.negate(hit, guard);
      if (verdict !== "modified") {
        throw new TypeError(
          `guard: the policy must return "pass", "modified" or "negate", got ${describeValue(verdict)}.`,
        );
      }
      guardOutcomes.push(guard.outcome);
      this.entity.emit(HitGuarded, { hit, outcome: guard.outcome });
      if (this.entity.generation !== life) return guard.outcome;
    }

    // Armed first, so that a hit which one of the stages provokes finds the i-frames up.
    this.protect(this.iframes);
    const stages: readonly HitStage[] = (this.steps as readonly HitStage[] | undefined) ?? defaultHitSteps;
    for (const stage of stages) {
      const result = stage(hit, self) as HitResult | undefined;
      if (result === "ignored" || result === "blocked" || result === "parried") {
        this.protect(0);
        return result;
      }
      if (result === "hit" || this.entity.generation !== life) break;
    }
    this.entity.emit(HitReceived, { hit, guardOutcomes });
    return "hit";
  }

  /** @internal */
  override fixedUpdate(dt: number): void {
    if (this.grace > 0 && isDue((this.graceElapsed += dt), this.grace)) this.protect(0);
  }

  /** @internal */
  override _lifeEnded(): void {
    this.protect(0);
  }

  private protect(seconds: number): void {
    this.grace = seconds;
    this.graceElapsed = 0;
  }

  private negate(hit: Hit, guard: OpenGuard): HitResult {
    const riposte = this.punishing ? undefined : guard.riposte();
    const origin = positionOf(this.entity) ?? Vec2.ZERO;
    this.entity.emit(HitGuarded, { hit, outcome: guard.outcome });
    if (riposte) afterBlows(() => this.punish(riposte, hit.source, origin));
    return guard.outcome;
  }

  private punish(riposte: HitDelivery, attacker: Entity, origin: Vec2): void {
    this.punishing = true;
    try {
      riposte.deliver(attacker, origin);
    } finally {
      this.punishing = false;
    }
  }
}

/** A delivery that emits `HitDealt` on its source, and by default has the team of the source's `HitReceiver`. */
export function createReportingDelivery<Data = StandardHitData>(
  options: HitDeliveryOptions<Data>,
): HitDelivery {
  const team = options?.team ?? options?.source?.tryGet?.(HitReceiver)?.team;
  return new Delivery("createReportingDelivery", { ...options, team }, true);
}

engineClasses({ HitReceiver });
