export type * from "./ldtk-project.js";
export { readLdtkLevel, readLdtkLevelFile, readLdtkProject } from "./read-ldtk.js";
