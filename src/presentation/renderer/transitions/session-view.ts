import type { Container, Graphics, Texture } from "pixi.js";
import type { SessionTransition, TransitionFrame } from "../../../core/index.js";
import { destroyTree } from "../stage/destroy-tree.js";
import type { Pixi } from "../stage/pixi.js";
import { RenderTarget } from "../stage/render-target.js";
import type { Stage } from "../stage/stage.js";
import type { Size, Viewport } from "../stage/viewport.js";

/** What a transition session's `render` is given: a Pixi container and Pixi textures. */
export interface RenderedTransitionFrame extends TransitionFrame<Container, Texture> {
  /** The `pixi.js` module, so that a transition need not import it, and still loads in Node. */
  readonly pixi: Pixi;
}

/** The drawn side of a transition session: its container, and the scenes as textures. */
export class SessionView {
  private readonly container: Container;
  /** Holds the scenes while they are drawn into a texture. */
  private readonly offscreen: Container;
  private readonly clip: Graphics;
  private readonly outgoing: RenderTarget | undefined;
  private readonly current: RenderTarget | undefined;
  private fittedTo: Viewport | undefined;

  constructor(
    private readonly stage: Stage,
    transition: SessionTransition,
    private readonly placement: "scene" | "screen",
    private readonly render: (frame: RenderedTransitionFrame) => void,
  ) {
    const { Container, Graphics } = stage.pixi;
    const holder = placement === "scene" ? stage.overlay : stage.app.stage;
    this.container = holder.addChild(new Container({ label: "transition" }));
    this.offscreen = new Container();
    this.clip = holder.addChild(new Graphics({ context: stage.viewportShape, visible: false }));
    if (transition.outgoingFrame === "snapshot") {
      stage.sync();
      for (const target of stage.targets) target.renderIfStale();
      this.outgoing = this.divertScenes();
      this.fit();
      if (!stage.contextLost) this.outgoing.render();
      stage.returnScenes();
    }
    if (transition.currentFrame === "texture") this.current = this.divertScenes();
    this.fittedTo = undefined;
  }

  /** Call once the scenes are mirrored, and every other render target is drawn. */
  draw(): void {
    if (this.fittedTo !== this.stage.viewport) this.fit();
    this.current?.render();
    const { container, outgoing, current } = this;
    this.render({
      pixi: this.stage.pixi,
      container,
      ...this.size,
      outgoing: outgoing?.texture,
      current: current?.texture,
    });
  }

  destroy(): void {
    this.stage.returnScenes();
    destroyTree(this.container);
    this.clip.destroy();
    this.outgoing?.destroy();
    this.current?.destroy();
    this.offscreen.destroy();
  }

  private get size(): Size {
    return this.placement === "scene" ? this.stage.viewport.virtual : this.stage.viewport.canvas;
  }

  /** Texels for each unit, so that a texture drawn at its own size is as sharp as the scenes were. */
  private get density(): number {
    const { scaleX, scaleY, resolution } = this.stage.viewport;
    return resolution * (this.placement === "scene" ? Math.max(scaleX, scaleY) : 1);
  }

  private divertScenes(): RenderTarget {
    const { stage } = this;
    const { color, alpha } = stage.renderer.background;
    const clearColor = alpha < 1 ? undefined : color.toNumber();
    const target = new RenderTarget(
      stage,
      this.offscreen,
      { ...this.size, clearColor, antialias: !stage.pixelArt },
      this.density,
    );
    // Drawn from here alone: a snapshot cannot be taken again.
    stage.targets.delete(target);
    this.offscreen.addChild(stage.scenes);
    return target;
  }

  private fit(): void {
    const viewport = (this.fittedTo = this.stage.viewport);
    this.current?.texture.resize(this.size.width, this.size.height, this.density);
    if (this.placement === "screen") {
      this.offscreen.position.set(viewport.offsetX, viewport.offsetY);
      this.offscreen.scale.set(viewport.scaleX, viewport.scaleY);
    } else {
      this.container.mask = viewport.clips ? this.clip : null;
      this.clip.visible = viewport.clips;
    }
  }
}
