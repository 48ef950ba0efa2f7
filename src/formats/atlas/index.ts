export { readAtlas, readAtlasPacks, type Atlas } from "./read-atlas.js";
