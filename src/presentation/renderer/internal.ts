/**
 * What other features may use of the renderer.
 *
 * - **The stage.** `context.tryResolve(StageKey)`, or `stageOf(component)`, is `undefined` with no renderer. It
 *   has `pixi` (the module: import only types from "pixi.js"), `app`, `viewport`, `texture(input)`,
 *   `activeCamera(scene?)`, `textResolution`, `defaultTextStyle` and an `overlay` container over every scene.
 *   A plugin without `dependencies: ["renderer"]` resolves it in `onStart`.
 * - **Layers.** `treeOf(scene)` works with no renderer too. `ensureLayer(def).container` is a Pixi container in
 *   the layer's space, destroyed with its children when the scene exits. Set Pixi's own filters and masks on it:
 *   `fx`, `setMask`, `alpha` and `visible` of a tree or a layer are simulation state, and belong to the game.
 * - **A visual of your own.** Extend `VisualComponent` and override `_createView(stage)` to return a
 *   `VisualView`. The renderer makes, places, sorts, hides and destroys it, restores included. The component may be
 *   transient.
 * - **The frame.** In the Render phase, `DisplaySystem` (priority 0) moves the cameras, places the layers and then
 *   refreshes the views. `DrawSystem` (100,000) draws. `stage.onSync` runs after each sync, and so also before the
 *   draws that a resize or a capture makes between frames.
 * - **Textures.** `Catalog.of(context).find(key)` gives sizes with no renderer. The key `"<key>#x,y,width,height"`
 *   names a part of a texture. `textures.revision` moves on when a key may mean another texture.
 * - **The pointer.** `setConsumesPointer(container, true)` keeps presses on it from the game's input.
 */
export {
  callable,
  copyData,
  finite,
  fraction,
  nonNegative,
  oneOf,
  point,
  positive,
  rgb,
  whole,
} from "./arguments.js";
export { Catalog, textures } from "./assets/catalog.js";
export { type TextureSource, textureSourceOf } from "./assets/texture-input.js";
export { treeOf, UI_LAYER } from "./layers/scene-render-tree.js";
export { predecessorOf } from "./predecessors.js";
export type { Pixi } from "./stage/pixi.js";
export { setConsumesPointer } from "./stage/pointer-target.js";
export { RenderTarget } from "./stage/render-target.js";
export type { Stage } from "./stage/stage.js";
export { StageKey, stageOf } from "./stage/stage-key.js";
export { directionOf, hasRightToLeft } from "./text/bidi.js";
export { directed, showText } from "./text/show-text.js";
export { fitResolution } from "./text/style-view.js";
export { charactersOf, linesOf } from "./text/text-segment.js";
export { copyStyle, layerStyles } from "./text/text-style.js";
export {
  hasMessages,
  MESSAGE_END,
  MESSAGE_START,
  shownText,
  type Translator,
  TranslatorKey,
} from "./text/translator.js";
export { checkTexture } from "./visuals/texture-checks.js";
export type { VisualView } from "./visuals/visual-view.js";
