import { defineEvent, type Scene } from "../../../core/index.js";
import type { Handle, Playback } from "./playback.js";

/** What an `emit` step or a `tweenEmit` operation sends. */
export interface Emission {
  /** The name that the step gave. */
  readonly name: string;
  /** The step's arguments with bindings resolved, in a new array. For a timeline, the animated entity. */
  readonly args: unknown[];
  /** The playback or branch that emitted it. */
  readonly handle: Handle;
}

/** The scene event that carries every {@link Emission}. */
export const SequenceEmission = /* @__PURE__ */ defineEvent<Emission>("SequenceEmission");

export function emitFrom(scene: Scene, playback: Playback, name: string, args: unknown[]): void {
  scene.emit(SequenceEmission, { name, args, handle: playback.handle });
}
