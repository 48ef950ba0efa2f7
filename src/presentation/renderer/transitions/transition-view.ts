import type { Container, Graphics } from "pixi.js";
import type { Scene, SceneTransitionContext } from "../../../core/index.js";
import type { Rect } from "../arguments.js";
import { destroyTree } from "../stage/destroy-tree.js";
import type { SceneView } from "../stage/scene-view.js";
import type { Stage } from "../stage/stage.js";

/** The scenes of a stack that show: the top one, and those under it for as long as each lets them. */
export function visibleScenes(stack: readonly Scene[]): readonly Scene[] {
  return stack.slice(
    Math.max(
      0,
      stack.findLastIndex((scene) => !scene.transparentBelow),
    ),
  );
}

export type SceneChange = Pick<SceneTransitionContext, "kind" | "fromScene" | "toScene">;

/** What showed before a change and what will show after it, given the stack while both scenes are on it. */
function sidesOf(stack: readonly Scene[], { kind, fromScene, toScene }: SceneChange) {
  const before = kind === "pop" ? stack : stack.filter((scene) => scene !== toScene);
  const kept =
    kind === "push" || !fromScene ? before : before.slice(0, Math.max(0, before.indexOf(fromScene)));
  const after = kind !== "pop" && toScene && stack.includes(toScene) ? [...kept, toScene] : kept;
  return { before: visibleScenes(before), after: visibleScenes(after) };
}

/** The drawn side of the timed transition that is running. Transitions keep no state, so one can be shared. */
export class TransitionView {
  private readonly overlays: Container[] = [];
  private ownCover: Graphics | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly change: SceneChange,
  ) {}

  /** Both sides, bottom first. */
  get scenes(): readonly Scene[] {
    const { before, after } = sidesOf(this.stage.stack, this.change);
    return [...new Set([...before, ...after])].sort((a, b) => this.depthOf(a) - this.depthOf(b));
  }

  /** What the change takes off the screen. A level under a pause menu is on neither side. */
  get outgoing(): SceneView[] {
    const { before, after } = sidesOf(this.stage.stack, this.change);
    return this.viewsOf(before.filter((scene) => !after.includes(scene)));
  }

  get incoming(): SceneView[] {
    const { before, after } = sidesOf(this.stage.stack, this.change);
    return this.viewsOf(after.filter((scene) => !before.includes(scene)));
  }

  /** An emptied drawing over every scene, cut off at the edges of `clip`. */
  cover(clip?: Rect): Graphics {
    const { Graphics } = this.stage.pixi;
    this.ownCover ??= this.addOverlay(new Graphics());
    if (clip) {
      const shape = (this.ownCover.mask ??= this.addOverlay(new Graphics())) as Graphics;
      shape.clear().rect(clip.x, clip.y, clip.width, clip.height).fill();
    }
    return this.ownCover.clear();
  }

  addOverlay<C extends Container>(overlay: C): C {
    this.overlays.push(overlay);
    return this.stage.overlay.addChild(overlay);
  }

  /** Shows one side, and hides the other. */
  show(side: "outgoing" | "incoming"): void {
    for (const view of this.outgoing) view.root.visible = side === "outgoing";
    for (const view of this.incoming) view.root.visible = side === "incoming";
  }

  /** Puts every scene back as it was. */
  end(): void {
    for (const view of this.stage.sceneViews) view.endTransition();
    for (const overlay of this.overlays) destroyTree(overlay);
  }

  private depthOf(scene: Scene): number {
    return this.change.kind !== "pop" && scene === this.change.toScene
      ? 1e6
      : this.stage.stack.indexOf(scene);
  }

  private viewsOf(scenes: readonly Scene[]): SceneView[] {
    return scenes.flatMap((scene) => this.stage.viewOf(scene) ?? []);
  }
}
