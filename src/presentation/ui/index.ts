export { announce, type AnnounceOptions } from "./accessibility/announce.js";
export type { BackgroundOptions, ColorBackground, TextureBackground } from "./elements/background.js";
export type {
  AccessibilityProps,
  ElementProps,
  FocusDirection,
  FocusProps,
  FocusStyle,
  PointerHandlers,
} from "./elements/element-props.js";
export {
  type ScrollIntoViewOptions,
  UIPanel,
  type UIPanelProps,
  UIScrollView,
  type UIScrollViewProps,
} from "./elements/panels.js";
export { UIButton, type UIButtonProps } from "./elements/ui-button.js";
export { UICheckbox, type UICheckboxProps } from "./elements/ui-checkbox.js";
export { type ContainerProps, UIContainer } from "./elements/ui-container.js";
export { UIElement } from "./elements/ui-element.js";
export { UIImage, type UIImageProps, UINineSlice, type UINineSliceProps } from "./elements/ui-image.js";
export { UIProgressBar, type UIProgressBarProps } from "./elements/ui-progress-bar.js";
export { type TextSegments, UISplitText, type UISplitTextProps } from "./elements/ui-split-text.js";
export { UIText, type UITextProps } from "./elements/ui-text.js";
export {
  computePosition,
  type FloatingConfig,
  type FloatingPosition,
  type Placement,
  type Side,
} from "./floating/compute-position.js";
export { type Floating, type FloatingOverlay, FloatingOverlayKey } from "./floating/floating-overlay.js";
export { attachTooltip, type TooltipHandle, type TooltipOptions } from "./floating/tooltip.js";
export type { FocusActions, FocusOptions } from "./focus/focus-options.js";
export type { FocusScope } from "./focus/focus-scope.js";
export type { Align, FlowProps, Justify, LayoutProps, Length, Sides } from "./layout/layout-props.js";
export { LoadingSceneProgressBar, type LoadingSceneProgressBarOptions } from "./loading-progress-bar.js";
export { type MenuOptions, MenuScene, type MenuStyle, offerPauseMenu } from "./menu-scene.js";
export { showNotice } from "./notice.js";
export { Anchor, type SurfacePlacement, UISurface, type UISurfaceOptions } from "./surface.js";
export { UIPlugin, type UIPluginOptions } from "./ui-plugin.js";
export {
  type BarLook,
  PixiProgressBar,
  type PixiProgressBarProps,
  PixiSlider,
  type PixiSliderProps,
} from "./skinned/pixi-bars.js";
export {
  type ChoiceLook,
  PixiCheckbox,
  type PixiCheckboxProps,
  PixiRadioGroup,
  type PixiRadioGroupProps,
} from "./skinned/pixi-choices.js";
export { PixiFancyButton, type PixiFancyButtonProps } from "./skinned/pixi-fancy-button.js";
export { PixiInput, type PixiInputProps } from "./skinned/pixi-input.js";
export { PixiSelect, type PixiSelectProps } from "./skinned/pixi-select.js";
export type { Skin, SliceBorders } from "./skinned/skin.js";
export { touchTargetSize } from "./touch-target.js";
