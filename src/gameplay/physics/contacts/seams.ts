// Rapier tests each piece of the ground alone, so a body that slides toward the next tile or segment meets that
// piece's buried corner as if it were a wall. Here such a pair is left out until the body is over the piece.
import type { Vec2Like } from "../../../core/index.js";
import { isTerrain, liveFixtures, poseOf, type Fixture } from "../bodies/collider-pieces.js";
import type { RigidBodyComponent } from "../bodies/rigid-body.js";
import { extent, place } from "../shapes/pieces.js";

/** A corner of a piece at which an edge of another piece ends. */
interface Seam {
  readonly at: Vec2Like;
  /** A unit vector from the corner along the neighbour's edge. */
  readonly along: Vec2Like;
  /** Unit vectors from the corner along the piece's own edges. */
  readonly own: readonly Vec2Like[];
}

interface Corner {
  readonly fixture: Fixture;
  readonly at: Vec2Like;
  readonly edges: readonly Vec2Like[];
}

/** The seams of each piece of ground, for one state of the ground. */
export type SeamMap = ReadonlyMap<Fixture["collider"], readonly (readonly Seam[] | undefined)[]>;

/** Corners that round to the same eighth of a pixel are one. */
const GRID = 8;
/** A little over the distance at which Rapier makes a contact. */
const REACH_METERS = 0.025;
/** The sine of a rise that still counts as flat. */
const FLAT = 1e-3;
/** The cosine of the steepest rise that is a ramp. Anything steeper is a wall, and stopping at it is right. */
const RAMP = 0.4;

function dot(a: Vec2Like, b: Vec2Like): number {
  return a.x * b.x + a.y * b.y;
}

function toward(from: Vec2Like, to: Vec2Like): Vec2Like {
  const step = { x: to.x - from.x, y: to.y - from.y };
  const length = Math.sqrt(dot(step, step));
  return { x: step.x / length, y: step.y / length };
}

function cornersOf(fixture: Fixture): Corner[] {
  if (fixture.piece.radius > 0) return [];
  const points = place(fixture.piece.points, poseOf(fixture.collider._body));
  return points.map((at, i) => {
    const ends = new Set([points.at(i - 1)!, points[(i + 1) % points.length]!]);
    return { fixture, at, edges: [...ends].map((end) => toward(at, end)) };
  });
}

/** Whether whatever `piece` would stop is sure to be carried by `neighbour`. */
function carriesFor({ collider: neighbour }: Fixture, { collider: piece }: Fixture): boolean {
  if (neighbour === piece) return true;
  return neighbour._groups === piece._groups && !neighbour._filter && (!neighbour._oneWay || !!piece._oneWay);
}

/** An edge that two pieces share is inside the ground, and nothing slides on it. */
function isBuried(edge: Vec2Like, owner: Corner, shared: readonly Corner[]): boolean {
  return shared.some((other) => other !== owner && other.edges.some((each) => dot(each, edge) > 1 - FLAT));
}

/** Finds the corners that static pieces share, within a collider and across bodies. */
export function findSeams(bodies: readonly RigidBodyComponent[]): SeamMap {
  const byPlace = new Map<string, Corner[]>();
  for (const collider of bodies.flatMap((body) => body._colliders).filter(isTerrain)) {
    for (const corner of liveFixtures(collider).flatMap(cornersOf)) {
      const key = `${Math.round(corner.at.x * GRID)} ${Math.round(corner.at.y * GRID)}`;
      if (!byPlace.get(key)?.push(corner)) byPlace.set(key, [corner]);
    }
  }
  const seams = new Map<Fixture["collider"], Seam[][]>();
  for (const shared of byPlace.values()) {
    for (const { fixture, at, edges: own } of shared) {
      for (const other of shared) {
        if (other.fixture === fixture || !carriesFor(other.fixture, fixture)) continue;
        if (!seams.has(fixture.collider)) seams.set(fixture.collider, []);
        const list = (seams.get(fixture.collider)![fixture.index] ??= []);
        for (const along of other.edges) if (!isBuried(along, other, shared)) list.push({ at, along, own });
      }
    }
  }
  return seams;
}

function hides({ at, along, own }: Seam, mover: Fixture, points: readonly Vec2Like[], dt: number): boolean {
  const { _body: body, _skin: skin } = mover.collider;
  const { thickness } = mover.piece;
  const radius = mover.piece.radius + skin;
  const reach = REACH_METERS * body._world.pixelsPerMeter;
  const clearance = (axis: Vec2Like): number => extent(points, axis.x, axis.y)[0] - dot(at, axis) - radius;

  // The body must be sliding on the neighbour's edge, whose outward normal is `up`.
  let up = { x: along.y, y: -along.x };
  const flipped = { x: -up.x, y: -up.y };
  if (clearance(flipped) > clearance(up)) up = flipped;
  const gap = clearance(up);
  const velocity = { x: body._vx, y: body._vy };
  if (gap > reach || gap < -thickness || -dot(velocity, up) * dt > thickness) return false;

  const rising = own.filter((edge) => dot(edge, up) > FLAT);
  if (rising.length === 0) {
    // Level, or falling away. The piece counts once a foot is further past the corner than it is sunk.
    const past = radius > 0 ? 0 : Math.max(0, -gap) + reach / 4;
    const footHeight = dot(at, up) + radius + reach;
    return points.every((point) => dot(point, up) > footHeight || dot(at, along) - dot(point, along) < past);
  }
  if (rising.some((edge) => -dot(edge, along) < RAMP)) return false;
  // A ramp. It counts once its face, and not its foot, is what the body is up against.
  const edge = rising.reduce((a, b) => (dot(a, up) >= dot(b, up) ? a : b));
  const side = edge.y * up.x - edge.x * up.y > 0 ? 1 : -1;
  const face = { x: edge.y * side, y: -edge.x * side };
  return -dot(velocity, face) * dt < thickness && clearance(along) > clearance(face) - reach / 20;
}

/** Whether a dynamic body's contact with a piece of ground would be with a buried corner. */
export function isGhostContact(seams: SeamMap, ground: Fixture, mover: Fixture, dt: number): boolean {
  const list = seams.get(ground.collider)?.[ground.index];
  if (!list) return false;
  const points = place(mover.piece.points, poseOf(mover.collider._body));
  return list.some((seam) => hides(seam, mover, points, dt));
}
