export { externalState, type ExternalState } from "./external-state.js";
export { constant, transient } from "./marks.js";
