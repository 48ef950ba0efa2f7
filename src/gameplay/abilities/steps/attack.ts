// What the steps that fire an attack share: its aim, its origin and its numbers.
import { Vec2, type Vec2Like } from "../../../core/index.js";
import { requireName } from "../../../core/internal.js";
import { requireVector } from "../../physics/internal.js";
import { requireTags } from "../checks.js";
import { positionOf } from "../hits/contact.js";
import type { HitDelivery } from "../hits/delivery.js";
import { Facing } from "../hits/facing.js";
import { createReportingDelivery } from "../hits/hit-receiver.js";
import { checkHitData, type StandardHitData } from "../hits/hit.js";
import type { StepContext } from "../runner/step.js";

/** A hit's data, or a function that builds it as the step fires. */
export type HitSpec<Data = StandardHitData> = Data | ((ctx: StepContext) => Data);

/** A direction of any length but 0, or a function that gives one as the step fires. */
export type Aim = Vec2Like | ((ctx: StepContext) => Vec2Like);

/** The options that `hitbox` and `spawn` share. */
export interface AttackOptions {
  /** Default: the entity's `Facing`. */
  aim?: Aim;
  /** Turned with the aim: +x is forward. */
  offset?: Vec2Like;
  /** Default: that of the entity's `HitReceiver`. */
  team?: string;
  /** Carried by each hit, for filters and guards to read. */
  tags?: readonly string[];
}

function whereOf(kind: string, { def, entity, activation }: StepContext): string {
  return `${kind} in ability "${def.id}", phase "${activation.phase}", on "${entity.name}"`;
}

function unitOf(where: string, aim: Vec2Like): Vec2 {
  requireVector(where, "aim", aim);
  const unit = Vec2.from(aim).normalize();
  if (unit.lengthSq() > 0) return unit;
  throw new RangeError(`${where}: aim is (${aim.x}, ${aim.y}), which points nowhere. Give it a length.`);
}

export function checkAttack(where: string, { aim, offset, team, tags }: AttackOptions): void {
  if (aim !== undefined && typeof aim !== "function") unitOf(where, aim);
  if (offset !== undefined) requireVector(where, "offset", offset);
  if (team !== undefined) requireName(where, "team", team);
  requireTags(where, tags);
}

export function checkHitSpec(where: string, name: string, hit: unknown): void {
  if (typeof hit !== "function") checkHitData(where, name, hit);
}

export function aimOf(kind: string, { aim }: AttackOptions, ctx: StepContext): Vec2 {
  if (aim !== undefined) return unitOf(whereOf(kind, ctx), typeof aim === "function" ? aim(ctx) : aim);
  const facing = ctx.entity.tryGet(Facing);
  if (facing) return facing.unit;
  throw new Error(
    `${whereOf(kind, ctx)}: there is nothing to aim by. Add a Facing, or give the step an aim.`,
  );
}

export function originOf(kind: string, ctx: StepContext, given?: Aim): Vec2 {
  const origin = typeof given === "function" ? given(ctx) : (given ?? positionOf(ctx.entity));
  if (!origin && !given) throw new Error(`${whereOf(kind, ctx)}: the entity has no Transform. Add one.`);
  requireVector(whereOf(kind, ctx), "position", origin!);
  return Vec2.from(origin!);
}

export function deliveryOf(
  kind: string,
  hit: HitSpec,
  { team, tags }: AttackOptions,
  ctx: StepContext,
  source = ctx.entity,
): HitDelivery {
  const data = typeof hit === "function" ? hit(ctx) : hit;
  checkHitData(whereOf(kind, ctx), "hit", data);
  return createReportingDelivery({ source, data, team, tags, ability: ctx.def });
}
