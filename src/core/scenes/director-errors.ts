/** A navigation was asked for while another was under way. The director does not queue them. */
export class ConcurrentSceneNavigationError extends Error {
  override readonly name = "ConcurrentSceneNavigationError";
}

/** The target is not in the engine's `scenes`. */
export class UnregisteredSceneError extends Error {
  override readonly name = "UnregisteredSceneError";
}

/** The class already has a retained instance. */
export class RetainedSceneConflictError extends Error {
  override readonly name = "RetainedSceneConflictError";
}

/** `restore` found no retained instance of the class. */
export class RetainedSceneNotFoundError extends Error {
  override readonly name = "RetainedSceneNotFoundError";
}

/** `unload` found several instances of the class, and was not told which one. */
export class AmbiguousSceneInstanceError extends Error {
  override readonly name = "AmbiguousSceneInstanceError";
}

/** `unload` was told to end a kind of instance that the class does not have. */
export class SceneInstanceNotFoundError extends Error {
  override readonly name = "SceneInstanceNotFoundError";
}
