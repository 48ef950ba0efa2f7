import type { AssetManager } from "../assets/asset-manager.js";
import type { ErrorBoundary } from "../diagnostics/error-boundary.js";
import type { Logger } from "../diagnostics/logger.js";
import type { Engine } from "../engine/engine.js";
import type { GameLoop } from "../engine/game-loop.js";
import type { SystemScheduler } from "../engine/system-scheduler.js";
import type { EngineEvents } from "../events/engine-events.js";
import type { EventBus } from "../events/event-bus.js";
import type { RandomService } from "../math/random.js";
import type { SceneHookRegistry } from "../scenes/scene-hooks.js";
import type { SceneManager } from "../scenes/scene-manager.js";
import type { SceneRandomSource } from "../scenes/scene-random-source.js";
import type { ProcessSystem } from "../time/process-system.js";
import type { SceneTime } from "../time/scene-time.js";
import type { QueryCache } from "../world/query-cache.js";
import { ServiceKey } from "./service-key.js";

/** The engine itself. */
export const EngineKey = new ServiceKey<Engine>("engine");
/** The bus of engine events. */
export const EventBusKey = new ServiceKey<EventBus<EngineEvents>>("eventBus");
/** The scene stack. */
export const SceneManagerKey = new ServiceKey<SceneManager>("sceneManager");
/** Where a plugin hooks into every scene's entry and exit. */
export const SceneHookRegistryKey = new ServiceKey<SceneHookRegistry>("sceneHookRegistry");
/** The engine's log. */
export const LoggerKey = new ServiceKey<Logger>("logger");
/** Live queries over the entities of every active scene. */
export const QueryCacheKey = new ServiceKey<QueryCache>("queryCache");
/** The record of failures in game code. */
export const ErrorBoundaryKey = new ServiceKey<ErrorBoundary>("errorBoundary");
/** The loop that runs frames. */
export const GameLoopKey = new ServiceKey<GameLoop>("gameLoop");
/** The owner of the seed from which each scene's random stream starts. */
export const SceneRandomSourceKey = new ServiceKey<SceneRandomSource>("sceneRandomSource");
/** The systems, and which phase is running. */
export const SystemSchedulerKey = new ServiceKey<SystemScheduler>("systemScheduler");
/** Processes that belong to a scene or to the engine, and the time scale of all processes. */
export const ProcessSystemKey = new ServiceKey<ProcessSystem>("processSystem");
/** Loaded assets and their loaders. */
export const AssetManagerKey = new ServiceKey<AssetManager>("assetManager");
/** A scene's seeded random stream. A transient entity gets a separate one. */
export const RandomKey = new ServiceKey<RandomService>("random", { scope: "scene" });
/** A scene's hitstop, slow motion and clocks. */
export const SceneTimeKey = new ServiceKey<SceneTime>("sceneTime", { scope: "scene" });
