import type { Container } from "pixi.js";
import { Color, type Entity, type Scene, Transform } from "../../../core/index.js";
import { CameraComponent } from "../camera/camera-component.js";
import { ScreenFollow } from "../camera/screen-follow.js";
import type { LayerSort, SortItem } from "../layers/layer-def.js";
import { SortGroupComponent } from "../layers/sort-group-component.js";
import { VisualComponent } from "../visuals/visual-component.js";
import type { LayerView } from "./layer-view.js";
import { MirroredVisual, type MirrorHost, type Placement } from "./mirrored-visual.js";
import { checkPaintOrder, type Ordered, sortByPaintOrder } from "./paint-order.js";
import { SceneScan } from "./scene-scan.js";
import type { Stage } from "./stage.js";

/** What the mirror needs of its scene's layers. */
export interface MirrorLayers {
  readonly views: readonly LayerView[];
  viewFor(name: string): LayerView;
  aboveOf(view: LayerView): Container;
}

/**
 * Keeps one Pixi object for each visual of a scene, by mark and sweep: it makes what is missing and destroys
 * what is left over. It asks only what is there now, so a restore needs no undoing.
 */
export class SceneMirror implements MirrorHost {
  seconds = 0;
  private allCameras: CameraComponent[] = [];
  private followers: ScreenFollow[] = [];
  private mirrored: MirroredVisual[] = [];
  private groups = new Map<SortGroupComponent, Ordered>();
  /** The parents that membership of groups was worked out from. */
  private readonly parents = new Map<Entity, Entity | null>();
  private readonly scan: SceneScan;
  private scans = 0;
  private readonly sortItem = { x: 0, y: 0, sortOffset: 0, entity: undefined as unknown as Entity };

  constructor(
    readonly stage: Stage,
    private readonly scene: Scene,
    private readonly layers: MirrorLayers,
  ) {
    this.scan = new SceneScan(scene);
  }

  /** The enabled cameras as of the last `collect`, in the order of spawning. */
  get cameras(): CameraComponent[] {
    return this.allCameras.filter((camera) => camera.effectiveEnabled);
  }

  /** Has everything about every visual read again. */
  invalidate(): void {
    for (const each of this.mirrored) each.stale = true;
  }

  /** The Pixi side of a visual, ahead of the next frame. */
  mirror(visual: VisualComponent): MirroredVisual {
    let mirrored = visual._mirrored;
    if (mirrored?.host !== this) {
      this.mirrored.push((mirrored = new MirroredVisual(this, visual)));
      // It may be gone again before a scan could see it come.
      this.scan.forget();
      mirrored.review(visual.entity.tryGet(Transform), visual.entity.tryGet(Color));
    }
    mirrored.slide = undefined;
    if (mirrored.stale) {
      mirrored.view.refresh();
      mirrored.sync();
    }
    return mirrored;
  }

  /** Finds the scene's visuals and cameras again, if its entities have changed. */
  collect(): void {
    if (!this.scan.changed()) return;
    const scan = ++this.scans;
    const before = { mirrored: this.mirrored, groups: this.groups };
    this.mirrored = [];
    this.groups = new Map();
    this.allCameras = [];
    this.followers = [];
    try {
      for (const list of [this.scene._entities, this.scene._transientEntities]) {
        for (const entity of list.items) if (entity) this.collectFrom(entity, before.groups);
      }
    } catch (error) {
      // A view that cannot be made must not lose track of the others.
      this.mirrored = [...new Set([...before.mirrored, ...this.mirrored])];
      this.groups = before.groups;
      this.scan.forget();
      throw error;
    }
    for (const each of before.mirrored) if (each.seenIn !== scan) each.destroy();
    for (const [group, container] of before.groups) if (!this.groups.has(group)) container.destroy();
    if (
      before.groups.size !== this.groups.size ||
      [...this.groups.keys()].some((group) => !before.groups.has(group))
    ) {
      this.invalidate();
    }
    for (const entity of this.parents.keys()) if (entity.tryScene !== this.scene) this.parents.delete(entity);
    for (const { container, above } of this.layers.views) {
      checkPaintOrder(container);
      if (above) checkPaintOrder(above);
    }
    for (const container of this.groups.values()) checkPaintOrder(container);
  }

  moveCameras(): void {
    for (const camera of this.cameras) camera._move();
    for (const follower of this.followers) if (follower.effectiveEnabled) follower.update();
  }

  sync(): void {
    if (this.groups.size > 0) this.syncGroups();
    const { mirrored } = this;
    for (let i = 0; i < mirrored.length; i++) mirrored[i]!.sync();
  }

  placementOf(visual: VisualComponent): Placement {
    const layer = this.layers.viewFor(visual.layerName);
    if (visual.renderAboveEffects && !layer.target)
      return { layer, parent: this.layers.aboveOf(layer), sort: layer.layer._sort };
    return this.groups.size > 0 ? this.placementWithin(visual.entity, layer) : layer.placement;
  }

  depthOf(sort: LayerSort, entity: Entity, x: number, y: number, sortOffset: number): number {
    const item = this.sortItem;
    item.x = x;
    item.y = y;
    item.sortOffset = sortOffset;
    item.entity = entity;
    return sort(item satisfies SortItem) || 0;
  }

  destroy(): void {
    for (const each of this.mirrored) each.destroy();
    this.mirrored = [];
  }

  private collectFrom(entity: Entity, oldGroups: Map<SortGroupComponent, Ordered>): void {
    const first = this.mirrored.length;
    let transform: Transform | undefined;
    let color: Color | undefined;
    for (const component of entity._attached) {
      if (component instanceof Transform) transform = component;
      else if (component instanceof VisualComponent) {
        const mirrored =
          component._mirrored?.host === this ? component._mirrored : new MirroredVisual(this, component);
        mirrored.seenIn = this.scans;
        mirrored.node.paintOrder = this.mirrored.push(mirrored);
      } else if (component instanceof Color) color = component;
      else if (component instanceof CameraComponent) this.allCameras.push(component);
      else if (component instanceof ScreenFollow) this.followers.push(component);
      else if (component instanceof SortGroupComponent) {
        const container: Ordered =
          oldGroups.get(component) ?? sortByPaintOrder(new this.stage.pixi.Container());
        container.paintOrder = first + 1;
        this.groups.set(component, container);
      }
    }
    for (let i = first; i < this.mirrored.length; i++) this.mirrored[i]!.review(transform, color);
  }

  /** The nearest group at or above an entity that gathers this layer, or else the layer. */
  private placementWithin(start: Entity | null, layer: LayerView): Placement {
    for (let entity = start; entity; entity = entity.parent) {
      this.parents.set(entity, entity.parent);
      for (const group of entity._attached) {
        if (!(group instanceof SortGroupComponent) || !group.enabled) continue;
        const parent = this.groups.get(group);
        if (parent && this.layers.viewFor(group.layerName) === layer)
          return { layer, parent, sort: group.innerSort };
      }
    }
    return layer.placement;
  }

  private syncGroups(): void {
    for (const [entity, parent] of this.parents) {
      if (entity.parent === parent) continue;
      this.parents.clear();
      this.invalidate();
    }
    for (const [group, container] of this.groups) {
      const { entity } = group;
      if (container.visible !== group.enabled) this.invalidate();
      container.visible = group.enabled;
      const layer = this.layers.viewFor(group.layerName);
      const { parent, sort } = this.placementWithin(entity.parent, layer);
      if (container.parent !== parent) {
        // Two groups may have traded places in the hierarchy, and Pixi does not guard against a cycle.
        for (const each of container.children.slice()) each.removeFromParent();
        parent.addChild(container);
        this.invalidate();
      }
      const own = entity.getAll(VisualComponent).find((visual) => visual.layerName === group.layerName);
      const { x = 0, y = 0 } = entity.tryGet(Transform)?.worldPosition ?? {};
      container.zIndex = sort ? this.depthOf(sort, entity, x, y, own?.sortOffset ?? 0) : (own?.zIndex ?? 0);
    }
  }
}
