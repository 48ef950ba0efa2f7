// Who writes a body's Transform, and when. Fixed-step code always finds the exact pose there; the interpolated
// one is written for `update` and for drawing, and is never read back into the world.
import { Vec2Buffer } from "../../../core/index.js";
import { callOn, fits, requireFits } from "../checks.js";
import type { RigidBodyComponent } from "./rigid-body.js";

/** What moves a kinematic body. The numbers are in save files. */
export enum Lead {
  /** Writes to the transform from fixed steps. They are interpolated. */
  FixedWrites = 0,
  /** Writes to the transform once per frame. They are smooth already, and are left alone. */
  FrameWrites = 1,
  Velocity = 2,
}

const FULL_TURN = 2 * Math.PI;
const point = new Vec2Buffer();

/** The turn from one angle to another, the short way round. */
export function shortestTurn(from: number, to: number): number {
  const turn = to - from;
  return Math.abs(turn) <= Math.PI ? turn : turn - FULL_TURN * Math.round(turn / FULL_TURN);
}

function markSeen(body: RigidBodyComponent): void {
  const transform = body._transform;
  body._seenX = transform._x;
  body._seenY = transform._y;
  body._seenRotation = transform._rotation;
}

function readWorldPosition(body: RigidBodyComponent): Vec2Buffer {
  const { x, y } = body._transform.getWorldPositionInto(point);
  if (fits(x) && fits(y)) return point;
  requireFits(callOn(body, "RigidBodyComponent"), "the Transform's x", x);
  requireFits(callOn(body, "RigidBodyComponent"), "the Transform's y", y);
  return point;
}

/** Puts the mirror where the transform is. For a body outside the world. */
export function takeTransformPose(body: RigidBodyComponent, withRotation: boolean): void {
  const { x, y } = readWorldPosition(body);
  body._x = body._fromX = x;
  body._y = body._fromY = y;
  if (withRotation) body._rotation = body._fromRotation = body._transform.worldRotation;
  markSeen(body);
}

/** Writes a world pose to the transform. */
export function showPose(body: RigidBodyComponent, x: number, y: number, rotation: number): void {
  const transform = body._transform;
  if (body.entity._parent === null) {
    if (transform._x !== x || transform._y !== y) transform.setPosition(x, y);
    if (body.syncRotation && transform._rotation !== rotation) transform.setRotation(rotation);
  } else {
    transform.setWorldPosition(x, y);
    if (body.syncRotation) transform.worldRotation = rotation;
  }
  if (body._type === "kinematic") markSeen(body);
}

/** Whether a body is a kinematic child that goes where its parent takes it. */
export function followsParent(body: RigidBodyComponent): boolean {
  return (
    body.entity._parent !== null &&
    body._type === "kinematic" &&
    body._lead !== Lead.Velocity &&
    !body._controller
  );
}

/** Makes the transform's world pose a kinematic body's next target. */
export function aimAtTransform(body: RigidBodyComponent, moved = true, turned = true): void {
  const base = body._target ?? { x: body._x, y: body._y, rotation: body._rotation };
  const { x, y } = moved ? readWorldPosition(body) : base;
  const rotation = turned && body.syncRotation ? body._transform.worldRotation : base.rotation;
  body._target =
    x === body._x && y === body._y && rotation === body._rotation ? undefined : { x, y, rotation };
  markSeen(body);
}

/** Takes what the game has written to a kinematic body's transform, if anything, as its next target. */
export function takeWrite(body: RigidBodyComponent, lead: Lead): void {
  const transform = body._transform;
  const moved = transform._x !== body._seenX || transform._y !== body._seenY;
  const turned = body.syncRotation && transform._rotation !== body._seenRotation;
  if (!moved && !turned) return;
  aimAtTransform(body, moved, turned);
  // Steering a body by its rotation must not stop it.
  if (!body._controller && (moved || body._lead !== Lead.Velocity)) body._lead = lead;
}

function isShownByPhysics(body: RigidBodyComponent): boolean {
  if (body._type !== "kinematic") return body._type === "dynamic";
  return body._lead !== Lead.FrameWrites && !followsParent(body);
}

function showExact(body: RigidBodyComponent): void {
  const target = body._target;
  if (target) showPose(body, target.x, target.y, target.rotation);
  else showPose(body, body._x, body._y, body._rotation);
}

/** Leaves the exact pose in the transform of a body that is leaving the world. */
export function notePose(body: RigidBodyComponent): void {
  if (body._type === "kinematic") takeWrite(body, body._lead);
  if (isShownByPhysics(body)) showExact(body);
}

function depthOf(body: RigidBodyComponent): number {
  let depth = 0;
  for (let at = body.entity._parent; at !== null; at = at._parent) depth++;
  return depth;
}

function show(body: RigidBodyComponent, alpha: number | undefined): void {
  if (alpha === undefined) return showExact(body);
  const back = 1 - alpha;
  showPose(
    body,
    body._x + (body._fromX - body._x) * back,
    body._y + (body._fromY - body._y) * back,
    body._rotation + shortestTurn(body._rotation, body._fromRotation) * back,
  );
}

/** Writes the moving bodies' transforms: exact, or `alpha` of the way through the last step. */
export function showBodies(bodies: readonly RigidBodyComponent[], alpha?: number): void {
  let children: RigidBodyComponent[] | undefined;
  for (let i = 0; i < bodies.length; i++) {
    const body = bodies[i]!;
    if (!isShownByPhysics(body)) continue;
    if (body.entity._parent === null) show(body, alpha);
    else (children ??= []).push(body);
  }
  // A child's local pose is worked out from its parent's, so parents go first.
  if (children) for (const body of children.sort((a, b) => depthOf(a) - depthOf(b))) show(body, alpha);
}
