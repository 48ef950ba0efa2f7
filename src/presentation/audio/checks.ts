import { describeValue, requireFunction, requirePositive } from "../../core/internal.js";

export function checkVolume(call: string, name: string, volume: number): number {
  if (typeof volume === "number" && volume >= 0 && volume <= 1) return volume;
  throw new RangeError(`${call}: ${name} must be from 0 to 1, got ${describeValue(volume)}.`);
}

export function checkFade(call: string, options: { duration: number; easing?: unknown }): void {
  requirePositive(call, "duration", options?.duration, "To change a volume at once, assign it.");
  if (options.easing !== undefined) requireFunction(call, "easing", options.easing);
}
