import type { TimeEffectHandle } from "../../../core/index.js";
import { requirePositive } from "../../../core/internal.js";
import {
  defineStep,
  type PointStep,
  type PointTiming,
  type StepContext,
  type WindowContext,
  type WindowStep,
  type WindowTiming,
} from "../runner/step.js";

/** The options of {@link slowmo}, besides its timing. */
export interface SlowmoOptions {
  /** The scene's speed, above 0. */
  scale: number;
  /** Slows the entity's own components and timeline too. Its body is slowed in any case. */
  includeOwner?: boolean;
  /** The channel, as for `SceneTime.scaleBy`. */
  key?: string;
  /** Its name in `SceneTime.activeLabels`. */
  label?: string;
}

function request(params: SlowmoOptions, { time, entity }: StepContext, seconds?: number): TimeEffectHandle {
  const { scale, includeOwner, key, label } = params;
  return time.scaleBy(scale, {
    for: seconds,
    key,
    label,
    excludeUpdates: includeOwner ? undefined : [entity],
  });
}

function take(params: SlowmoOptions, ctx: WindowContext<TimeEffectHandle>): void {
  ctx.state = request(params, ctx);
}

function drop(_params: SlowmoOptions, ctx: WindowContext<TimeEffectHandle>): void {
  ctx.state?.release();
  ctx.state = undefined;
}

const bound = defineStep<SlowmoOptions, TimeEffectHandle>("slowmo", {
  check: ({ scale }, where) => requirePositive(where, "scale", scale),
  enter: take,
  exit: drop,
  onDisable: drop,
  onEnable: take,
});

const timed = defineStep<SlowmoOptions & { for: number }>("slowmo", {
  check(params, where) {
    requirePositive(where, "scale", params.scale);
    requirePositive(where, "for", params.for);
  },
  fire: (params, ctx) => void request(params, ctx, params.for),
});

/** Slows the scene while a window is open. */
export function slowmo(args: SlowmoOptions & WindowTiming): WindowStep;
/** Slows the scene for `for` real seconds, whatever becomes of the ability. */
export function slowmo(args: SlowmoOptions & PointTiming & { for: number }): PointStep;
export function slowmo(
  args: SlowmoOptions & (WindowTiming | (PointTiming & { for: number })),
): WindowStep | PointStep {
  return args && "at" in args ? timed(args) : bound(args);
}
