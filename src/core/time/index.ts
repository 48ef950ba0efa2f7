export { SceneTime } from "./scene-time.js";
