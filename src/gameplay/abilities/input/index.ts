export type {
  AbilityBinding,
  AbilityDriverOptions,
  AbilityFireContext,
  AbilityFireHooks,
  AbilityGesture,
  AbilityGestureContext,
  AbilityHold,
  AbilitySend,
  AbilityTap,
} from "./bindings.js";
export { AbilityDriverComponent, type AbilityDriverComponentOptions } from "./driver-component.js";
export { AbilityDriver } from "./driver.js";
