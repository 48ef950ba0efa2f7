export type { Run } from "./runner/activation.js";
export { planOf } from "./runner/compile.js";
export { isPoint } from "./runner/step.js";
export { HitboxSensor } from "./steps/hitbox-sensor.js";
