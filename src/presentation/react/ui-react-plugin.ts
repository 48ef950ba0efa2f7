import { type EngineContext, Phase, type Plugin, System, type SystemScheduler } from "../../core/index.js";
import { kernelOf } from "../../core/internal.js";
import { flushReact, LiveRootsKey, type UIRoot } from "./ui-root.js";

/** Polls the selectors, lets React commit, and lays out the result. */
class UIRootLayoutSystem extends System {
  readonly phase = Phase.LateUpdate;
  override readonly priority = 200;
  override readonly runs = "presentation";

  update(): void {
    const roots = [...this.use(LiveRootsKey)];
    if (roots.length === 0) return;
    for (const root of roots) root._poll();
    flushReact();
    for (const root of roots) {
      root._throwFailure();
      if (root._tree.isShown) root._tree.layOut();
    }
  }
}

/** Keeps every {@link UIRoot} in step with the frames. It needs `UIPlugin`. */
export class UIReactPlugin implements Plugin {
  readonly name = "ui-react";
  readonly version = "1.0.0";
  readonly dependencies = ["ui"];

  install(context: EngineContext): void {
    kernelOf({ context }).provide(LiveRootsKey, new Set<UIRoot>());
  }

  registerSystems(scheduler: SystemScheduler): void {
    scheduler.add(new UIRootLayoutSystem());
  }
}
