import { Component, type ComponentClass, type Entity, type Vec2Like } from "../../../core/index.js";
import {
  clearSimulatedListeners,
  describeValue,
  engineClasses,
  requireArray,
  requireFunction,
  requireNonNegative,
  subscribe,
  unsubscriber,
  wire,
  type Channel,
  type FieldRules,
} from "../../../core/internal.js";
import type { CallbackErrorInfo } from "../../../core/index.js";
import { callOn, requireDirection } from "../checks.js";
import { ALL_LAYERS, CollisionLayers, requireBits } from "../collision-layers.js";
import type { CollisionEvent, TriggerEvent } from "../contacts/contact-events.js";
import type { ContactFilter, OneWayConfig } from "../contacts/contact-rules.js";
import { measureContact, type ColliderContact, type ContactOptions } from "../contacts/measure-contact.js";
import {
  readPart,
  type ColliderPart,
  type ColliderShape,
  type StoredPart,
} from "../shapes/collider-shape.js";
import { overlapping } from "../world/queries.js";
import {
  attachCollider,
  detachCollider,
  layoutOf,
  massOf,
  readScale,
  reshapeCollider,
  sendColliderSettings,
  type Layout,
} from "./collider-pieces.js";
import { wake } from "./rapier-body.js";
import { mapShapes, PACKED_COLLIDER, retuneCollider } from "./retuning.js";
import { RigidBodyComponent, type BodyType } from "./rigid-body.js";

/** What every part of a collider shares. */
export interface ColliderOptions {
  /** A sensor reports overlaps and stops nothing. */
  sensor?: boolean;
  /** Mass per square metre. Default 1. */
  density?: number;
  /** Default 0.5. A pair uses the mean of its two. */
  friction?: number;
  /** Bounce, from 0 (the default) to 1. A pair uses the mean of its two. */
  restitution?: number;
  /** Pixels of clearance that others keep from it. Default 0. */
  contactSkin?: number;
  /** The layers that it is on. Default: all. */
  layers?: number;
  /** The layers that it meets. Default: all. */
  mask?: number;
  /** Makes it solid from one side only. `true` takes the defaults. */
  oneWay?: OneWayConfig | boolean;
}

/** The options of a {@link ColliderComponent}: one shape, or several as `parts`. */
export type ColliderConfig = ColliderOptions &
  ((ColliderPart & { parts?: undefined }) | { parts: readonly ColliderPart[]; shape?: undefined });

/** The options of {@link ColliderComponent.setShape}. */
export interface SetShapeOptions {
  /** The part to replace. Default 0. */
  index?: number;
  /** Default: the part keeps its offset. */
  offset?: Vec2Like;
  /** Takes the mass from the new shape. By default it stays, so that a crouch changes no jump. */
  recomputeMass?: boolean;
}

/** @internal Checks parts, and gives them as a collider keeps them. */
export function readParts(call: string, parts: readonly ColliderPart[]): StoredPart[] {
  requireArray(call, "parts", parts);
  return Array.from(parts, (part: ColliderPart, i) => readPart(call, `parts[${i}].`, part));
}

const isOfMap = (part: ColliderPart | undefined): boolean => mapShapes.has(part?.shape as object);

function checkBodyType(call: string, parts: readonly StoredPart[], type: BodyType | undefined): void {
  if (type === undefined || type === "static" || !parts.some(({ shape }) => shape.type === "polyline"))
    return;
  throw new Error(
    `${call}: a polyline needs a static body, got a ${type} one. Use convex polygons as parts.`,
  );
}

/**
 * Gives a body its shape. Add it after the body. For a second collider with other settings, such as a sensor
 * beside a solid, add an instance of a subclass.
 */
export class ColliderComponent extends Component {
  /** @internal Added by a later build, it takes its place in the loaded world by `onAdd`. */
  static readonly _rejoinsWorld = true;
  /** @internal The fields that `_retune` takes. */
  static readonly _retunable = [
    "_parts",
    "_sensor",
    "_density",
    "_friction",
    "_restitution",
    "_skin",
    "_groups",
    "_oneWay",
  ];
  /** @internal */
  static readonly _packed = PACKED_COLLIDER;
  /** @internal */
  static override readonly _fields: FieldRules = {
    transient: ["_layout", "_observers", "_filterFailed", "_isOfMap"],
    held: ["_handles"],
  };

  /** @internal */ _body: RigidBodyComponent = undefined as never;
  /** @internal The parts as JSON. A string costs a checkpoint one slot, however large the map. */ _parts =
    "[]";
  /** @internal The shapes as given, until there is an entity to name in an error. */ _given:
    ColliderConfig | undefined;
  /** @internal The world scale that its pieces were made at. */ _scaleX = 1;
  /** @internal */ _scaleY = 1;
  /** @internal One Rapier collider per piece, while it is in the world. */ _handles: readonly number[] = [];
  /** @internal */ _layout: Layout | undefined = undefined;
  /** @internal The generation of its entity when it last entered the world. */ _life = 0;
  /** @internal */ _isOfMap: boolean;
  /** @internal */ _sensor: boolean;
  /** @internal */ _density: number;
  /** @internal */ _friction: number;
  /** @internal */ _restitution: number;
  /** @internal */ _skin: number;
  /** @internal */ _groups: number;
  /** @internal */ _oneWay: { x: number; y: number; margin: number } | undefined = undefined;
  /** @internal The world's time until which it falls through one-way platforms. */ _dropsUntil = 0;
  /** @internal */ _filter: ContactFilter | undefined = undefined;
  /** @internal */ _filterFailed: ContactFilter | undefined = undefined;
  /** @internal */ _listeners: Channel | undefined = undefined;
  /** @internal */ _observers: Channel | undefined = undefined;

  constructor(config: ColliderConfig) {
    super();
    const options: ColliderOptions = config ?? {};
    const { density = 1, friction = 0.5, restitution = 0, contactSkin = 0, oneWay } = options;
    const { layers = ALL_LAYERS, mask = ALL_LAYERS } = options;
    const call = "new ColliderComponent";
    requireNonNegative(call, "density", density);
    requireNonNegative(call, "friction", friction);
    requireNonNegative(call, "restitution", restitution);
    requireNonNegative(call, "contactSkin", contactSkin);
    requireBits(call, "layers", layers);
    requireBits(call, "mask", mask);
    if (oneWay) {
      const { direction = { x: 0, y: -1 }, margin = 4 } = oneWay === true ? {} : oneWay;
      requireNonNegative(call, "oneWay.margin", margin);
      this._oneWay = { ...requireDirection(call, "oneWay.direction", direction), margin };
    }
    this._given = config && { ...config };
    this._isOfMap = Array.isArray(config?.parts)
      ? config.parts.some(isOfMap)
      : isOfMap(config as ColliderPart);
    this._sensor = options.sensor ?? false;
    this._density = density;
    this._friction = friction;
    this._restitution = restitution;
    this._skin = contactSkin;
    this._groups = CollisionLayers.interactionGroups(layers, mask);
  }

  /** How many parts it has. */
  get colliderCount(): number {
    return this.storedParts("colliderCount").length;
  }

  /** Whether it only reports overlaps. */
  get isSensor(): boolean {
    return this._sensor;
  }

  /** Whether a `dropThrough` is still running. */
  get isDroppingThrough(): boolean {
    return this._dropsUntil > 0 && this._dropsUntil > this._body._world.elapsed;
  }

  /** Hears colliders enter and leave this sensor. Returns the function that stops it. */
  onTrigger(handler: (event: TriggerEvent) => void): () => void {
    return unsubscriber(subscribe(this, "trigger", handler));
  }

  /** Hears this solid start and stop touching other solids. Returns the function that stops it. */
  onCollision(handler: (event: CollisionEvent) => void): () => void {
    return unsubscriber(subscribe(this, "collision", handler));
  }

  /** The entities that overlap it now, where one side is a sensor, by id. With `tags`, those that have them all. */
  getOverlapping(filter: { tags?: readonly string[] } = {}): Entity[] {
    const { tags = [] } = filter;
    return overlapping(this).filter((entity) => tags.every((tag) => entity._tags?.has(tag)));
  }

  /** That component of each overlapping entity that has one. */
  getOverlappingComponents<C extends Component>(type: ComponentClass<C>): C[] {
    return overlapping(this).flatMap((entity) => entity.tryGet(type) ?? []);
  }

  /** The nearest points of two colliders, or `undefined` if they are over `prediction` pixels apart. */
  contactWith(other: ColliderComponent, options: ContactOptions = {}): ColliderContact | undefined {
    const call = callOn(this, "ColliderComponent.contactWith");
    if (!(other instanceof ColliderComponent)) {
      throw new TypeError(`${call}: expected a ColliderComponent, got ${describeValue(other)}.`);
    }
    if (options.selfShapeIndex !== undefined)
      this.requirePart(call, "selfShapeIndex", options.selfShapeIndex);
    if (options.otherShapeIndex !== undefined)
      other.requirePart(call, "otherShapeIndex", options.otherShapeIndex);
    requireNonNegative(call, "prediction", options.prediction ?? 0);
    return measureContact(this, other, options);
  }

  /** Replaces one part's shape. Listeners stay, and so do the contacts that the new shape still makes. */
  setShape(shape: ColliderShape, options: SetShapeOptions = {}): void {
    const call = callOn(this, "ColliderComponent.setShape");
    const { index = 0, recomputeMass = false } = options;
    this.requirePart(call, "index", index);
    const parts = this.storedParts("setShape");
    const old = parts[index]!;
    const part = readPart(call, "", { shape, offset: options.offset ?? old, rotation: old.rotation });
    if (!recomputeMass && this._body) part.mass = massOf(this, index);
    this.reshape(call, parts.with(index, part));
  }

  /** Replaces every part, as a tile map does after an edit. An empty list leaves nothing to hit. */
  setParts(parts: readonly ColliderPart[]): void {
    const call = callOn(this, "ColliderComponent.setParts");
    this.reshape(call, readParts(call, parts));
  }

  /** Switches between sensor and solid. Its pairs end, and form again as the other kind. */
  setSensor(sensor: boolean): void {
    if (sensor === this._sensor) return;
    detachCollider(this);
    this._sensor = sensor;
    if (this.effectiveEnabled) attachCollider(this);
  }

  /** Sets the friction of every part. */
  setFriction(friction: number): void {
    requireNonNegative(callOn(this, "ColliderComponent.setFriction"), "friction", friction);
    this._friction = friction;
    sendColliderSettings(this);
  }

  /** Sets the bounce of every part. */
  setRestitution(restitution: number): void {
    requireNonNegative(callOn(this, "ColliderComponent.setRestitution"), "restitution", restitution);
    this._restitution = restitution;
    sendColliderSettings(this);
  }

  /** Lets this collider, and no other, fall through one-way platforms for a time. */
  dropThrough(seconds: number): void {
    const call = callOn(this, "ColliderComponent.dropThrough");
    requireNonNegative(call, "seconds", seconds);
    if (!this._body) throw new Error(`${call}: the collider is on no entity yet. Add it first.`);
    this._dropsUntil = this._body._world.elapsed + seconds;
    wake(this._body);
  }

  /** Decides on each step which pairs are solid, in place of `oneWay`. `null` makes them all solid. */
  setContactFilter(filter: ContactFilter | null): void {
    if (filter !== null)
      requireFunction(callOn(this, "ColliderComponent.setContactFilter"), "filter", filter);
    this._filter = wire(filter) ?? undefined;
    this._oneWay = undefined;
    sendColliderSettings(this);
    if (this._handles.length > 0 && this._body._type === "static") this._body._world._terrainChanged();
  }

  /** @internal */
  override onAdd(): void {
    const call = callOn(this, "ColliderComponent");
    try {
      const body = this.entity.tryGet(RigidBodyComponent);
      if (!body)
        throw new Error(`${call}: the entity has no RigidBodyComponent. Add one before the collider.`);
      this._checkBodyType(call, body._type);
      this._joinBody(body);
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** @internal */
  override onEnable(): void {
    if (this._handles.length === 0) readScale(this);
    attachCollider(this);
  }

  /** @internal */
  override onDisable(): void {
    detachCollider(this);
    this._dropsUntil = 0;
  }

  /** @internal */
  override onDestroy(): void {
    if (this._body) this._body._colliders = this._body._colliders.filter((each) => each !== this);
    clearSimulatedListeners(this);
  }

  /** @internal */
  override _retune(fields: Readonly<Record<string, unknown>>): void {
    retuneCollider(this, fields);
  }

  /** @internal */
  get _firstPart(): StoredPart | undefined {
    return layoutOf(this).parts[0];
  }

  /** @internal */
  _joinBody(body: RigidBodyComponent): void {
    this._body = body;
    if (!body._colliders.includes(this)) body._colliders = body._colliders.concat(this);
    readScale(this);
  }

  /** @internal */
  _checkBodyType(call: string, type: BodyType): void {
    checkBodyType(call, this.storedParts(), type);
  }

  /** @internal */
  _blame(event: string): CallbackErrorInfo {
    const kind = event === "trigger" ? "Trigger handler" : "Collision handler";
    return { kind, entity: this.entity.name, scene: this.entity.tryScene?.name };
  }

  private storedParts(member?: string): readonly StoredPart[] {
    const given = this._given;
    if (given) {
      const call = callOn(this, member ? `ColliderComponent.${member}` : "ColliderComponent");
      if (given.parts && given.shape)
        throw new TypeError(`${call}: got both shape and parts. Give one of them.`);
      this._parts = JSON.stringify(given.parts ? readParts(call, given.parts) : [readPart(call, "", given)]);
      this._given = undefined;
    }
    return layoutOf(this).parts;
  }

  private requirePart(call: string, name: string, index: number): void {
    const count = this.colliderCount;
    if (Number.isInteger(index) && index >= 0 && index < count) return;
    throw new RangeError(
      `${call}: ${name} must be an integer from 0 to ${count - 1}, got ${describeValue(index)}.`,
    );
  }

  private reshape(call: string, parts: readonly StoredPart[]): void {
    checkBodyType(call, parts, this._body?._type);
    this._given = undefined;
    reshapeCollider(this, JSON.stringify(parts), this._scaleX, this._scaleY);
  }
}

engineClasses({ ColliderComponent });
