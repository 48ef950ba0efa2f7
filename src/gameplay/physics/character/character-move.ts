import { PortableMath, Vec2, type Vec2Like } from "../../../core/index.js";
import { handleOf, poseOf, rawOf, type Fixture } from "../bodies/collider-pieces.js";
import { moveRapierBody } from "../bodies/rapier-body.js";
import type { RigidBodyComponent } from "../bodies/rigid-body.js";
import { groupsMeet } from "../collision-layers.js";
import { isSolidPair } from "../contacts/contact-rules.js";
import { contactOfPieces } from "../contacts/measure-contact.js";
import { extent, place } from "../shapes/pieces.js";
import { castAgainst, fixturesNear, type RaycastHit } from "../world/queries.js";
import type { CharacterControllerConfig } from "./character-controller.js";

/** What a character stands on. */
export interface Footing {
  readonly body: RigidBodyComponent;
  readonly normal: Vec2;
}

/** What a move ran into. */
export interface Obstacles {
  wall: -1 | 0 | 1;
  ceiling: boolean;
}

/** Rapier's casts give a flat surface a normal that is off by up to this much. */
const NORMAL_NOISE = 0.01;
/** Pixels. A correction under this is rounding, and making it would keep everything nearby awake. */
const SETTLED = 0.02;

/** Pixels that it backs off a surface that it has hit. */
const NUDGE = 0.01;
const MOST_HITS = 5;
/** The upward part of the normal of the steepest slope that is looked for underfoot, about 84 degrees. */
const STEEPEST = 0.1;

/** A piece that was hit, and the normal out of it. */
type Hit = [fixture: Fixture, normal: Vec2];

function withoutNoise({ x, y }: Vec2Like): Vec2 {
  if (Math.abs(x) < NORMAL_NOISE) return y < 0 ? Vec2.UP : Vec2.DOWN;
  return Math.abs(y) < NORMAL_NOISE ? new Vec2(Math.sign(x), 0) : new Vec2(x, y);
}

/** How far some ground falls over a sideways distance. */
function fallOver(dx: number, { normal }: Footing): number {
  return (-dx * normal.x) / normal.y;
}

/** The geometry of one character's one step. Nothing in it outlasts the step. */
export class CharacterMove {
  private readonly body: RigidBodyComponent;
  /** The least upward part of a walkable normal. */
  private readonly walkable: number;
  /** False in a game seen from above, where every surface is a wall. */
  private readonly falls: boolean;
  /** How far up a round foot the edge of a step may be, and still be stood on. */
  private edgeHeight: number;

  constructor(
    private readonly self: Fixture,
    private readonly options: Required<CharacterControllerConfig>,
    private readonly dt: number,
  ) {
    this.body = self.collider._body;
    this.falls = this.body._world._gravity.y * this.body._gravityScale > 0;
    this.edgeHeight = options.stepHeight;
    this.walkable = PortableMath.cos(options.maxSlope) - 1e-3;
  }

  /** Goes as far as the ground under its feet went in this step. */
  ride({ body: ground }: Footing): void {
    if (ground._index < 0 || ground._type === "static" || ground._controller) return;
    const { piece } = this.self;
    const feetY = extent(place(piece.points, poseOf(this.body)), 0, 1)[1] + piece.radius;
    const dx = (ground._vx - ground._spin * (feetY - ground._y)) * this.dt;
    const dy = (ground._vy + ground._spin * (this.body._x - ground._x)) * this.dt;
    if (dx === 0 && dy === 0) return;
    const solids = this.solidsWithin(Math.abs(dx) + Math.abs(dy)).filter(
      (each) => each.collider._body !== ground,
    );
    this.sweep(dx, dy, solids);
  }

  /** Moves as far as it can, along whatever is in the way. */
  slide(dx: number, dy: number, footing: Footing | undefined): Obstacles {
    const solids = this.solidsWithin(Math.abs(dx) + Math.abs(dy) + this.options.stepHeight);
    this.pushOut(solids);
    const obstacles: Obstacles = { wall: 0, ceiling: false };
    if (dx === 0 && dy === 0) return obstacles;
    const startX = this.body._x;
    const hits = this.sweep(dx, dy, solids);
    const pushed = new Set<RigidBodyComponent>();
    let ledge = footing && this.ledgeFrom(footing, dx);
    for (const [fixture, normal] of hits) {
      if (normal.y > Math.SQRT1_2) obstacles.ceiling = true;
      else if (-normal.y < this.walkable && normal.x * dx < 0) {
        obstacles.wall = dx > 0 ? 1 : -1;
        // The end of a one-way platform is no wall: within its margin, it holds the character as its top does.
        const margin = fixture.collider._oneWay?.margin;
        if (margin !== undefined && this.falls) ledge = Math.max(ledge ?? 0, margin);
      }
      const other = fixture.collider._body;
      if (other._type === "dynamic" && !pushed.has(other)) this.push(other, normal, footing !== undefined);
      pushed.add(other);
    }
    if (ledge === undefined || obstacles.wall === 0) return obstacles;
    const rest = startX + dx - this.body._x;
    const around = ledge > this.options.stepHeight ? this.solidsWithin(Math.abs(rest) + ledge) : solids;
    if (this.stepUp(rest, ledge, around)) obstacles.wall = 0;
    return obstacles;
  }

  /** Finds walkable ground within `reach` pixels below, or down a slope that it has `run` onto, and stands on it. */
  settle(reach: number, run: number): Footing | undefined {
    const within = (depth: number) => this.findGround(depth, this.solidsWithin(depth + this.options.skin));
    let found = within(reach);
    if (!found && run !== 0) {
      found = within(reach + Math.abs(run) * PortableMath.tan(this.options.maxSlope));
      if (found && found.drop > reach + fallOver(run, found.footing)) return undefined;
    }
    if (!found) return undefined;
    if (Math.abs(found.drop) > SETTLED) this.shift(0, found.drop);
    return found.footing;
  }

  /** How far above its feet a step may be. Uphill, a round foot meets a step while still short of the step's base. */
  private ledgeFrom(footing: Footing, dx: number): number {
    const { stepHeight } = this.options;
    if (stepHeight === 0) return 0;
    return stepHeight + Math.max(0, -fallOver(Math.sign(dx) * this.self.piece.radius, footing));
  }

  private findGround(
    reach: number,
    solids: readonly Fixture[],
  ): { footing: Footing; drop: number; surfaceY: number } | undefined {
    const { skin } = this.options;
    const pose = poseOf(this.body);
    const hits = solids.flatMap(
      (each) => castAgainst(each, this.self.piece, pose, Vec2.DOWN, reach + skin / STEEPEST, false) ?? [],
    );
    const dropTo = ({ distance, normal }: RaycastHit): number =>
      distance - skin / Math.max(-normal.y, STEEPEST);
    hits.sort((a, b) => dropTo(a) - dropTo(b));
    const nearest = Math.min(...hits.map((each) => each.distance));
    // At the foot of a steep slope the slope may be the nearer by a hair, and the floor still counts.
    const hit = hits.find((each) => this.isWalkable(each) && each.distance <= nearest + skin * 2);
    if (!hit || dropTo(hit) > reach + skin / 2) {
      // Wedged between two slopes that are each too steep, it must still be able to jump out.
      const touching = hits.filter(
        (each) => each.normal.y < 0 && each.distance * -each.normal.y < skin * 1.5,
      );
      const left = touching.find((each) => each.normal.x > 0);
      if (!left || !touching.some((each) => each.normal.x < 0)) return undefined;
      return { footing: { body: left.collider._body, normal: Vec2.UP }, drop: 0, surfaceY: left.point.y };
    }
    const flat = Math.abs(hit.normal.x) < NORMAL_NOISE || -hit.normal.y < this.walkable;
    return {
      footing: { body: hit.collider._body, normal: flat ? Vec2.UP : hit.normal },
      drop: dropTo(hit),
      surfaceY: hit.point.y,
    };
  }

  /** A round foot meets the edge of a step at a steep angle. What counts there is the top of the step. */
  private isWalkable({ normal, point, collider }: RaycastHit): boolean {
    if (-normal.y >= this.walkable) return true;
    const { piece } = this.self;
    if (piece.radius * (1 + normal.y) > this.edgeHeight || piece.radius === 0) return false;
    const from = { x: point.x - Math.sign(normal.x) / 2, y: point.y - 2 };
    const top = this.body._world.raycast(from, Vec2.DOWN, 4, {
      excludeEntity: this.body.entity,
      filterGroups: this.self.collider._groups,
    });
    return top?.collider === collider && -top.normal.y >= this.walkable;
  }

  /** Up, across and down again. Rapier's own stepping fails for round feet and for slow walks. */
  private stepUp(dx: number, stepHeight: number, solids: readonly Fixture[]): boolean {
    const { body } = this;
    const { skin } = this.options;
    this.edgeHeight = stepHeight;
    const { _x: x, _y: y } = body;
    const { piece } = this.self;
    const feetY = extent(place(piece.points, poseOf(body)), 0, 1)[1] + piece.radius + skin;
    // Far enough to get over the gap that it keeps, however slowly it walks.
    const across = Math.sign(dx) * Math.max(Math.abs(dx), skin * 2);
    this.sweep(0, -stepHeight - skin, solids);
    this.sweep(across, 0, solids);
    const found = Math.abs(body._x - x) > skin ? this.findGround(y - body._y, solids) : undefined;
    const climbs = found && body._y + found.drop < y - SETTLED && feetY - found.surfaceY <= stepHeight + skin;
    if (climbs && found.footing.body._type !== "dynamic") {
      this.shift(0, found.drop);
      return true;
    }
    this.edgeHeight = this.options.stepHeight;
    moveRapierBody(body, x, y, body._rotation);
    return false;
  }

  private solidsWithin(distance: number): Fixture[] {
    const { self, body } = this;
    const near = fixturesNear(
      body._world,
      self.piece,
      poseOf(body),
      distance + this.options.skin * 4,
      (other) => other._body !== body && !other._sensor && groupsMeet(other._groups, self.collider._groups),
    );
    return near.filter((other) => isSolidPair(self, other, this.dt));
  }

  /** Gets clear of what has moved into it, or what it was placed in. Dynamic bodies make way by themselves. */
  private pushOut(solids: readonly Fixture[]): void {
    const { skin } = this.options;
    for (const other of solids) {
      if (other.collider._body._type === "dynamic") continue;
      const contact = contactOfPieces(this.self, other, skin);
      if (!contact || contact.distance > skin / 2) continue;
      const depth = skin - contact.distance;
      // Swept, so that a crusher does not force it through a wall.
      this.sweep(
        -contact.normal.x * depth,
        -contact.normal.y * depth,
        solids.filter((each) => each !== other),
      );
    }
  }

  /** Brings a dynamic body up to the character's speed, as far as `pushForce` allows. */
  private push(other: RigidBodyComponent, normal: Vec2Like, grounded: boolean): void {
    const { body } = this;
    if (this.falls && -normal.y >= this.walkable) return;
    const way = grounded ? new Vec2(-Math.sign(normal.x), 0) : new Vec2(-normal.x, -normal.y);
    const lag = (body._vx - other._vx) * way.x + (body._vy - other._vy) * way.y;
    const impulse = Math.min(lag * other.getMass(), this.options.pushForce * this.dt);
    if (impulse > 0) other.applyImpulse(way.scale(impulse));
  }

  /** Moves along whatever is in the way. Returns what it hit. */
  private sweep(dx: number, dy: number, solids: readonly Fixture[]): Hit[] {
    const hits: Hit[] = [];
    let rest = new Vec2(dx, dy);
    while (hits.length < MOST_HITS && rest.length() > 1e-6) {
      const { _x: x, _y: y } = this.body;
      const hit = this.advance(rest, solids);
      if (!hit) break;
      hits.push(hit);
      rest = this.deflect(new Vec2(rest.x - (this.body._x - x), rest.y - (this.body._y - y)), hit[1], dy);
      // Without this, rounding makes a move along a surface hit it again at once.
      this.shift(hit[1].x * NUDGE, hit[1].y * NUDGE);
      if (rest.x * dx + rest.y * dy <= 0) break;
    }
    return hits;
  }

  /** What is left of a move once a surface has turned it. */
  private deflect(rest: Vec2, normal: Vec2, wantedY: number): Vec2 {
    const along = rest.sub(normal.scale(Math.min(rest.dot(normal), 0)));
    if (!this.falls) return along;
    if (-normal.y >= this.walkable) return new Vec2(rest.x, (-rest.x * normal.x) / normal.y);
    if (normal.y >= 0) return along;
    // Too steep to climb: pushing against it adds no height and slows no fall.
    const y = Math.max(along.y, wantedY > 0 ? rest.y : Math.min(rest.y, 0));
    return new Vec2((-y * normal.y) / normal.x, y);
  }

  /** One straight move by Rapier's kinematic controller. Its own sliding is off: that sticks on some frames. */
  private advance(step: Vec2, solids: readonly Fixture[]): Hit | undefined {
    const world = this.body._world;
    const meter = world.pixelsPerMeter;
    const mover = world._backend.characterMover;
    const handles = new Set(solids.map(handleOf));
    mover.setOffset(this.options.skin / meter);
    mover.computeColliderMovement(rawOf(this.self), step.scale(1 / meter), undefined, undefined, (other) =>
      handles.has(other.handle),
    );
    const collision = mover.numComputedCollisions() > 0 ? mover.computedCollision(0) : null;
    if (!collision) return void this.shift(step.x, step.y);
    const { x, y } = collision.translationDeltaApplied;
    this.shift(x * meter, y * meter);
    return [world._fixtures.get(collision.collider!.handle)!, withoutNoise(collision.normal1)];
  }

  private shift(dx: number, dy: number): void {
    const { body } = this;
    moveRapierBody(body, body._x + dx, body._y + dy, body._rotation);
  }
}
