import { ServiceKey } from "../services/service-key.js";
import type { Inspector } from "./inspector.js";

// In a file of its own, so that a feature can look for an Inspector without bundling one.
/** The engine's {@link Inspector}, once a plugin has installed one. */
export const InspectorKey = /* @__PURE__ */ new ServiceKey<Inspector>("inspector", {
  missingHint: "Install DebugPlugin or InspectorPlugin.",
});
