export { hashState } from "./checksum.js";
export { isTransientValue } from "./classify.js";
export { bytesOf, isElementKey, Kind, planOf, type ClassPlan } from "./object-kinds.js";
export { walkState, type StateVisitor } from "./state-walk.js";
export type { Restorable } from "./write-back.js";
