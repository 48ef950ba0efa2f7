import { type Scene, ServiceKey, type Vec2Like } from "../../../core/index.js";
import { markService } from "../../../core/internal.js";
import type { LayerDef, Rect } from "../../renderer/index.js";
import { treeOf } from "../../renderer/internal.js";
import { UIPanel, type UIPanelProps } from "../elements/panels.js";
import type { UIElement } from "../elements/ui-element.js";
import { UITree } from "../layout/ui-tree.js";
import { readProps } from "../prop-checks.js";
import { computePosition, FLOATING_CHECKS, type FloatingConfig } from "./compute-position.js";

const OVERLAY_LAYER: LayerDef = { name: "ui-overlay", order: 1_000_000, space: "screen" };

/** A panel that floats beside an element, over everything else in its scene and clipped by nothing. */
export class Floating {
  static readonly transient = true;

  /** Holds what floats. */
  readonly root: UIPanel;
  /** The element that it follows. It shows only while that does. */
  reference: UIElement | undefined = undefined;
  /** Whether it is to show. */
  open = false;
  /** @internal Decides in place of `open`. */ _opensWhen: (() => boolean) | undefined = undefined;
  /** @internal It ends with its reference. */ _bound = false;
  private config: FloatingConfig = {};

  /** @internal */
  constructor(
    private readonly scene: Scene,
    private readonly siblings: Set<Floating>,
    props: UIPanelProps,
  ) {
    this.root = new UIPanel(props);
    const tree = new UITree(this.root, {
      floats: true,
      isShown: () => this.isShown,
      layer: () => treeOf(scene).ensureLayer(OVERLAY_LAYER),
      place: (size, area) =>
        this.reference ? computePosition(this.rectOf(this.reference), size, area, this.config) : area,
    });
    tree.open(scene);
  }

  /** Whether it is open beside an element that is on show. */
  get isShown(): boolean {
    if (this._bound && this.reference?.destroyed) this.dispose();
    return !this.root.destroyed && (this._opensWhen?.() ?? this.open) && this.reference?._isShown === true;
  }

  /** Replaces how it is placed. */
  setConfig(config: FloatingConfig): void {
    this.config = readProps("Floating.setConfig", config, FLOATING_CHECKS);
  }

  /** Destroys it and what it holds. */
  dispose(): void {
    this.siblings.delete(this);
    this.root.destroy();
  }

  /** The reference on the screen, after every camera, scale and rotation between. */
  private rectOf(reference: UIElement): Rect {
    const from = reference._mounted?.view?.container;
    if (!from || !reference._tree?.holder) return reference.bounds;
    const to = treeOf(this.scene).ensureLayer(OVERLAY_LAYER).container;
    const { width, height } = reference._box;
    const corners = [0, 1, 2, 3].map((i): Vec2Like =>
      to.toLocal({ x: (i & 1) * width, y: (i >> 1) * height }, from),
    );
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
  }
}

/** Where one scene's tooltips and popovers live. They end with the scene. */
export class FloatingOverlay {
  private readonly members = new Set<Floating>();

  /** @internal */
  constructor(private readonly scene: Scene) {}

  /** How many there are, open or not. */
  get size(): number {
    return this.members.size;
  }

  /** Makes a closed one, whose root has these props. */
  create(props: UIPanelProps = {}): Floating {
    const floating = new Floating(this.scene, this.members, props);
    this.members.add(floating);
    return floating;
  }

  /** @internal */
  _clear(): void {
    for (const floating of this.members) floating.dispose();
  }
}

/** A scene's {@link FloatingOverlay}. */
export const FloatingOverlayKey: ServiceKey<FloatingOverlay> = new ServiceKey<FloatingOverlay>(
  "floatingOverlay",
  {
    scope: "scene",
    fallback(scene) {
      const overlay = markService(new FloatingOverlay(scene), FloatingOverlayKey.id);
      scene.registerScoped(FloatingOverlayKey, overlay);
      return overlay;
    },
  },
);
