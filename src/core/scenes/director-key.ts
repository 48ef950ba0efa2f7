import { ServiceKey } from "../services/service-key.js";
import type { SceneDirector } from "./scene-director.js";

/** The director, for code that has no engine at hand. Name a scene by its class, and its data is checked. */
export const SceneDirectorKey = new ServiceKey<SceneDirector>("sceneDirector");
