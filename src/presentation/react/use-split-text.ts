import { type RefCallback, useEffect, useMemo } from "react";
import { makeSceneScopedQueue, type Process, ProcessSystemKey, transient } from "../../core/index.js";
import type { TextSegments, UISplitText } from "../ui/index.js";
import { useRoot } from "./root-context.js";

/** The segments of a `<SplitText>`, always the present ones. They are empty until its `ref` is set. */
export interface SplitTextControls extends TextSegments {
  /** Makes new segments, at rest. */
  resplit(): void;
  /** Runs tweens on the segments, as transient processes. They end with a new split, or with the component. */
  run(processes: Process | readonly Process[]): { cancel(): void };
}

/** A `ref` for a `<SplitText>`, and the means to animate it from an effect or a handler. */
export function useSplitText(): [ref: RefCallback<UISplitText>, controls: SplitTextControls] {
  const { scene } = useRoot("useSplitText");
  const { ref, controls, stop } = useMemo(() => {
    let element: UISplitText | null = null;
    let running: Process[] = [];
    const stop = (): void => running.splice(0).forEach((process) => process.cancel());
    const ref: RefCallback<UISplitText> = (next) => {
      const unsubscribe = (element = next)?.onSplit(stop);
      return () => {
        unsubscribe?.();
        element = null;
        stop();
      };
    };
    const controls: SplitTextControls = {
      get chars() {
        return element?.chars ?? [];
      },
      get words() {
        return element?.words ?? [];
      },
      get lines() {
        return element?.lines ?? [];
      },
      resplit: () => element?.resplit(),
      run(processes) {
        const queue = makeSceneScopedQueue(scene.use(ProcessSystemKey), scene);
        const started = [processes].flat().map((process) => queue.run(transient(process)));
        running = [...running.filter((process) => !process.completed), ...started];
        return { cancel: () => started.forEach((process) => process.cancel()) };
      },
    };
    return { ref, controls, stop };
  }, [scene]);
  useEffect(() => stop, [stop]);
  return [ref, controls];
}
