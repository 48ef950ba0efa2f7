// For `node --import`: runs TypeScript, and takes the engine from the test build.
import Module from "node:module";

if (parseInt(process.versions.node) < 26) Module.register("./node-hooks.js", import.meta.url);
else Module.registerHooks({ ...(await import("./node-hooks.js")) });
