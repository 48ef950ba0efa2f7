import { Phase, System } from "../../core/index.js";
import type { UIEnvironment } from "./environment.js";
import { FocusDriver } from "./focus/focus-driver.js";
import { listenToPointers, type PointerListener } from "./view/pointer-events.js";

// A hit test walks the whole stage, which is too dear for every frame.
const RECHECK_SECONDS = 0.1;

abstract class UISystem extends System {
  readonly phase = Phase.LateUpdate;
  override readonly runs = "presentation";

  constructor(protected readonly environment: UIEnvironment) {
    super();
  }
}

/** Lays out the trees on show that float, or those that do not. */
export function layOutTrees({ trees }: UIEnvironment, floating: boolean, paint = false): void {
  for (const tree of trees) {
    if ((tree.placer.floats ?? false) !== floating) continue;
    if (tree.isShown) tree.layOut();
    // A game may have hundreds of tooltips, and shows one.
    else if (floating && tree.root._mounted) tree.unmount();
    if (paint) tree.paint();
  }
}

/** Lays out every surface, and keeps hovers true to what is on show. */
export class UILayoutSystem extends UISystem {
  override readonly priority = 200;
  private pointers: PointerListener | undefined;
  private secondsUnchecked = 0;

  override onRegister(): void {
    this.pointers = this.environment.stage && listenToPointers(this.environment);
  }

  override onUnregister(): void {
    this.pointers?.stop();
  }

  update(dt: number): void {
    this.environment.pointer.sweep();
    if ((this.secondsUnchecked += dt) >= RECHECK_SECONDS) {
      this.secondsUnchecked = 0;
      this.pointers?.recheck();
    }
    layOutTrees(this.environment, false);
  }
}

/** Places tooltips and popovers beside their elements. */
export class FloatingOverlaySystem extends UISystem {
  override readonly priority = 201;

  update(): void {
    layOutTrees(this.environment, true);
  }
}

/** Works the menu that has the input. */
export class UIFocusSystem extends UISystem {
  override readonly priority = 202;
  private driver: FocusDriver | undefined;

  override onRegister(): void {
    this.driver = new FocusDriver(this.environment);
  }

  override onUnregister(): void {
    this.driver?.destroy();
  }

  update(dt: number): void {
    this.driver!.update(dt);
  }
}

/** Lays out whatever the handlers of a change of focus have changed. */
export class UIFocusRelayoutSystem extends UISystem {
  override readonly priority = 203;

  update(): void {
    for (const tree of this.environment.trees) if (tree.needsLayout && tree.isShown) tree.layOut();
  }
}
