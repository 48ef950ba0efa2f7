import { createContext, useContext } from "react";
import type { Scene } from "../../core/index.js";
import type { Callbacks } from "../../core/internal.js";

/** What the hooks know of the `UIRoot` above them. */
export interface RootInfo {
  readonly scene: Scene;
  /** Runs once per shown frame, while the root is enabled. */
  readonly onFrame: Callbacks;
}

export const RootContext = /* @__PURE__ */ createContext<RootInfo | undefined>(undefined);

export function useRoot(hook: string): RootInfo {
  const root = useContext(RootContext);
  if (root) return root;
  throw new Error(`${hook}: there is no UIRoot above this component. Show it with uiRoot.render(...).`);
}
