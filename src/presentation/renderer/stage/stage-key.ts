import { type Component, ServiceKey } from "../../../core/index.js";
import { Catalog } from "../assets/catalog.js";
import type { Stage } from "./stage.js";

/** The renderer's inner workings. Absent without `RendererPlugin`. */
export const StageKey = new ServiceKey<Stage>("rendererStage", { missingHint: "Install RendererPlugin." });

/** The stage that a component is drawn on: none with no renderer, or before it is in a scene. */
export function stageOf(component: Component): Stage | undefined {
  return component.entity?.tryScene?.context.tryResolve(StageKey);
}

/** The textures that a component can name. Before it is in a scene, those of any engine. */
export function catalogOf(component: Component): Catalog {
  const scene = component.entity?.tryScene;
  return scene ? Catalog.of(scene.context) : Catalog.everything();
}
