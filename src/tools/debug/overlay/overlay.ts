import { Phase, System } from "../../../core/index.js";
import type { Kernel } from "../../../core/internal.js";
import type { DebugRegistry } from "../debug-registry.js";
import type { CanvasLayers } from "./canvas-layers.js";
import type { DebugContributor } from "./contributor.js";
import type { Profiler } from "./profiler.js";

/** Asks the contributors to draw, once for each shown frame. */
export class DebugRenderSystem extends System {
  readonly phase = Phase.Render;
  override readonly priority = 9999;
  hudVisible = true;
  /** The HUD's text on the latest frame. With no renderer the panel is the only place that shows it. */
  lines: string[] = [];

  constructor(
    private readonly kernel: Kernel,
    private readonly registry: DebugRegistry,
    private readonly profiler: Profiler,
    readonly layers: CanvasLayers | undefined,
    private readonly maxHudLines: number,
  ) {
    super();
  }

  update(): void {
    if (this.registry.enabled) this.profiler.sample();
    this.draw();
  }

  draw(): void {
    const { enabled } = this.registry;
    this.profiler.setRunning(enabled);
    this.layers?.begin(enabled);
    if (!enabled) return;
    this.lines = [];
    for (const contributor of this.registry._contributors.values()) {
      const kind = `Debug contributor "${contributor.name}"`;
      this.kernel.boundary.wrapCallback(() => this.ask(contributor), { kind });
    }
    this.layers?.showHud(this.lines, this.hudVisible);
  }

  override onUnregister(): void {
    this.profiler.setRunning(false);
    this.layers?.destroy();
  }

  private ask(contributor: DebugContributor): void {
    const { layers, lines } = this;
    const isFlagEnabled = (flag: string): boolean => this.registry.isFlagEnabled(contributor.name, flag);
    if (layers) {
      contributor.drawWorld?.({
        ...layers.worldOf(),
        forScene: (scene) => (layers.isShown(scene) ? layers.worldOf(scene) : undefined),
        isFlagEnabled,
      });
    }
    contributor.drawHud?.({
      addLine: (text) => void (lines.length < this.maxHudLines && lines.push(String(text))),
      screenWidth: layers?.stage.viewport.virtual.width ?? 0,
      screenHeight: layers?.stage.viewport.virtual.height ?? 0,
      isFlagEnabled,
    });
  }
}
