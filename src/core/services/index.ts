export { EngineContext } from "./engine-context.js";
export * from "./keys.js";
export { RendererAdapterKey, type RendererAdapter } from "./renderer-adapter.js";
export { ServiceKey, type ServiceKeyOptions, type ServiceScope } from "./service-key.js";
