import { Process, type EventToken, type ProcessClock } from "../../../core/index.js";
import {
  engineClasses,
  isFixedClock,
  ProcessHost,
  requireArray,
  requireFinite,
  wire,
  type FieldRules,
} from "../../../core/internal.js";
import { Run, type AbilityActivation } from "./activation.js";
import { cancelsInto, lingersAt, transitionAt } from "./admission.js";
import { Catalog, type Installed } from "./catalog.js";
import { MAIN, planOf, recheck, revisionOf, type AbilityPlan, type PhasePlan } from "./compile.js";
import { Cooldowns } from "./cooldowns.js";
import type { AbilityDef } from "./definition.js";
import { AbilityEnded, AbilityStarted } from "./events.js";
import type { AbilitiesOptions, CanSendOptions, PlayRejection, PlayResult, SendOptions } from "./requests.js";

/** A run that has completed while transitions of its last phase are still to close. */
interface Linger {
  readonly run: Run;
  time: number;
}

/** How an intent gets in: by moving a run, or by starting one. */
type Route = { run: Run; phase: string } | (Installed & { phase: string; paysCooldown: boolean });

/** Hooks and listeners may have cancelled a run before the call that started or moved it returns. */
function resultOf(run: Run): PlayResult {
  // A destroyed entity keeps its runs until the end of the frame.
  const isDead = run.state === "cancelled" || run.entity.isDestroyed;
  return isDead ? { ok: false, reason: "busy" } : { ok: true, activation: run };
}

/** Advances a runner for as long as it has anything to count. */
class Ticker extends Process {
  constructor(private readonly abilities: Abilities) {
    super();
  }

  override get _kind(): string {
    return "Ability step";
  }

  override _step(dt: number): boolean {
    if (this.abilities.clock === "fixed") {
      for (const run of this.abilities._runs)
        for (const window of run.windows) window.step.hooks._eachStep?.(window.step.params, window);
    }
    return dt > 0 && !this.abilities._advance(dt);
  }
}

/** Runs an entity's abilities. Players and AI alike drive it by sending intents. */
export class Abilities extends ProcessHost {
  /** @internal */
  static override readonly _fields: FieldRules = { transient: ["index"] };

  /** What advances its timelines, linger and cooldowns. */
  readonly clock: ProcessClock;
  private defs: readonly AbilityDef[] = [];
  private revisions: ReadonlyMap<AbilityDef, AbilityDef> | undefined = undefined;
  private index: Catalog | undefined = undefined;
  private runs: readonly Run[] = [];
  private lingers: readonly Linger[] = [];
  private readonly cooldowns = new Cooldowns();
  private ticker: Ticker | undefined = undefined;
  /** Events wait here until the outermost call has finished, so that listeners find the runner whole. */
  private outbox: [EventToken<unknown>, { activation: AbilityActivation }][] = [];
  private depth = 0;

  /** Throws if a definition is wrong. */
  constructor(defs: readonly AbilityDef[] = [], options: AbilitiesOptions = {}) {
    super();
    this.clock = isFixedClock("new Abilities", options.clock ?? "fixed") ? "fixed" : "frame";
    this.install("new Abilities", [], defs);
  }

  /** The installed definitions. */
  get definitions(): readonly AbilityDef[] {
    return this.defs;
  }

  /** @internal The active run of each lane. */
  get _runs(): readonly Run[] {
    return this.runs;
  }

  /** Offers an intent to the running phases, then to linger, then to the ability that it starts. */
  send(intent: string, options: SendOptions = {}): PlayResult {
    const route = this.route("Abilities.send", intent, options.lane, true);
    if (typeof route === "string") return { ok: false, reason: route };
    if ("def" in route) {
      const { def, revision } = route;
      const run = new Run(this, def, route.phase, intent, options.data, false, revision);
      if (!route.paysCooldown) return this.start(run);
      this.cooldowns.arm(run.id, run.resolve("cooldown", planOf(revision ?? def).cooldown));
      const paid = this.cooldowns.find(run.id);
      return this.start(run, () => paid && this.cooldowns.refund(paid));
    }
    const { run } = route;
    run.intent = intent;
    run.letGo = false;
    if (options.data !== undefined) run.payload = options.data;
    this.batch(() => run.goTo(route.phase));
    return resultOf(run);
  }

  /** Whether `send` would succeed without interrupting anything by priority. Changes nothing. */
  canSend(intent: string, options: CanSendOptions = {}): boolean {
    return (
      typeof this.route("Abilities.canSend", intent, options.lane, options.interrupts ?? false) !== "string"
    );
  }

  /** Ends the first hold that this intent led to, and says whether there was one. */
  release(intent: string, options: { lane?: string | undefined } = {}): boolean {
    const { lane } = options;
    const run = this.runs.find(
      (each) => each.isHolding && each.intent === intent && (lane ?? each.lane) === each.lane,
    );
    if (!run || !this.effectiveEnabled) return false;
    this.batch(() => run.finishPhase(0));
    return true;
  }

  /**
   * Starts a reaction, which need not be installed and has no cooldown. It restarts a run of the same id, and
   * otherwise needs a free lane, a cancel window or a higher priority. Its steps at time 0 run at once.
   */
  force(def: AbilityDef, options: Pick<SendOptions, "data"> = {}): PlayResult {
    const revision = revisionOf(def, "Abilities.force");
    const plan = planOf(revision ?? def);
    const phase = plan.entries.get(def.id)!;
    const holder = this.runIn(plan.lane);
    const restarts = holder?.id === def.id && phase.priority >= holder.plan.priority;
    if (!this.effectiveEnabled || !(restarts || this.admits(plan, phase, true)))
      return { ok: false, reason: "busy" };
    return this.start(new Run(this, def, phase.name, def.id, options.data, true, revision));
  }

  /** Cancels what runs or lingers in a lane. */
  cancel(lane: string = MAIN): void {
    this.dropLinger(lane);
    const run = this.runIn(lane);
    if (run) this.batch(() => this.end(run, "cancelled"));
  }

  /** Cancels every lane. Cooldowns run on. */
  cancelAll(): void {
    this.lingers = [];
    this.batch(() => this.cancelEach(this.runs));
  }

  /** What runs in a lane. */
  active(lane: string = MAIN): AbilityActivation | null {
    return this.runIn(lane) ?? null;
  }

  /** The id of what runs in a lane. */
  activeId(lane: string = MAIN): string | null {
    return this.runIn(lane)?.id ?? null;
  }

  /** Whether anything runs in a lane. */
  isActive(lane: string = MAIN): boolean {
    return this.runIn(lane) !== undefined;
  }

  /** The seconds that a lane's run has lasted. */
  elapsed(lane: string = MAIN): number | null {
    return this.runIn(lane)?.elapsed ?? null;
  }

  /** Seconds until an ability is ready; 0 when it is. */
  cooldownRemaining(id: string): number {
    this.catalog.requireId("Abilities.cooldownRemaining", id);
    return this.cooldowns.remaining(id);
  }

  /** How far a cooldown has come: 0 as it is armed, and 1 when the ability is ready. */
  cooldownRatio(id: string): number {
    this.catalog.requireId("Abilities.cooldownRatio", id);
    return this.cooldowns.ratio(id);
  }

  /** Adds seconds to a running cooldown, or takes them off with a negative number. A ready ability stays ready. */
  adjustCooldown(id: string, seconds: number): void {
    this.catalog.requireId("Abilities.adjustCooldown", id);
    requireFinite("Abilities.adjustCooldown", "seconds", seconds, "To end it, use resetCooldown.");
    this.cooldowns.adjust(id, seconds);
  }

  /** Makes an ability ready, or with no id all of them. */
  resetCooldown(id?: string): void {
    if (id !== undefined) this.catalog.requireId("Abilities.resetCooldown", id);
    this.cooldowns.clear(id);
  }

  /** Installs more definitions, and disturbs nothing. If the set would be wrong it throws and installs none. */
  addDefinitions(defs: readonly AbilityDef[]): void {
    this.install("Abilities.addDefinitions", this.defs, defs);
  }

  /** Swaps the whole set, and ends all runs, linger and cooldowns. If the set is wrong it throws and changes nothing. */
  replaceDefinitions(defs: readonly AbilityDef[]): void {
    this.install("Abilities.replaceDefinitions", [], defs);
    this.reset();
  }

  /** Lets the open windows take their effects back. A subclass that overrides it calls `super.onEnable()`. */
  override onEnable(): void {
    this.tellWindows();
  }

  /** Lets the open windows release their effects. A subclass that overrides it calls `super.onDisable()`. */
  override onDisable(): void {
    this.tellWindows();
  }

  /** Cancels every run. A subclass that overrides it calls `super.onDestroy()`. */
  override onDestroy(): void {
    super.onDestroy();
    this.reset();
  }

  /** @internal */
  override _lifeEnded(): void {
    super._lifeEnded();
    this.reset();
  }

  /** @internal The lane where an intent would act, or `undefined` if it is unknown. */
  _laneOf(intent: string): string | undefined {
    return this.runs.find((run) => run.plan.on.has(intent))?.lane ?? this.catalog.laneOf(intent);
  }

  /** @internal Returns whether there is more to count. */
  _advance(dt: number): boolean {
    this.cooldowns.advance(dt);
    if (this.lingers.length > 0) {
      this.lingers = this.lingers.filter((each) =>
        lingersAt(each.run.plan, (each.time += dt), each.run.length),
      );
    }
    const { runs } = this;
    if (runs.length > 0) this.batch(() => runs.forEach((run) => run.advance(dt)));
    return this.runs.length > 0 || this.lingers.length > 0 || !this.cooldowns.isIdle;
  }

  /** @internal */
  _complete(run: Run, spare: number): void {
    const time = run.length + spare;
    if (!run.plan.hold && lingersAt(run.plan, time, run.length))
      this.lingers = [...this.lingers, { run, time }];
    this.end(run, "completed");
  }

  /** @internal */
  _announce<T extends { activation: AbilityActivation }>(token: EventToken<T>, data: T): void {
    this.outbox.push([token, data]);
  }

  private get catalog(): Catalog {
    if (this.index?.defs !== this.defs || this.index.revisions !== this.revisions)
      this.index = new Catalog("Abilities", this.defs, this.revisions);
    return this.index;
  }

  private install(call: string, kept: readonly AbilityDef[], added: readonly AbilityDef[]): void {
    requireArray(call, "the definitions", added);
    const revisions = new Map(kept.length > 0 ? this.revisions : undefined);
    for (const def of added) {
      // A crowd shares its definitions, and need not check the same params once for each member.
      if (call !== "new Abilities") recheck(def, call);
      const revision = revisionOf(def, call);
      if (revision) revisions.set(def, revision);
    }
    this.index = new Catalog(call, [...kept, ...added], revisions.size > 0 ? revisions : undefined);
    ({ defs: this.defs, revisions: this.revisions } = this.index);
    for (const def of added) wire(def, `ability:${def.id}`);
  }

  private runIn(lane: string): Run | undefined {
    return this.runs.find((run) => run.lane === lane);
  }

  private route(
    call: string,
    intent: string,
    lane: string | undefined,
    interrupts: boolean,
  ): Route | PlayRejection {
    const lingerer = this.lingers.some(({ run }) => run.plan.on.has(intent));
    if (this._laneOf(intent) === undefined && !lingerer) throw this.catalog.unknownIntent(call, intent);
    if (!this.effectiveEnabled) return "busy";
    // A phase that knows the intent keeps it even while its window is shut, or mashing would restart the combo.
    let claimed = false;
    for (const run of this.runs) {
      if ((lane ?? run.lane) !== run.lane) continue;
      const phase = transitionAt(run.plan, intent, run.phaseElapsed, run.length);
      if (phase !== undefined) return { run, phase };
      claimed ||= run.plan.on.has(intent);
    }
    if (claimed) return "noMatch";
    for (const { run, time } of this.lingers) {
      const phase =
        (lane ?? run.lane) === run.lane ? transitionAt(run.plan, intent, time, run.length) : undefined;
      if (phase !== undefined) return { def: run.def, revision: run.revision, phase, paysCooldown: false };
    }
    const ability = this.catalog.startedBy(intent);
    const plan = ability && planOf(ability.revision ?? ability.def);
    if (!plan || (lane ?? plan.lane) !== plan.lane) return "noMatch";
    if (this.cooldowns.remaining(plan.id) > 0) return "cooldown";
    const phase = plan.entries.get(intent)!;
    return this.admits(plan, phase, interrupts)
      ? { ...ability, phase: phase.name, paysCooldown: true }
      : "busy";
  }

  private admits(ability: AbilityPlan, phase: PhasePlan, interrupts: boolean): boolean {
    const holder = this.runIn(ability.lane);
    if (!holder || cancelsInto(holder.plan, holder.phaseElapsed, ability)) return true;
    return interrupts && phase.priority > holder.plan.priority;
  }

  private start(run: Run, refund?: () => void): PlayResult {
    this.batch(() => {
      const loser = this.runIn(run.lane);
      // The lane changes hands before any hook runs, so that no hook finds it free.
      if (loser) this.vacate(loser, "cancelled");
      this.dropLinger(run.lane);
      this.runs = [...this.runs, run];
      this._announce(AbilityStarted, { activation: run });
      if (this.ticker?.completed !== false)
        this._processes.add((this.ticker = new Ticker(this)), this.clock === "fixed");
      loser?.closeWindows(true);
      // A run that those hooks have cancelled never began, so nobody hears of it.
      if (run.state === "cancelled") this.outbox = this.outbox.filter(([, data]) => data.activation !== run);
      else if (run.forced) run.play();
    });
    if (run.state === "cancelled") refund?.();
    return resultOf(run);
  }

  private vacate(run: Run, state: "completed" | "cancelled"): void {
    run.state = state;
    this.runs = this.runs.filter((each) => each !== run);
    this._announce(AbilityEnded, { activation: run, cancelled: state === "cancelled" });
  }

  private end(run: Run, state: "completed" | "cancelled"): void {
    if (run.state !== "active") return;
    this.vacate(run, state);
    run.closeWindows(state === "cancelled");
  }

  private cancelEach([first, ...rest]: readonly Run[]): void {
    if (!first) return;
    try {
      this.end(first, "cancelled");
    } finally {
      this.cancelEach(rest);
    }
  }

  private reset(): void {
    this.cooldowns.clear();
    this.cancelAll();
  }

  private dropLinger(lane: string): void {
    if (this.lingers.length > 0) this.lingers = this.lingers.filter(({ run }) => run.lane !== lane);
  }

  private tellWindows(): void {
    this.batch(() => {
      for (const run of this.runs) for (const window of run.windows) window.catchUp();
    });
  }

  private batch(work: () => void): void {
    this.depth++;
    try {
      work();
    } finally {
      if (this.depth === 1) this.flush();
      else this.depth--;
    }
  }

  /** What listeners cause joins the end of the queue, so that all of them hear events in one order. */
  private flush(): void {
    try {
      for (let event; (event = this.outbox.shift());) this.entity.emit(event[0], event[1]);
    } finally {
      if (this.outbox.length > 0) this.flush();
      else this.depth = 0;
    }
  }
}

engineClasses({ Abilities, AbilityTicker: Ticker });
