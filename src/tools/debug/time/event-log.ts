import type { Kernel } from "../../../core/internal.js";
import { preview } from "../state/preview.js";

/** An event as it looked when it was emitted. */
export interface LoggedEvent {
  readonly frame: number;
  readonly name: string;
  readonly source: string;
  readonly data: string;
}

const CAPACITY = 500;
const ENGINE_EVENTS = [
  "entity:created",
  "entity:destroyed",
  "scene:pushed",
  "scene:popped",
  "scene:replaced",
] as const;

/** The events of the run as it now stands: a seek adds none, and playing on drops those of the old future. */
export class EventLog {
  readonly entries: LoggedEvent[] = [];

  attach(kernel: Kernel): () => void {
    const { entries } = this;
    const { frames, counters } = kernel;
    const add = (name: string, source: string, data: unknown): void => {
      if (frames.resimulating) return;
      entries.push({ frame: counters.frame, name, source, data: data === undefined ? "" : preview(data) });
      if (entries.length > CAPACITY) entries.shift();
    };
    const removers = [
      kernel.onGameEvent.add((name, data, scene, entity) => add(name, preview(entity ?? scene), data)),
      ...ENGINE_EVENTS.map((name) => kernel.bus.observe(name, (data) => add(name, "engine", data))),
      frames.onStart.add(() => {
        while (!frames.resimulating && (entries.at(-1)?.frame ?? 0) > counters.frame) entries.pop();
      }),
    ];
    return () => removers.forEach((remove) => remove());
  }
}
