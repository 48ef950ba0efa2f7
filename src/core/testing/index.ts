export { createMockEntity, createMockScene } from "./mock-scene.js";
export { advanceFrames, createTestEngine } from "./test-engine.js";
