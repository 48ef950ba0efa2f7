export type { EngineEvents, SceneRef } from "./engine-events.js";
export { EventBus } from "./event-bus.js";
export { defineEvent, EventToken } from "./event-token.js";
export { Signal } from "./signal.js";
