import type { TextStyleOptions } from "pixi.js";
import { describeValue } from "../../../core/internal.js";
import { copyData, positive } from "../arguments.js";
import type { StrokeStyle } from "../graphics/draw-context.js";
import type { Gradient } from "../graphics/gradients.js";
import { checkColor, checkPaint } from "../graphics/paint-checks.js";

/** Pixi's text style as plain data: `fontFamily`, `fontSize`, `fill`, `stroke`, `align`, `wordWrap` and the rest. */
export type TextStyle = Omit<TextStyleOptions, "fill" | "stroke"> & {
  /** Defaults to white. */
  fill?: TextStyleOptions["fill"] | Gradient;
  /** An outline, such as `{ color: 0, width: 4 }`. Its corners are round unless `join` says otherwise. */
  stroke?: TextStyleOptions["stroke"] | Gradient | Omit<StrokeStyle, "texture" | "matrix">;
};

export function copyStyle(call: string, style: TextStyle): TextStyle {
  if (typeof style !== "object" || style === null) {
    throw new TypeError(
      `${call}: style must be an object such as { fontSize: 24 }, got ${describeValue(style)}.`,
    );
  }
  const { fontSize } = style;
  if (fontSize !== undefined && !(typeof fontSize === "string" && Number.parseFloat(fontSize) > 0))
    positive(`${call}: style.fontSize`, fontSize as number);
  for (const name of ["fill", "stroke", "dropShadow"] as const) {
    const paint = style[name];
    if (typeof paint !== "object") checkColor(`${call}: style.${name}`, paint);
    // A Pixi texture or gradient has fields of the same names and other meanings.
    else if (paint?.constructor === Object) checkPaint(`${call}: style.${name}.`, paint);
  }
  return copyData(`${call}: style`, style);
}

/** Lays styles over each other, the last on top. A field that is `undefined` lets the one beneath show. */
export function layerStyles(...styles: (TextStyle | undefined)[]): TextStyle {
  const entries = styles.flatMap((style) => Object.entries(style ?? {}));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
