export { checksum } from "reprise/rewind";
export * from "reprise/save";
export * from "../save-game.fixture.js";
