import type { Config, Node, Yoga } from "yoga-layout/load";
import type { Size } from "../../renderer/index.js";
import { type FlexStyle, sideOf } from "./layout-props.js";

/** The size of a leaf's content, given the most width that it may take. */
export type Measure = (maxWidth: number) => Size;

const ALIGN = {
  auto: "ALIGN_AUTO",
  "flex-start": "ALIGN_FLEX_START",
  center: "ALIGN_CENTER",
  "flex-end": "ALIGN_FLEX_END",
  stretch: "ALIGN_STRETCH",
  baseline: "ALIGN_BASELINE",
} as const;
const JUSTIFY = {
  "flex-start": "JUSTIFY_FLEX_START",
  center: "JUSTIFY_CENTER",
  "flex-end": "JUSTIFY_FLEX_END",
  "space-between": "JUSTIFY_SPACE_BETWEEN",
  "space-around": "JUSTIFY_SPACE_AROUND",
  "space-evenly": "JUSTIFY_SPACE_EVENLY",
} as const;
const OVERFLOW = {
  visible: "OVERFLOW_VISIBLE",
  hidden: "OVERFLOW_HIDDEN",
  scroll: "OVERFLOW_SCROLL",
} as const;
const EDGES = [
  ["left", "EDGE_LEFT"],
  ["top", "EDGE_TOP"],
  ["right", "EDGE_RIGHT"],
  ["bottom", "EDGE_BOTTOM"],
] as const;

// Compiled code, which every engine of the process may share.
let loading: Promise<Yoga> | undefined;

/** The one door to Yoga. Its nodes live in WebAssembly memory, where no garbage collector frees them. */
export class FlexEngine {
  liveNodes = 0;
  private readonly config: Config;

  static async load(): Promise<FlexEngine> {
    loading ??= import("yoga-layout/load").then(({ loadYoga }) => loadYoga());
    try {
      return new FlexEngine(await loading);
    } catch (error) {
      loading = undefined;
      throw error;
    }
  }

  private constructor(readonly yoga: Yoga) {
    this.config = yoga.Config.create();
  }

  create(measure?: Measure): Node {
    const node = this.yoga.Node.create(this.config);
    this.liveNodes++;
    if (measure) {
      node.setMeasureFunc((width, mode) => {
        const size = measure(mode === this.yoga.MEASURE_MODE_UNDEFINED ? Infinity : width);
        return { width: Math.ceil(size.width), height: Math.ceil(size.height) };
      });
    }
    return node;
  }

  free(node: Node): void {
    // Freeing alone would not tell the parent that its layout is stale.
    node.getParent()?.removeChild(node);
    node.free();
    this.liveNodes--;
  }

  /** Sets every property, so that one that has gone returns to its default. */
  style(node: Node, style: FlexStyle, visible = true): void {
    const { yoga } = this;
    const flexes = style.flex !== undefined;
    node.setDisplay(visible ? yoga.DISPLAY_FLEX : yoga.DISPLAY_NONE);
    node.setWidth(style.width ?? "auto");
    node.setHeight(style.height ?? "auto");
    node.setMinWidth(style.minWidth);
    node.setMaxWidth(style.maxWidth);
    node.setMinHeight(style.minHeight);
    node.setMaxHeight(style.maxHeight);
    node.setAspectRatio(style.aspectRatio ?? NaN);
    node.setAlignSelf(yoga[ALIGN[style.alignSelf ?? "auto"]]);
    node.setFlexGrow(style.flexGrow ?? style.flex ?? 0);
    node.setFlexShrink(style.flexShrink ?? (flexes ? 1 : 0));
    node.setFlexBasis(style.flexBasis ?? (flexes ? 0 : "auto"));
    node.setPositionType(
      style.position === "absolute" ? yoga.POSITION_TYPE_ABSOLUTE : yoga.POSITION_TYPE_RELATIVE,
    );
    for (const [side, edge] of EDGES) {
      node.setPosition(yoga[edge], style[side]);
      node.setMargin(yoga[edge], sideOf(style.margin, side));
      node.setPadding(yoga[edge], sideOf(style.padding, side));
    }
    node.setFlexDirection(style.direction === "row" ? yoga.FLEX_DIRECTION_ROW : yoga.FLEX_DIRECTION_COLUMN);
    node.setFlexWrap(style.flexWrap === "wrap" ? yoga.WRAP_WRAP : yoga.WRAP_NO_WRAP);
    node.setGap(yoga.GUTTER_ALL, style.gap ?? 0);
    node.setAlignItems(yoga[ALIGN[style.alignItems ?? "stretch"]]);
    node.setJustifyContent(yoga[JUSTIFY[style.justifyContent ?? "flex-start"]]);
    node.setOverflow(yoga[OVERFLOW[style.overflow ?? "visible"]]);
  }

  destroy(): void {
    this.config.free();
  }
}
