export * from "./easing.js";
export { interpolate, type Interpolatable } from "./interpolate.js";
export { MathUtils, type SmoothDampResult } from "./math-utils.js";
export { PortableMath } from "./portable-math.js";
export { createRandomService, globalRandom, normalizeSeed, type RandomService } from "./random.js";
export { Vec2, Vec2Buffer, type Vec2Like } from "./vec2.js";
