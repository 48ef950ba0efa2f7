import { Vec2, type Entity } from "../../../core/index.js";
import { ACTIVE, dispatch, isHeard, type Kernel } from "../../../core/internal.js";
import type { Fixture } from "../bodies/collider-pieces.js";
import type { ColliderComponent } from "../bodies/collider.js";
import type { PhysicsWorld } from "../world/physics-world.js";

/** The other side of a pair, and which parts met. */
export interface PairEvent {
  /** When a pair ends because this entity was destroyed, it has no components left. */
  readonly other: Entity;
  /** The other entity's collider. */
  readonly otherCollider: ColliderComponent;
  /** Which shape of this collider is in the pair, counted from 0. */
  readonly selfShapeIndex: number;
  /** Which shape of the other collider is in the pair, counted from 0. */
  readonly otherShapeIndex: number;
}

/** What a sensor hears. */
export interface TriggerEvent extends PairEvent {
  /** False when the other has left. */
  readonly entered: boolean;
}

/** What a solid hears. The contact's fields come with a start, when Rapier measured them. */
export interface CollisionEvent extends PairEvent {
  /** False when the two have parted. */
  readonly started: boolean;
  /** A unit vector toward `other`. */
  readonly contactNormal?: Vec2;
  /** In world pixels. */
  readonly contactPoint?: Vec2;
  /** Pixels of overlap, 0 or more. */
  readonly penetrationDepth?: number;
  /** How hard they met, in the units of `applyImpulse`. */
  readonly contactImpulse?: number;
  /** That impulse along `contactNormal`. */
  readonly contactImpulseVector?: Vec2;
}

/** One side of a pair, as it was when the pair started or ended. */
interface Side {
  readonly collider: ColliderComponent;
  readonly part: number;
  readonly generation: number;
  readonly sensor: boolean;
}

/** A pair that has started or ended, and is waiting to be told. */
export interface PairChange {
  readonly a: Side;
  readonly b: Side;
  readonly started: boolean;
  /** An end that came of a new shape. If the next step finds the pair again, it never parted. */
  readonly reshaped?: boolean;
  contact?: { normal: Vec2; point: Vec2; depth: number; impulse: number } | undefined;
}

function sideOf({ collider, piece }: Fixture): Side {
  return { collider, part: piece.part, generation: collider._life, sensor: collider._sensor };
}

export function handleOf({ collider, index }: Fixture): number {
  return collider._handles[index]!;
}

function isSamePart(side: Side, other: Side): boolean {
  return (
    side.collider === other.collider &&
    side.part === other.part &&
    side.generation === other.generation &&
    side.sensor === other.sensor
  );
}

function isPairOf({ a, b }: PairChange, one: Side, other: Side): boolean {
  return (isSamePart(a, one) && isSamePart(b, other)) || (isSamePart(a, other) && isSamePart(b, one));
}

/** The pieces that touch or overlap one piece, as of the last step. */
function partnersOf(world: PhysicsWorld, fixture: Fixture): Fixture[] {
  const { narrowPhase, bodies } = world._backend.world;
  const handle = handleOf(fixture);
  const near: number[] = [];
  narrowPhase.intersectionPairsWith(handle, (other) => void near.push(other));
  const met = near.splice(0).filter((other) => narrowPhase.intersectionPair(handle, other));
  narrowPhase.contactPairsWith(handle, (other) => void near.push(other));
  for (const other of near) {
    let touches = false;
    narrowPhase.contactPair(handle, other, bodies, (manifold) => {
      touches ||= manifold.numSolverContacts() > 0;
    });
    if (touches) met.push(other);
  }
  return met.flatMap((other) => world._fixtures.get(other) ?? []);
}

/** The segments of a polyline's part that another piece touches. */
function segmentsTouching(world: PhysicsWorld, segment: Fixture, other: Fixture): Fixture[] {
  return partnersOf(world, other).filter(
    (each) => each.collider === segment.collider && each.piece.part === segment.piece.part,
  );
}

/** Queues the ends of the pairs that some pieces, about to be removed, are in. Rapier's own would name dead handles. */
export function endPairs(world: PhysicsWorld, fixtures: readonly Fixture[], reshaped: boolean): void {
  if (world._scene._exiting) return;
  const leaving = new Set(fixtures);
  const ended: PairChange[] = [];
  for (const fixture of fixtures) {
    for (const partner of partnersOf(world, fixture)) {
      const isSegment = fixture.piece.kind === "polyline";
      if (isSegment && segmentsTouching(world, fixture, partner).some((each) => !leaving.has(each))) continue;
      const a = sideOf(fixture);
      const b = sideOf(partner);
      if (!ended.some((each) => isPairOf(each, a, b))) ended.push({ a, b, started: false, reshaped });
    }
  }
  for (const change of ended) world._endedPairs.push(change);
}

function measure(world: PhysicsWorld, a: Fixture, b: Fixture): PairChange["contact"] {
  const { narrowPhase, bodies } = world._backend.world;
  const meter = world.pixelsPerMeter;
  let contact: PairChange["contact"];
  narrowPhase.contactPair(handleOf(a), handleOf(b), bodies, (manifold, flipped) => {
    const count = manifold.numSolverContacts();
    if (count === 0) return;
    let point = Vec2.ZERO;
    for (let i = 0; i < count; i++) point = point.add(manifold.solverContactPoint(i)!);
    let depth = 0;
    let impulse = 0;
    for (let i = 0; i < manifold.numContacts(); i++) {
      depth = Math.max(depth, -manifold.contactDist(i) * meter);
      impulse += manifold.contactImpulse(i) * meter;
    }
    const { x, y } = manifold.normal();
    contact = {
      normal: flipped ? new Vec2(0 - x, 0 - y) : new Vec2(x + 0, y + 0),
      point: point.scale(meter / count),
      depth,
      impulse,
    };
  });
  return contact;
}

type RawChange = [a: Fixture, b: Fixture, started: boolean];

/** Whether a change on one segment is the first touch or the last of its whole polyline. */
function changesWholePart(world: PhysicsWorld, change: RawChange, all: readonly RawChange[]): boolean {
  const [segment, other, started] = change;
  const related = all.filter(
    ([a, b]) => b === other && a.collider === segment.collider && a.piece.part === segment.piece.part,
  );
  if (related.find((each) => each[2] === started) !== change) return false;
  const now = segmentsTouching(world, segment, other).length;
  const before = related.reduce((count, each) => count + (each[2] ? -1 : 1), now);
  return started ? before <= 0 : now === 0;
}

/** Takes the step's events from Rapier, with all that a handler could spoil, before any handler runs. */
export function collectChanges(world: PhysicsWorld): PairChange[] {
  const raw: RawChange[] = [];
  world._backend.events.drainCollisionEvents((first, second, started) => {
    const a = world._fixtures.get(first);
    const b = world._fixtures.get(second);
    if (a && b) raw.push(b.piece.kind === "polyline" ? [b, a, started] : [a, b, started]);
  });
  const changes: PairChange[] = [];
  for (const each of raw) {
    const [a, b, started] = each;
    if (a.piece.kind === "polyline" && !changesWholePart(world, each, raw)) continue;
    const change: PairChange = { a: sideOf(a), b: sideOf(b), started };
    const resumed = started
      ? world._endedPairs.findIndex((end) => end.reshaped && isPairOf(end, change.a, change.b))
      : -1;
    if (resumed >= 0) {
      world._endedPairs.splice(resumed, 1);
      continue;
    }
    if (started && !change.a.sensor && !change.b.sensor) {
      if (isHeard(a.collider, "collision") || isHeard(b.collider, "collision"))
        change.contact = measure(world, a, b);
    }
    changes.push(change);
  }
  return changes;
}

function isLive({ collider, generation }: Side): boolean {
  return collider.entity._generation === generation && collider.effectiveEnabled;
}

function tell(change: PairChange, self: Side, other: Side, kernel: Kernel): void {
  if (other.sensor && !self.sensor) return;
  const name = self.sensor ? "trigger" : "collision";
  if (!isHeard(self.collider, name)) return;
  const { started, contact } = change;
  const event = {
    other: other.collider.entity,
    otherCollider: other.collider,
    selfShapeIndex: self.part,
    otherShapeIndex: other.part,
    ...(self.sensor ? { entered: started } : { started }),
  };
  if (contact) {
    const normal = self === change.a ? contact.normal : Vec2.ZERO.sub(contact.normal);
    Object.assign(event, {
      contactNormal: normal,
      contactPoint: contact.point,
      penetrationDepth: contact.depth,
      contactImpulse: contact.impulse,
      contactImpulseVector: normal.scale(contact.impulse),
    });
  }
  dispatch(self.collider, name, event, undefined, kernel);
}

/** Tells the survivors of pairs that ended by a removal. An entity that lives again is named to nobody. */
export function deliverEnds(ended: readonly PairChange[], kernel: Kernel): void {
  const isReborn = ({ collider: { entity }, generation }: Side): boolean =>
    entity._generation !== generation && (entity._flags & ACTIVE) !== 0;
  for (const change of ended) {
    const { a, b } = change;
    if (isLive(a) && !isReborn(b)) tell(change, a, b, kernel);
    if (isLive(b) && !isReborn(a)) tell(change, b, a, kernel);
  }
}

/** Tells both sides of each pair, unless a handler has taken one of them away meanwhile. */
export function deliverChanges(world: PhysicsWorld, changes: readonly PairChange[], kernel: Kernel): void {
  const deliver = (change: PairChange, self: Side, other: Side): void => {
    if (isLive(self) && isLive(other)) return tell(change, self, other, kernel);
    if (!change.started || !isLive(self)) return;
    // The survivor never heard this pair start, so it must not hear it end.
    const index = world._endedPairs.findIndex((each) => isPairOf(each, self, other));
    if (index >= 0) world._endedPairs.splice(index, 1);
  };
  for (const change of changes) {
    deliver(change, change.a, change.b);
    deliver(change, change.b, change.a);
  }
}
