/** Where a scene is in one run of its life. Pause is a flag beside it. */
export enum SceneState {
  /** Plugin hooks, assets, `load` and `init`. */
  Preparing = "preparing",
  /** Prepared, and waiting to be entered. */
  Ready = "ready",
  /** On the stack. */
  Active = "active",
  /** Retained whole by the director, but not ticked, drawn or heard. */
  Suspended = "suspended",
  /** Being torn down. */
  Destroying = "destroying",
  Destroyed = "destroyed",
}
