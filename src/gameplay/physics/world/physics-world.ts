import {
  externalState,
  Vec2,
  type Entity,
  type ExternalState,
  type Scene,
  type Vec2Like,
} from "../../../core/index.js";
import {
  describeValue,
  engineClasses,
  requirePositive,
  wire,
  type FieldRules,
} from "../../../core/internal.js";
import { liveFixtures, type Fixture } from "../bodies/collider-pieces.js";
import { wake } from "../bodies/rapier-body.js";
import { RigidBodyComponent } from "../bodies/rigid-body.js";
import type { CharacterController } from "../character/character-controller.js";
import { requireFits, requireVector } from "../checks.js";
import { handleOf, type PairChange } from "../contacts/contact-events.js";
import { findSeams, type SeamMap } from "../contacts/seams.js";
import type { ColliderShape } from "../shapes/collider-shape.js";
import type { Backend } from "./backend.js";
import { JointHandle, readJoint, type JointConfig } from "./joints.js";
import { outlinesOf, type ColliderOutline } from "./outlines.js";
import {
  castShape,
  queryShape,
  raycast,
  type QueryOptions,
  type RaycastHit,
  type ShapeCastOptions,
} from "./queries.js";
import { externalStateOf } from "./world-state.js";

/** The bodies of one scene. Get it with `use(PhysicsWorldKey)`. Queries only read, so any code may ask. */
export class PhysicsWorld {
  /** @internal */
  static readonly _fields: FieldRules = {
    transient: ["_backend", "fixturesByHandle", "fresh", "kinematic", "pluginGravity"],
    held: ["terrain"],
  };

  /** How many pixels Rapier takes for a metre. */
  readonly pixelsPerMeter: number;
  /** @internal */ readonly _scene: Scene;
  /** @internal */ readonly _backend: Backend;
  /** @internal */ readonly _bodies: RigidBodyComponent[] = [];
  /** @internal */ readonly _joints: JointHandle[] = [];
  /** @internal */ _controllers: readonly CharacterController[] = [];
  /** @internal Pairs that a removal ended, told after the next step. */ readonly _endedPairs: PairChange[] =
    [];
  /** @internal True until it has had a body. */ _pristine = true;
  /** @internal */ _gravity: Vec2;
  /** @internal */ _elapsed = 0;
  /** @internal Scaled time that no step has used yet, in steps. */ _owed = 0;
  /** @internal Fixed updates since the last step. */ _waited = 0;
  /** @internal How far through the last step the transforms are shown. */ _alpha = 1;
  /** Replaced whenever the static ground changes. A restore brings back the old one, and so the old seams. */
  private terrain: { seams?: SeamMap } = {};
  /** The plugin's gravity in the build that made the world, and in this one. */
  private startGravity: Vec2;
  private readonly pluginGravity: Vec2;
  private fresh: Set<RigidBodyComponent> | undefined = undefined;
  private kinematic: Set<RigidBodyComponent> | undefined = undefined;
  private fixturesByHandle: Map<number, Fixture> | undefined = undefined;

  /** @internal */
  constructor(scene: Scene, backend: Backend, gravity: Vec2, pixelsPerMeter: number) {
    this._scene = scene;
    this._backend = backend;
    this._gravity = this.startGravity = this.pluginGravity = gravity;
    this.pixelsPerMeter = pixelsPerMeter;
  }

  /** Pixels per second squared. */
  get gravity(): Vec2 {
    return this._gravity;
  }

  /** The seconds that it has been stepped. */
  get elapsed(): number {
    return this._elapsed;
  }

  /** How many bodies are in it. Disabled ones are not. */
  get bodyCount(): number {
    return this._bodies.length;
  }

  /** Sets gravity in pixels per second squared, and wakes every body. */
  setGravity(x: number, y: number): void {
    requireFits("PhysicsWorld.setGravity", "x", x);
    requireFits("PhysicsWorld.setGravity", "y", y);
    if (x === this._gravity.x && y === this._gravity.y) return;
    this._bodies.forEach(wake);
    this._gravity = new Vec2(x, y);
  }

  /** @internal Takes an edited gravity of the plugin's, unless the game has set its own. */
  _followBuild(): void {
    const { _gravity, startGravity, pluginGravity } = this;
    if (_gravity.x === startGravity.x && _gravity.y === startGravity.y)
      this.setGravity(pluginGravity.x, pluginGravity.y);
    this.startGravity = pluginGravity;
  }

  /** The first collider along a ray, or `null`. `direction` may have any length but 0. */
  raycast(
    origin: Vec2Like,
    direction: Vec2Like,
    maxDistance: number,
    options: QueryOptions = {},
  ): RaycastHit | null {
    return raycast(this, origin, direction, maxDistance, options);
  }

  /** The first collider that a shape meets on its way, or `null`. */
  castShape(
    shape: ColliderShape,
    origin: Vec2Like,
    direction: Vec2Like,
    maxDistance: number,
    options: ShapeCastOptions = {},
  ): RaycastHit | null {
    return castShape(this, shape, origin, direction, maxDistance, options);
  }

  /** The entities that a shape overlaps, each once, by id. */
  queryShape(shape: ColliderShape, position: Vec2Like, options: QueryOptions = {}): Entity[] {
    return queryShape(this, "PhysicsWorld.queryShape", shape, position, options);
  }

  /** The entities that a circle overlaps, each once, by id. */
  queryRadius(center: Vec2Like, radius: number, options: QueryOptions = {}): Entity[] {
    const call = "PhysicsWorld.queryRadius";
    requireVector(call, "center", center);
    requirePositive(call, "radius", radius);
    return queryShape(this, call, { type: "circle", radius }, center, options);
  }

  /** Ties two bodies of this world together. */
  addJoint(a: RigidBodyComponent, b: RigidBodyComponent, config: JointConfig): JointHandle {
    const call = "PhysicsWorld.addJoint";
    for (const body of [a, b]) {
      if (!(body instanceof RigidBodyComponent)) {
        throw new TypeError(
          `${call}: expected a body, got ${describeValue(body)}. Pass entity.get(RigidBodyComponent).`,
        );
      }
      if (body._world !== this || body._index < 0) {
        const owner = body.entity ? `the body of "${body.entity.name}"` : "a body";
        throw new Error(
          `${call}: ${owner} is not in this world. Add it to an active entity of this scene first.`,
        );
      }
    }
    if (a === b) throw new Error(`${call}: both ends are on "${a.entity.name}". Pass two different bodies.`);
    const joint = new JointHandle(a, b, readJoint(call, config));
    joint._create();
    this._joints.push(joint);
    return wire(joint);
  }

  /** Every collider's shape in world pixels, for a debug view. */
  getColliderOutlines(): ColliderOutline[] {
    return outlinesOf(this);
  }

  /** @internal */
  [externalState](): ExternalState {
    return externalStateOf(this);
  }

  /** @internal What each of Rapier's collider handles stands for. */
  get _fixtures(): Map<number, Fixture> {
    if (this.fixturesByHandle) return this.fixturesByHandle;
    const all = new Map<number, Fixture>();
    for (const body of this._bodies) {
      for (const collider of body._colliders)
        for (const each of liveFixtures(collider)) all.set(handleOf(each), each);
    }
    return (this.fixturesByHandle = all);
  }

  /** @internal The bodies whose `_fresh` is set. */
  get _freshBodies(): Set<RigidBodyComponent> {
    return (this.fresh ??= new Set(this._bodies.filter((body) => body._fresh)));
  }

  /** @internal In no order that a result may depend on. */
  get _kinematicBodies(): ReadonlySet<RigidBodyComponent> {
    return (this.kinematic ??= new Set(this._bodies.filter((body) => body._type === "kinematic")));
  }

  /** @internal A body has come, gone or changed its type. */
  _noteType(body: RigidBodyComponent): void {
    if (body._index >= 0 && body._type === "kinematic") this.kinematic?.add(body);
    else this.kinematic?.delete(body);
  }

  /** @internal */
  get _seams(): SeamMap {
    return (this.terrain.seams ??= findSeams(this._bodies));
  }

  /** @internal */
  _dropCaches(): void {
    this.fixturesByHandle = this.fresh = this.kinematic = undefined;
  }

  /** @internal */
  _terrainChanged(): void {
    this.terrain = {};
  }
}

engineClasses({ PhysicsWorld });
