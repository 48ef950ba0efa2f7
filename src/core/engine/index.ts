export { Engine, type EngineConfig } from "./engine.js";
export { GameLoop, type Ticker } from "./game-loop.js";
export type { Plugin } from "./plugin.js";
export { SystemScheduler } from "./system-scheduler.js";
export { Phase, System } from "./system.js";
