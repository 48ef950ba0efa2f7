import { defineEvent } from "../../../core/index.js";
import type { AbilityActivation } from "./activation.js";

/** A run has begun. */
export const AbilityStarted = defineEvent<{ readonly activation: AbilityActivation }>(
  "abilities:ability:started",
);

/** A run has moved from one phase to another. */
export const AbilityPhaseChanged = defineEvent<{
  readonly activation: AbilityActivation;
  readonly from: string;
  readonly to: string;
}>("abilities:ability:phase-changed");

/** A run is over, and its windows are closed. Each start has exactly one. */
export const AbilityEnded = defineEvent<{
  readonly activation: AbilityActivation;
  readonly cancelled: boolean;
}>("abilities:ability:ended");
