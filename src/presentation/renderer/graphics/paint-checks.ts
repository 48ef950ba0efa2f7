// Pixi would find these mistakes only while it draws: far from the call, and never in a headless test.
import { describeValue } from "../../../core/internal.js";
import { fraction, nonNegative, oneOf } from "../arguments.js";
import type { StrokeStyle } from "./draw-context.js";

const COLOR_NAMES =
  "aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet brown " +
  "burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue darkcyan " +
  "darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange darkorchid " +
  "darkred darksalmon darkseagreen darkslateblue darkslategray darkslategrey darkturquoise darkviolet " +
  "deeppink deepskyblue dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro " +
  "ghostwhite gold goldenrod gray green greenyellow grey honeydew hotpink indianred indigo ivory khaki " +
  "lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan lightgoldenrodyellow " +
  "lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen lightskyblue lightslategray " +
  "lightslategrey lightsteelblue lightyellow lime limegreen linen magenta maroon mediumaquamarine " +
  "mediumblue mediumorchid mediumpurple mediumseagreen mediumslateblue mediumspringgreen mediumturquoise " +
  "mediumvioletred midnightblue mintcream mistyrose moccasin navajowhite navy oldlace olive olivedrab " +
  "orange orangered orchid palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru " +
  "pink plum powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown " +
  "seagreen seashell sienna silver skyblue slateblue slategray slategrey snow springgreen steelblue tan " +
  "teal thistle tomato transparent turquoise violet wheat white whitesmoke yellow yellowgreen";
const HEX_COLOR = /^(?:#|0x)?(?:[\da-f]{3}|[\da-f]{6}|[\da-f]{8})$|^#[\da-f]{4}$/;
const COLOR_FUNCTION =
  /^(?:rgb|hsl)a?\(\s*[+-]?[\d.]+(?:%|deg|g?rad|turn)?(?:[\s,/]+[+-]?[\d.]+%?){2,3}\s*\)$/;
let names: Set<string> | undefined;

/** Throws for a number or a string that is no colour. */
export function checkColor(field: string, color: unknown): void {
  if (typeof color === "string") {
    const text = color.toLowerCase();
    names ??= new Set(COLOR_NAMES.split(" "));
    if (HEX_COLOR.test(text) || names.has(text) || COLOR_FUNCTION.test(text)) return;
  } else if (typeof color !== "number" || (color >= 0 && color <= 0xffffff)) return;
  throw new RangeError(
    `${field} must be a colour such as 0xff8800, "#ff8800", "orange" or "rgb(255, 136, 0)", got ${describeValue(color)}.`,
  );
}

/** Checks a colour, or the style of a fill, a stroke or a shadow. `owner` ends where a field's name would begin. */
export function checkPaint(owner: string, paint: unknown): void {
  if (typeof paint !== "object" || paint === null) return checkColor(`${owner}color`, paint);
  const { color, alpha, width, alignment, cap, join } = paint as StrokeStyle;
  checkColor(`${owner}color`, color);
  if (alpha !== undefined) fraction(`${owner}alpha`, alpha);
  if (width !== undefined) nonNegative(`${owner}width`, width);
  if (alignment !== undefined) fraction(`${owner}alignment`, alignment);
  if (cap !== undefined) oneOf(`${owner}cap`, cap, ["butt", "round", "square"]);
  if (join !== undefined) oneOf(`${owner}join`, join, ["miter", "round", "bevel"]);
}
