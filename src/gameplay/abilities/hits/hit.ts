import { defineEvent, defineTrait, type Entity, type Vec2 } from "../../../core/index.js";
import { requireFinite, requireNonNegative, requireObject } from "../../../core/internal.js";
import type { AbilityDef } from "../runner/definition.js";

/** The numbers that the default stages understand. A game's own hit data extends it. */
export interface StandardHitData {
  /** Taken from the target's `Health`, if it has one. */
  damage?: number;
  /** Pixels per second along the hit's direction. It needs a `stun` to last for. */
  knockback?: number;
  /** Seconds. */
  stun?: number;
  /** Seconds. It is only carried to `HitDealt`, where the game may freeze time. */
  hitstop?: number;
}

/** Where a hit touched its target. */
export interface HitContact {
  /** On the target's surface, in world pixels. */
  readonly point: Vec2;
  /** A unit vector out of that surface, toward the attack. */
  readonly normal: Vec2;
}

/** One attack on one target. */
export interface Hit<Data = StandardHitData> {
  /** The attacker, who may be dead by now. */
  readonly source: Entity;
  /** A unit vector from the delivery's origin toward the target. */
  readonly direction: Vec2;
  /** The attack's team. By default, a receiver of the same one ignores the hit. */
  readonly team?: string | undefined;
  /** The attack's labels. Empty if it gave none. */
  readonly tags: readonly string[];
  /** The receiver works on a shallow copy, which guards and stages may change. */
  readonly data: Data;
  /** Absent when nothing could be measured. */
  readonly contact?: HitContact | undefined;
}

/** What a guard makes of a hit that it engages. */
export type GuardOutcome = "blocked" | "parried";

/** What became of a hit. One that a guard only weakened is still a `"hit"`. */
export type HitResult = "hit" | "ignored" | GuardOutcome;

/** The trait of entities that deliveries can hit. `receiveHit` usually hands over to a `HitReceiver`. */
export const Hittable = defineTrait<{ receiveHit(hit: Hit): HitResult }>("abilities:hittable");

/** On the victim, after the stages of a hit that landed. */
export const HitReceived = defineEvent<{
  readonly hit: Hit;
  /** Of the guards that weakened it. */
  readonly guardOutcomes: readonly GuardOutcome[];
}>("abilities:hit:received");

/** On the victim, for each guard that weakened or negated a hit. */
export const HitGuarded = defineEvent<{ readonly hit: Hit; readonly outcome: GuardOutcome }>(
  "abilities:hit:guarded",
);

/** On the attacker, for each hit of a reporting delivery that was not ignored. */
export const HitDealt = defineEvent<{
  readonly result: HitResult;
  /** As it was fired, before guards and stages. */
  readonly data: StandardHitData;
  readonly target: Entity;
  readonly ability?: AbilityDef | undefined;
  readonly contact?: HitContact | undefined;
}>("abilities:hit:dealt");

/** Throws unless `data` is an object whose standard numbers make sense. */
export function checkHitData(call: string, name: string, data: unknown): void {
  requireObject(call, name, data);
  const { damage = 0, knockback = 0, stun = 0, hitstop = 0 } = data as StandardHitData;
  requireFinite(call, `${name}.damage`, damage);
  requireFinite(call, `${name}.knockback`, knockback);
  requireNonNegative(call, `${name}.stun`, stun);
  requireNonNegative(call, `${name}.hitstop`, hitstop);
}
