// Queries only read. Rapier's search tree is as old as the last step, and refreshing it would change the
// simulation, so the few bodies made or moved since are left out of the tree's answers and tested one by one.
import type { Collider, ShapeCastHit } from "@dimforge/rapier2d-deterministic-compat";
import { Vec2, type Entity, type Vec2Like } from "../../../core/index.js";
import { describeValue, requireNonNegative, requireOneOf } from "../../../core/internal.js";
import { liveFixtures, poseOf, rawOf, type Fixture } from "../bodies/collider-pieces.js";
import type { ColliderComponent } from "../bodies/collider.js";
import { requireDirection, requireFits, requireVector } from "../checks.js";
import { groupsMeet } from "../collision-layers.js";
import { readPart, type ColliderShape } from "../shapes/collider-shape.js";
import {
  compose,
  extent,
  piecesOf,
  place,
  rapierShape,
  turn,
  type Piece,
  type Pose,
} from "../shapes/pieces.js";
import type { PhysicsWorld } from "./physics-world.js";

/** What a query looks at. Contact filters and one-way rules play no part. */
export interface QueryOptions {
  /** From `CollisionLayers.interactionGroups`. Default: every collider. */
  filterGroups?: number | undefined;
  /** An entity whose colliders are passed over, such as the one that asks. */
  excludeEntity?: Entity | undefined;
  /** Radians by which the query's shape is turned. */
  rotation?: number | undefined;
  /** Default `"exclude"`. */
  sensors?: "exclude" | "include" | "only" | undefined;
}

/** The options of a shape cast. */
export interface ShapeCastOptions extends QueryOptions {
  /** By default a starting overlap is a hit at distance 0. With false, a shape may leave what it starts in. */
  stopAtPenetration?: boolean | undefined;
}

/** The first thing that a ray or a cast shape meets. */
export interface RaycastHit {
  /** The entity that was hit. */
  readonly entity: Entity;
  /** The collider that was hit. */
  readonly collider: ColliderComponent;
  /** On the surface that was hit, in world pixels. */
  readonly point: Vec2;
  /** A unit vector out of that surface. Zero for a ray that starts inside. */
  readonly normal: Vec2;
  /** Pixels travelled. */
  readonly distance: number;
}

type Accept = (collider: ColliderComponent) => boolean;
const STILL = { x: 0, y: 0 };

function readFilter(
  call: string,
  { filterGroups, excludeEntity, sensors = "exclude" }: QueryOptions,
): Accept {
  requireOneOf(call, "sensors", sensors, ["exclude", "include", "only"]);
  if (filterGroups !== undefined && !Number.isInteger(filterGroups)) {
    throw new RangeError(
      `${call}: filterGroups must be an integer, got ${describeValue(filterGroups)}. Make it with CollisionLayers.interactionGroups.`,
    );
  }
  return (collider) =>
    collider.entity !== excludeEntity &&
    (sensors === "include" || collider._sensor === (sensors === "only")) &&
    (filterGroups === undefined || groupsMeet(filterGroups, collider._groups));
}

function readPieces(call: string, shape: ColliderShape, position: Vec2Like, rotation = 0): [Piece, Pose][] {
  requireFits(call, "rotation", rotation);
  const pose = { x: position.x, y: position.y, rotation };
  return piecesOf([readPart(call, "", { shape })]).map((piece) => [piece, pose]);
}

function freshFixtures(world: PhysicsWorld, accept: Accept): Fixture[] {
  return [...world._freshBodies].flatMap((body) => body._colliders.filter(accept).flatMap(liveFixtures));
}

function settledFixture(world: PhysicsWorld, raw: Collider | null, accept: Accept): Fixture | undefined {
  const fixture = raw ? world._fixtures.get(raw.handle) : undefined;
  return fixture && !fixture.collider._body._fresh && accept(fixture.collider) ? fixture : undefined;
}

function inMeters(world: PhysicsWorld, { x, y }: Vec2Like): Vec2Like {
  return { x: x / world.pixelsPerMeter, y: y / world.pixelsPerMeter };
}

function boundsOf(piece: Piece, pose: Pose, margin: number): [number, number, number, number] {
  const points = place(piece.points, pose);
  const [left, right] = extent(points, 1, 0);
  const [top, bottom] = extent(points, 0, 1);
  const reach = piece.radius + margin;
  return [left - reach, top - reach, right + reach, bottom + reach];
}

/** The pieces whose bounds come within `margin` pixels of a piece's, in an order that no search tree decides. */
export function fixturesNear(
  world: PhysicsWorld,
  piece: Piece,
  pose: Pose,
  margin: number,
  accept: Accept,
): Fixture[] {
  const [left, top, right, bottom] = boundsOf(piece, pose, margin);
  const found = freshFixtures(world, accept).filter((fixture) => {
    const other = boundsOf(fixture.piece, poseOf(fixture.collider._body), 0);
    return other[0] <= right && other[2] >= left && other[1] <= bottom && other[3] >= top;
  });
  const centre = inMeters(world, { x: (left + right) / 2, y: (top + bottom) / 2 });
  const half = inMeters(world, { x: (right - left) / 2, y: (bottom - top) / 2 });
  world._backend.world.collidersWithAabbIntersectingAabb(centre, half, (raw) => {
    const fixture = settledFixture(world, raw, accept);
    if (fixture) found.push(fixture);
    return true;
  });
  const rank = ({ collider }: Fixture): number => collider._body._colliders.indexOf(collider);
  return found.sort(
    (a, b) => a.collider.entity.id - b.collider.entity.id || rank(a) - rank(b) || a.index - b.index,
  );
}

function entitiesTouching(world: PhysicsWorld, pieces: readonly [Piece, Pose][], accept: Accept): Entity[] {
  const found = new Set<Entity>();
  for (const [piece, pose] of pieces) {
    const shape = rapierShape(world._backend.api, piece, world.pixelsPerMeter);
    const placed = compose(pose, piece);
    for (const fixture of fixturesNear(world, piece, pose, 0, accept)) {
      const { entity } = fixture.collider;
      if (found.has(entity)) continue;
      if (rawOf(fixture).intersectsShape(shape, inMeters(world, placed), placed.rotation)) found.add(entity);
    }
  }
  return [...found].sort((a, b) => a.id - b.id);
}

export function queryShape(
  world: PhysicsWorld,
  call: string,
  shape: ColliderShape,
  position: Vec2Like,
  options: QueryOptions,
): Entity[] {
  requireVector(call, "position", position);
  return entitiesTouching(
    world,
    readPieces(call, shape, position, options.rotation),
    readFilter(call, options),
  );
}

/** The entities that overlap a collider now, under the rules by which triggers fire. */
export function overlapping(self: ColliderComponent): Entity[] {
  const body = self._body;
  const pieces = liveFixtures(self).map(({ piece }): [Piece, Pose] => [piece, poseOf(body)]);
  if (pieces.length === 0) return [];
  return entitiesTouching(
    body._world,
    pieces,
    (other) =>
      other._body !== body &&
      (self._sensor || other._sensor) &&
      (body._type !== "static" || other._body._type !== "static") &&
      groupsMeet(self._groups, other._groups),
  );
}

function hitOn({ collider }: Fixture, point: Vec2Like, normal: Vec2Like, distance: number): RaycastHit {
  return {
    entity: collider.entity,
    collider,
    point: new Vec2(point.x, point.y),
    normal: new Vec2(normal.x + 0, normal.y + 0),
    distance,
  };
}

function nearer(best: RaycastHit | null, hit: RaycastHit): RaycastHit {
  return best && (best.distance - hit.distance || best.entity.id - hit.entity.id) <= 0 ? best : hit;
}

function readPath(call: string, origin: Vec2Like, direction: Vec2Like, maxDistance: number): Vec2Like {
  requireVector(call, "origin", origin);
  requireNonNegative(call, "maxDistance", maxDistance);
  return requireDirection(call, "direction", direction);
}

export function raycast(
  world: PhysicsWorld,
  origin: Vec2Like,
  direction: Vec2Like,
  maxDistance: number,
  options: QueryOptions,
): RaycastHit | null {
  const call = "PhysicsWorld.raycast";
  const unit = readPath(call, origin, direction, maxDistance);
  const accept = readFilter(call, options);
  const meter = world.pixelsPerMeter;
  const ray = new world._backend.api.Ray(inMeters(world, origin), unit);
  const reach = maxDistance / meter;
  const keep = (raw: Collider): boolean => !!settledFixture(world, raw, accept);
  const first = world._backend.world.castRay(
    ray,
    reach,
    true,
    undefined,
    undefined,
    undefined,
    undefined,
    keep,
  );
  const candidates = freshFixtures(world, accept);
  if (first) candidates.push(world._fixtures.get(first.collider.handle)!);
  let best: RaycastHit | null = null;
  for (const fixture of candidates) {
    const hit = rawOf(fixture).castRayAndGetNormal(ray, reach, true);
    if (!hit) continue;
    const distance = hit.timeOfImpact * meter;
    const point = { x: origin.x + unit.x * distance, y: origin.y + unit.y * distance };
    best = nearer(best, hitOn(fixture, point, hit.normal, distance));
  }
  return best;
}

/** A cast's hit on a piece. Rapier gives the point and the normal in that piece's own space. */
function castHit(fixture: Fixture, hit: ShapeCastHit): RaycastHit {
  const { _body: body } = fixture.collider;
  const meter = body._world.pixelsPerMeter;
  const pose = compose(poseOf(body), fixture.piece);
  const [point] = place([{ x: hit.witness1.x * meter, y: hit.witness1.y * meter }], pose);
  return hitOn(fixture, point!, turn(hit.normal1, pose.rotation), hit.time_of_impact * meter);
}

/** Where a piece that moves along `unit` from a pose first meets another. */
function castAgainst(
  fixture: Fixture,
  piece: Piece,
  pose: Pose,
  unit: Vec2Like,
  maxDistance: number,
  stopAtPenetration: boolean,
): RaycastHit | undefined {
  const world = fixture.collider._body._world;
  const shape = rapierShape(world._backend.api, piece, world.pixelsPerMeter);
  const from = compose(pose, piece);
  const reach = maxDistance / world.pixelsPerMeter;
  const hit = rawOf(fixture).castShape(
    STILL,
    shape,
    inMeters(world, from),
    from.rotation,
    unit,
    0,
    reach,
    stopAtPenetration,
  );
  return hit ? castHit(fixture, hit) : undefined;
}

export function castShape(
  world: PhysicsWorld,
  shape: ColliderShape,
  origin: Vec2Like,
  direction: Vec2Like,
  maxDistance: number,
  options: ShapeCastOptions,
): RaycastHit | null {
  const call = "PhysicsWorld.castShape";
  const unit = readPath(call, origin, direction, maxDistance);
  const accept = readFilter(call, options);
  const { stopAtPenetration = true } = options;
  const meter = world.pixelsPerMeter;
  const keep = (raw: Collider): boolean => !!settledFixture(world, raw, accept);
  let best: RaycastHit | null = null;
  for (const [piece, pose] of readPieces(call, shape, origin, options.rotation)) {
    const from = compose(pose, piece);
    const moving = rapierShape(world._backend.api, piece, meter);
    // prettier-ignore
    const first = world._backend.world.castShape(
      inMeters(world, from), from.rotation, unit, moving, 0, maxDistance / meter, stopAtPenetration,
      undefined, undefined, undefined, undefined, keep,
    );
    const candidates = freshFixtures(world, accept);
    if (first) candidates.push(world._fixtures.get(first.collider.handle)!);
    for (const fixture of candidates) {
      const hit = castAgainst(fixture, piece, pose, unit, maxDistance, stopAtPenetration);
      if (hit) best = nearer(best, hit);
    }
  }
  return best;
}
