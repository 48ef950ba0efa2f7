// Makes, changes and removes the Rapier colliders behind a ColliderComponent.
import type { Collider } from "@dimforge/rapier2d-deterministic-compat";
import { Vec2Buffer } from "../../../core/index.js";
import { endPairs, handleOf } from "../contacts/contact-events.js";
import type { StoredPart } from "../shapes/collider-shape.js";
import { compose, piecesOf, rapierShape, type Piece, type Pose } from "../shapes/pieces.js";
import type { ColliderComponent } from "./collider.js";
import type { RigidBodyComponent } from "./rigid-body.js";

/** One piece of one collider. */
export interface Fixture {
  readonly collider: ColliderComponent;
  readonly piece: Piece;
  /** Its place in the collider's pieces and handles. */
  readonly index: number;
}

/** What follows from a collider's parts and scale. A cache, which says for itself when it is stale. */
export interface Layout {
  readonly source: string;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly parts: readonly StoredPart[];
  readonly fixtures: readonly Fixture[];
}

const scale = new Vec2Buffer();

/** What colliders of one shape and scale have in common. */
interface Outline extends Omit<Layout, "fixtures"> {
  readonly pieces: readonly Piece[];
}

// A game spawns a few small shapes again and again. This is a cache of a pure function, so every engine shares it.
const outlines = new Map<string, Outline>();
const MOST_OUTLINES = 256;
const LONGEST_SHARED_SOURCE = 1000;

function outlineOf(source: string, scaleX: number, scaleY: number, known: Layout | undefined): Outline {
  const shared = outlines.get(source);
  if (shared?.scaleX === scaleX && shared.scaleY === scaleY) return shared;
  const parts = (known?.source === source ? known : shared)?.parts ?? (JSON.parse(source) as StoredPart[]);
  const outline = { source, scaleX, scaleY, parts, pieces: piecesOf(parts, scaleX, scaleY) };
  if (outlines.size === MOST_OUTLINES) outlines.clear();
  if (source.length <= LONGEST_SHARED_SOURCE) outlines.set(source, outline);
  return outline;
}

export function layoutOf(collider: ColliderComponent): Layout {
  const { _layout: known, _scaleX: scaleX, _scaleY: scaleY } = collider;
  if (known?.source === collider._parts && known.scaleX === scaleX && known.scaleY === scaleY) return known;
  const { source, parts, pieces } = outlineOf(collider._parts, scaleX, scaleY, known);
  // The same text, but one copy of it for all.
  collider._parts = source;
  const fixtures = pieces.map((piece, index) => ({ collider, piece, index }));
  return (collider._layout = { source, scaleX, scaleY, parts, fixtures });
}

/** The pieces that a collider has in the world now. */
export function liveFixtures(collider: ColliderComponent): readonly Fixture[] {
  return collider._handles.length > 0 ? layoutOf(collider).fixtures : [];
}

export function rawOf(fixture: Fixture): Collider {
  return fixture.collider._body._world._backend.world.getCollider(handleOf(fixture));
}

export function poseOf(body: RigidBodyComponent): Pose {
  return { x: body._x, y: body._y, rotation: body._rotation };
}

function massOfPiece({ collider, piece }: Fixture): number {
  const { pixelsPerMeter } = collider._body._world;
  return (
    layoutOf(collider).parts[piece.part]!.mass ??
    (collider._density * piece.area) / (pixelsPerMeter * pixelsPerMeter)
  );
}

/** The mass of a collider, or of one of its parts. */
export function massOf(collider: ColliderComponent, part?: number): number {
  let mass = 0;
  for (const fixture of layoutOf(collider).fixtures) {
    if (part === undefined || fixture.piece.part === part) mass += massOfPiece(fixture);
  }
  return mass;
}

/** Whether a collider is ground that bodies slide along, so that its seams need hiding. */
export function isTerrain(collider: ColliderComponent): boolean {
  return collider._body._type === "static" && !collider._sensor;
}

function hooksOf(collider: ColliderComponent): number {
  const { FILTER_CONTACT_PAIRS, NONE } = collider._body._world._backend.api.ActiveHooks;
  return collider._filter || collider._oneWay || isTerrain(collider) ? FILTER_CONTACT_PAIRS : NONE;
}

function noteChange(collider: ColliderComponent): void {
  const body = collider._body;
  body._world._freshBodies.add(body);
  body._fresh = true;
  body._world._backend.collidersChanged = true;
  if (isTerrain(collider)) body._world._terrainChanged();
}

/** Takes the transform's world scale, for a collider that is outside the world. */
export function readScale(collider: ColliderComponent): void {
  ({ x: collider._scaleX, y: collider._scaleY } = collider._body._transform.getWorldScaleInto(scale));
}

/** Reshapes a collider in the world if its transform's scale has changed. */
export function followScale(collider: ColliderComponent): void {
  const { x, y } = collider._body._transform.getWorldScaleInto(scale);
  if (x !== collider._scaleX || y !== collider._scaleY) reshapeCollider(collider, collider._parts, x, y);
}

function createPiece(fixture: Fixture): number {
  const { collider, piece } = fixture;
  const world = collider._body._world;
  const { api } = world._backend;
  const meter = world.pixelsPerMeter;
  const description = new api.ColliderDesc(rapierShape(api, piece, meter))
    .setTranslation(piece.x / meter, piece.y / meter)
    .setRotation(piece.rotation)
    .setMass(massOfPiece(fixture))
    .setSensor(collider._sensor)
    .setFriction(collider._friction)
    .setRestitution(collider._restitution)
    .setContactSkin(collider._skin / meter)
    .setCollisionGroups(collider._groups)
    .setActiveHooks(hooksOf(collider))
    .setActiveEvents(api.ActiveEvents.COLLISION_EVENTS)
    .setActiveCollisionTypes(api.ActiveCollisionTypes.ALL & ~api.ActiveCollisionTypes.FIXED_FIXED);
  return world._backend.world.createCollider(description, collider._body._raw).handle;
}

function removePieces(fixtures: readonly Fixture[], reshaped = false): void {
  if (fixtures.length === 0) return;
  const world = fixtures[0]!.collider._body._world;
  endPairs(world, fixtures, reshaped);
  for (const fixture of fixtures) {
    world._backend.world.removeCollider(rawOf(fixture), true);
    world._fixtures.delete(handleOf(fixture));
  }
}

function adopt(collider: ColliderComponent, handles: readonly number[]): void {
  collider._handles = handles;
  const known = collider._body._world._fixtures;
  for (const fixture of liveFixtures(collider)) known.set(handleOf(fixture), fixture);
  noteChange(collider);
}

export function attachCollider(collider: ColliderComponent): void {
  if (collider._body._handle === -1 || collider._handles.length > 0) return;
  collider._life = collider.entity._generation;
  adopt(collider, layoutOf(collider).fixtures.map(createPiece));
}

export function detachCollider(collider: ColliderComponent): void {
  if (collider._handles.length === 0) return;
  removePieces(liveFixtures(collider));
  adopt(collider, []);
}

function outlineKey({ piece }: Fixture): string {
  return `${piece.part} ${piece.kind} ${piece.radius} ${piece.points.map(({ x, y }) => `${x},${y}`).join(" ")}`;
}

/** Wakes what rests on a piece, which Rapier does only when the piece is removed. */
function wakeNeighbours(raw: Collider, body: RigidBodyComponent): void {
  const near: Collider[] = [];
  body._world._backend.world.contactPairsWith(raw, (other) => void near.push(other));
  for (const each of [raw, ...near]) each?.parent()?.wakeUp();
}

/**
 * Gives a collider new parts or a new scale. An unchanged piece keeps its Rapier collider, so an edit to a map wakes
 * nothing elsewhere. A changed one is made anew: Rapier's `setShape` would go on using the old shape's contacts.
 */
export function reshapeCollider(
  collider: ColliderComponent,
  parts: string,
  scaleX: number,
  scaleY: number,
): void {
  const inWorld = collider.effectiveEnabled && collider._body._index >= 0;
  const before = liveFixtures(collider);
  const raws = before.map(rawOf);
  // Built now if a restore dropped it: halfway through, the pieces and the handles do not match.
  if (inWorld) void collider._body._world._fixtures;
  Object.assign(collider, { _parts: parts, _scaleX: scaleX, _scaleY: scaleY });
  if (!inWorld) return;
  const reusable = new Map(before.map((fixture) => [outlineKey(fixture), fixture]));
  const unused = new Set(before);
  const { fixtures } = layoutOf(collider);
  const matches = fixtures.map((fixture) => {
    const old = reusable.get(outlineKey(fixture));
    return old && unused.delete(old) ? old : undefined;
  });
  removePieces([...unused], true);
  const handles = fixtures.map((fixture, i) => {
    const old = matches[i];
    if (!old) return createPiece(fixture);
    const raw = raws[old.index]!;
    if (raw.mass() !== Math.fround(massOfPiece(fixture))) raw.setMass(massOfPiece(fixture));
    return raw.handle;
  });
  adopt(collider, handles);
}

export function sendColliderSettings(collider: ColliderComponent): void {
  for (const raw of liveFixtures(collider).map(rawOf)) {
    raw.setFriction(collider._friction);
    raw.setRestitution(collider._restitution);
    raw.setActiveHooks(hooksOf(collider));
    wakeNeighbours(raw, collider._body);
  }
}

/** Sends the settings that play cannot change, and a later build can. */
export function sendRetuned(collider: ColliderComponent): void {
  for (const fixture of liveFixtures(collider)) {
    const raw = rawOf(fixture);
    raw.setMass(massOfPiece(fixture));
    raw.setContactSkin(collider._skin / collider._body._world.pixelsPerMeter);
    raw.setCollisionGroups(collider._groups);
  }
  if (collider._handles.length > 0) noteChange(collider);
}

function placePiece(raw: Collider, { collider, piece }: Fixture): void {
  const { x, y, rotation } = compose(poseOf(collider._body), piece);
  const meter = collider._body._world.pixelsPerMeter;
  raw.setTranslation({ x: x / meter, y: y / meter });
  raw.setRotation(rotation);
}

/** Brings a teleported body's colliders along now. Rapier would wait for the next step, and queries cannot. */
export function placeColliders(body: RigidBodyComponent): void {
  for (const collider of body._colliders) {
    for (const fixture of liveFixtures(collider)) placePiece(rawOf(fixture), fixture);
    noteChange(collider);
  }
}
