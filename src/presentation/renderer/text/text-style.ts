import type { TextStyleOptions } from "pixi.js";
import { copyData, positive, show } from "../arguments.js";
import type { Gradient } from "../graphics/gradients.js";

/** Pixi's text style as plain data: `fontFamily`, `fontSize`, `fill`, `stroke`, `align`, `wordWrap` and the rest. */
export type TextStyle = Omit<TextStyleOptions, "fill"> & { fill?: TextStyleOptions["fill"] | Gradient };

export function copyStyle(call: string, style: TextStyle): TextStyle {
  if (typeof style !== "object" || style === null) {
    throw new TypeError(`${call}: style must be an object such as { fontSize: 24 }, got ${show(style)}.`);
  }
  if (typeof style.fontSize === "number") positive(`${call}: style.fontSize`, style.fontSize);
  return copyData(`${call}: style`, style);
}

/** Lays styles over each other, the last on top. A field that is `undefined` lets the one beneath show. */
export function layerStyles(...styles: (TextStyle | undefined)[]): TextStyle {
  const entries = styles.flatMap((style) => Object.entries(style ?? {}));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
