import { Transform, Vec2, type Entity } from "../../../core/index.js";
import {
  ColliderComponent,
  RigidBodyComponent,
  type ColliderContact,
  type CollisionEvent,
  type TriggerEvent,
} from "../../physics/index.js";
import { groupsMeet } from "../../physics/internal.js";
import type { HitContact } from "./hit.js";

/** The other side of a touch. A trigger or collision event will do. */
export interface HitContactPair {
  /** The collider that was touched. */
  readonly otherCollider: ColliderComponent;
  /** Which shape of the attacker's collider touched. Default 0. */
  readonly selfShapeIndex?: number | undefined;
  /** Which shape of `otherCollider` touched. Default 0. */
  readonly otherShapeIndex?: number | undefined;
}

/** Pixels by which shapes may have parted again by the time that their touch is measured. */
const REACH = 4;

function onTarget(contact: ColliderContact | undefined): HitContact | undefined {
  if (!contact || !(contact.normal.lengthSq() > 0)) return undefined;
  return { point: contact.otherPoint, normal: Vec2.ZERO.sub(contact.normal) };
}

/** Measures where `collider` touches the other side of a pair now, if it still does. */
export function queryHitContact(collider: ColliderComponent, pair: HitContactPair): HitContact | undefined {
  const { otherCollider, selfShapeIndex = 0, otherShapeIndex = 0 } = pair;
  // Either may have lost parts since the pair was noted.
  if (selfShapeIndex >= collider.colliderCount || otherShapeIndex >= otherCollider.colliderCount)
    return undefined;
  return onTarget(collider.contactWith(otherCollider, { ...pair, prediction: REACH }));
}

/** The contact of one of `collider`'s events: a collision's own if it has one, or else a measured one. */
export function resolveHitContact(
  collider: ColliderComponent,
  event: TriggerEvent | CollisionEvent,
): HitContact | undefined {
  const { contactPoint, contactNormal } = event as CollisionEvent;
  if (contactPoint && contactNormal) return { point: contactPoint, normal: Vec2.ZERO.sub(contactNormal) };
  return queryHitContact(collider, event);
}

/** The deepest contact of a sensor with those colliders of an entity that its layers meet. */
export function contactWithEntity(sensor: ColliderComponent, target: Entity): HitContact | undefined {
  let deepest: ColliderContact | undefined;
  for (const collider of target.getAll(ColliderComponent)) {
    if (!groupsMeet(sensor._groups, collider._groups)) continue;
    const contact = sensor.contactWith(collider, { prediction: REACH });
    if (contact && (!deepest || contact.distance < deepest.distance)) deepest = contact;
  }
  return onTarget(deepest);
}

/** Where an entity is. A body's position is exact, while its transform may be interpolated. */
export function positionOf(entity: Entity): Vec2 | undefined {
  const body = entity.tryGet(RigidBodyComponent);
  return body?.effectiveEnabled ? body.position : entity.tryGet(Transform)?.worldPosition;
}
