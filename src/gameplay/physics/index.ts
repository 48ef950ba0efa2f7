export {
  ColliderComponent,
  type ColliderConfig,
  type ColliderOptions,
  type SetShapeOptions,
} from "./bodies/collider.js";
export { RigidBodyComponent, type BodyType, type RigidBodyConfig } from "./bodies/rigid-body.js";
export {
  CharacterController,
  type CharacterControllerConfig,
  type LandEvent,
} from "./character/character-controller.js";
export { CollisionLayers } from "./collision-layers.js";
export type { CollisionEvent, PairEvent, TriggerEvent } from "./contacts/contact-events.js";
export type { ContactCandidate, ContactFilter, OneWayConfig } from "./contacts/contact-rules.js";
export type { ColliderContact, ContactOptions } from "./contacts/measure-contact.js";
export { PhysicsWorldKey, PhysicsWorldManagerKey } from "./keys.js";
export { PhysicsPlugin, type PhysicsConfig } from "./physics-plugin.js";
export type { ColliderPart, ColliderShape } from "./shapes/collider-shape.js";
export type { JointConfig, JointHandle, JointLimits, JointMotor, JointOptions } from "./world/joints.js";
export type { ColliderOutline } from "./world/outlines.js";
export { PhysicsWorld } from "./world/physics-world.js";
export type { QueryOptions, RaycastHit, ShapeCastOptions } from "./world/queries.js";
export { PhysicsWorldManager } from "./world/world-manager.js";
