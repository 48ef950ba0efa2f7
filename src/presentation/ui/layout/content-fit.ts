// Where Yoga departs from CSS. A pass that changes nodes directly marks them to be styled anew.
import type { Yoga } from "yoga-layout/load";
import { type FlexStyle, sideOf } from "./layout-props.js";
import type { MountedElement } from "./mounted-element.js";

type Axis = "width" | "height";

const mainAxis = (style: FlexStyle): Axis => (style.direction === "row" ? "width" : "height");
const weightOf = (style: FlexStyle): number => style.flexGrow ?? style.flex ?? 0;

function alignOf(child: FlexStyle, parent: FlexStyle): FlexStyle["alignItems"] {
  return child.alignSelf && child.alignSelf !== "auto" ? child.alignSelf : (parent.alignItems ?? "stretch");
}

function inFlow({ element }: MountedElement): MountedElement[] {
  return element._children
    .filter((child) => child.visible && child._props.position !== "absolute")
    .map((child) => child._mounted!);
}

/** The visible containers, each after those inside it. */
function containersIn(mounted: MountedElement, found: MountedElement[] = []): MountedElement[] {
  const { visible, _children: children } = mounted.element;
  if (!visible || children.length === 0) return found;
  for (const child of children) containersIn(child._mounted!, found);
  found.push(mounted);
  return found;
}

/** Whether its size on this axis is settled without a look at its content. */
function isDefinite({ style, element }: MountedElement, axis: Axis): boolean {
  if ((style[axis] ?? "auto") !== "auto") return true;
  if (style.position === "absolute")
    return !(axis === "width" ? [style.left, style.right] : [style.top, style.bottom]).includes(undefined);
  const parent = element._parent?._mounted;
  if (!parent) return false;
  const fills =
    axis === mainAxis(parent.style) ? weightOf(style) > 0 : alignOf(style, parent.style) === "stretch";
  return fills && isDefinite(parent, axis);
}

/**
 * `flex` children start from nothing, so a parent that shrinks to its content would leave them no room. They get
 * the least that holds each one's content while their sizes keep the stated ratio.
 */
function makeRoomForFlex(containers: MountedElement[], calculate: () => void): void {
  const groups = containers.flatMap((parent) => {
    const axis = mainAxis(parent.style);
    const children = inFlow(parent).filter(
      ({ style }) => style.flex && !style.flexBasis && weightOf(style) > 0,
    );
    return children.length > 0 && !isDefinite(parent, axis) ? [{ axis, children }] : [];
  });
  if (groups.length === 0) return;
  for (const child of groups.flatMap((group) => group.children)) {
    child.needsStyle = true;
    // What clips its content is meant to be smaller than it.
    child.node.setFlexBasis(child.element._clips ? 0 : "auto");
    child.node.setFlexGrow(0);
  }
  calculate();
  for (const { axis, children } of groups) {
    const unit = Math.max(
      ...children.map(({ node, style }) => node.getComputedLayout()[axis] / weightOf(style)),
    );
    for (const { node, style } of children) {
      node.setFlexBasis(Math.ceil(unit) * weightOf(style));
      node.setFlexGrow(weightOf(style));
    }
  }
}

/** From its top edge down to what its first line of text stands on, or else to its bottom edge. */
function baselineOf(mounted: MountedElement): number {
  const [first] = inFlow(mounted);
  if (first) return first.node.getComputedTop() + baselineOf(first);
  return mounted.content?.baseline?.() ?? mounted.node.getComputedHeight();
}

/** Yoga takes the bottom edge of text for its baseline, so the text is lined up by margins. */
function alignBaselines(yoga: Yoga, row: MountedElement): boolean {
  if (row.style.direction !== "row" || row.style.flexWrap === "wrap") return false;
  const children = inFlow(row).filter(({ style }) => alignOf(style, row.style) === "baseline");
  if (children.length === 0) return false;
  const baselines = children.map(baselineOf);
  const lowest = Math.max(...children.map(({ style }, i) => sideOf(style.margin, "top") + baselines[i]!));
  row.needsStyle = true;
  if (row.style.alignItems === "baseline") row.node.setAlignItems(yoga.ALIGN_FLEX_START);
  children.forEach((child, i) => {
    child.needsStyle = true;
    child.node.setAlignSelf(yoga.ALIGN_FLEX_START);
    child.node.setMargin(yoga.EDGE_TOP, Math.round(lowest - baselines[i]!));
  });
  return true;
}

/** How far to move a child of a wrapping container: Yoga leaves out its margins when it aligns it in its line. */
export function wrapShift(
  child: FlexStyle,
  parent: FlexStyle | undefined,
): { x: number; y: number } | undefined {
  if (parent?.flexWrap !== "wrap" || child.position === "absolute") return undefined;
  const inRow = parent.direction === "row";
  const before = sideOf(child.margin, inRow ? "top" : "left");
  const after = sideOf(child.margin, inRow ? "bottom" : "right");
  const align = alignOf(child, parent);
  const shift = align === "flex-start" ? before : align === "center" ? Math.round((before - after) / 2) : 0;
  return inRow ? { x: 0, y: shift } : { x: shift, y: 0 };
}

/** Lays out a prepared tree, running Yoga's `calculate` as often as that takes: for most trees, once. */
export function fitContent(yoga: Yoga, root: MountedElement, calculate: () => void): void {
  const containers = containersIn(root);
  makeRoomForFlex(containers, calculate);
  calculate();
  if (containers.filter((row) => alignBaselines(yoga, row)).length > 0) calculate();
}
