import { describeValue } from "../../../core/internal.js";
import { callable, finite } from "../arguments.js";
import { type TextureInput, type TextureResource, textureSourceOf } from "../assets/texture-input.js";
import type { DrawContext, FillStyle, MatrixLike } from "./draw-context.js";
import { checkColor, checkPaint } from "./paint-checks.js";

/**
 * Recorded drawing commands. They are kept as JSON text, because a string costs a checkpoint one reference
 * however long the drawing is, and equal drawings are found equal and share their geometry.
 */
export interface Drawing {
  /** Each command as `["name", ...arguments],`. */
  readonly commands: string;
  /** Pixi textures, which the commands name by index. Absent when they use keys only. */
  readonly resources?: readonly TextureResource[];
}

/** One parsed command. An omitted argument is `null`. */
export type Command = [name: keyof DrawContext, ...values: unknown[]];

export function commandsOf(drawing: Drawing): Command[] {
  return JSON.parse(`[${drawing.commands.slice(0, -1)}]`) as Command[];
}

/** For each command that takes numbers only, their names. A `?` may be left out, and a `!` is a flag. */
const NUMERIC = {
  rect: "x y width height",
  roundRect: "x y width height radius?",
  chamferRect: "x y width height chamfer",
  filletRect: "x y width height fillet",
  circle: "x y radius",
  ellipse: "x y radiusX radiusY",
  regularPoly: "x y radius sides rotation?",
  roundPoly: "x y radius sides corner rotation?",
  star: "x y points radius innerRadius? rotation?",
  moveTo: "x y",
  lineTo: "x y",
  arc: "x y radius startAngle endAngle counterclockwise!",
  arcTo: "x1 y1 x2 y2 radius",
  arcToSvg: "rx ry xAxisRotation largeArcFlag sweepFlag x y",
  quadraticCurveTo: "cpx cpy x y smoothness?",
  bezierCurveTo: "cp1x cp1y cp2x cp2y x y smoothness?",
  translateTransform: "x y?",
  rotateTransform: "angle",
  scaleTransform: "x y?",
  beginPath: "",
  closePath: "",
  cut: "",
  save: "",
  restore: "",
  resetTransform: "",
};

class Recorder {
  commands: string;
  resources: TextureResource[] | undefined;
  private open = true;

  constructor(base: Drawing | undefined) {
    this.commands = base?.commands ?? "";
    this.resources = base?.resources?.slice();
  }

  clear(): this {
    this.commands = "";
    this.resources = undefined;
    return this;
  }

  poly(points: readonly unknown[], close?: boolean): this {
    return this.put("poly", pointList("poly", points), close);
  }

  roundShape(points: readonly unknown[], ...rest: unknown[]): this {
    finite("draw: roundShape's radius", rest[0] as number);
    return this.put("roundShape", pointList("roundShape", points), ...rest);
  }

  fill(style?: unknown, alpha?: unknown): this {
    if (alpha !== undefined)
      throw new TypeError(
        `draw: fill takes one argument. Write fill({ color, alpha: ${describeValue(alpha)} }).`,
      );
    return this.paint("fill", style);
  }

  stroke(style?: unknown): this {
    return this.paint("stroke", style);
  }

  setFillStyle(style: unknown): this {
    return this.paint("setFillStyle", style);
  }

  setStrokeStyle(style: unknown): this {
    return this.paint("setStrokeStyle", style);
  }

  texture(texture: TextureInput, ...rest: unknown[]): this {
    checkColor("draw: texture's tint", rest[0]);
    return this.put("texture", this.nameOf(texture), ...rest);
  }

  setTransform(...values: [MatrixLike] | number[]): this {
    const matrix = typeof values[0] === "object" ? matrixList(values[0]) : (values as number[]);
    return this.put(
      "setTransform",
      ...[0, 1, 2, 3, 4, 5].map((i) => finite("draw: setTransform's matrix", matrix[i]!)),
    );
  }

  put(name: string, ...values: unknown[]): this {
    while (values.length > 0 && values.at(-1) === undefined) values.pop();
    const checked = (key: string, value: unknown): unknown =>
      typeof value === "number"
        ? finite(`draw: ${name}'s ${/^\d/.test(key) ? "every number" : key}`, value)
        : value;
    return this.append(JSON.stringify([name, ...values], checked));
  }

  append(command: string): this {
    if (!this.open)
      throw new Error("draw: the context was used after its callback returned. Call draw() again.");
    this.commands += `${command},`;
    return this;
  }

  finish(): Drawing {
    this.open = false;
    const { commands, resources } = this;
    return resources ? { commands, resources } : { commands };
  }

  private paint(name: string, style: unknown): this {
    checkPaint(`draw: ${name}'s `, style);
    const { texture, matrix } = (style ?? {}) as FillStyle;
    if (!texture && !matrix) return this.put(name, style);
    const named = { texture: texture && this.nameOf(texture), matrix: matrix && matrixList(matrix) };
    return this.put(name, { ...(style as FillStyle), ...named });
  }

  private nameOf(texture: TextureInput): string | number {
    const source = textureSourceOf("draw", texture);
    return typeof source === "string" ? source : (this.resources ??= []).push(source) - 1;
  }
}

function matrixList({ a, b, c, d, tx, ty }: MatrixLike): number[] {
  return [a, b, c, d, tx, ty];
}

function pointList(name: string, points: readonly unknown[]): unknown[] {
  if (!Array.isArray(points))
    throw new TypeError(`draw: ${name}'s points must be an array, got ${describeValue(points)}.`);
  if (typeof points[0] === "number" && points.length % 2 === 1)
    throw new RangeError(`draw: ${name}'s points must be pairs of x and y, got ${points.length} numbers.`);
  const field = `draw: each of ${name}'s points`;
  return points.map((item: number | { x: number; y: number; radius?: number }) =>
    typeof item === "object" && item !== null
      ? { x: finite(field, item.x), y: finite(field, item.y), radius: item.radius }
      : finite(field, item),
  );
}

/** Completed on first use, so that importing this file does nothing. */
function completeRecorder(): void {
  for (const [name, signature] of Object.entries(NUMERIC)) {
    const parameters = signature.split(" ").filter(Boolean);
    const method = function (this: Recorder, ...values: unknown[]): Recorder {
      let command = `["${name}"`;
      for (let i = 0; i < parameters.length; i++) {
        const parameter = parameters[i]!;
        const value = values[i];
        if (parameter.endsWith("!")) command += `,${Boolean(value)}`;
        else if (value === undefined && parameter.endsWith("?")) command += ",null";
        else if (Number.isFinite(value)) command += `,${value as number}`;
        else finite(`draw: ${name}'s ${parameter.replace("?", "")}`, value as number);
      }
      return this.append(`${command}]`);
    };
    Object.defineProperty(Recorder.prototype, name, { value: method });
  }
}

/** Runs `draw` and returns its commands, after those of `base`. If it throws, nothing is kept. */
export function recordDrawing(draw: (context: DrawContext) => unknown, base?: Drawing): Drawing {
  callable("draw: the argument", draw);
  if (!("rect" in Recorder.prototype)) completeRecorder();
  const recorder = new Recorder(base);
  draw(recorder as unknown as DrawContext);
  return recorder.finish();
}

/** The texture keys that a drawing names. */
export function textureKeysOf(drawing: Drawing): string[] {
  if (!drawing.commands.includes('"texture"')) return [];
  return commandsOf(drawing)
    .map(([name, first]) => (name === "texture" ? first : (first as FillStyle | null | undefined)?.texture))
    .filter((key) => typeof key === "string");
}
