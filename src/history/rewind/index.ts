export { constant, externalState, transient, type ExternalState } from "../../core/index.js";
export { checkpoint, restore, type AnyEngine, type Checkpoint } from "./checkpoint.js";
export { checksum } from "./checksum.js";
