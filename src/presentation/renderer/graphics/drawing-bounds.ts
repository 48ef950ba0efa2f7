import { PortableMath } from "../../../core/index.js";
import type { Rect } from "../arguments.js";
import type { StrokeStyle } from "./draw-context.js";
import { commandsOf, type Drawing } from "./drawing.js";

type Matrix = readonly [a: number, b: number, c: number, d: number, tx: number, ty: number];
type Numbers = [number, number, number, number, number, number, number];
type Measure = (texture: string | number) => { width: number; height: number } | undefined;

const box = (x: number, y: number, w: number, h: number): number[] => [
  x,
  y,
  x + w,
  y,
  x + w,
  y + h,
  x,
  y + h,
];
const around = (x: number, y: number, rx: number, ry = rx): number[] => box(x - rx, y - ry, 2 * rx, 2 * ry);

/** An arc is no further from the middle of its chord than half the chord, or if it is the long way, a diameter. */
function svgArcHull([rx, ry, , large, , x, y]: Numbers, [fromX, fromY]: readonly [number, number]): number[] {
  const half = Math.sqrt((x - fromX) * (x - fromX) + (y - fromY) * (y - fromY)) / 2;
  const [least, most] = [Math.min(rx, ry), Math.max(rx, ry)];
  const stretched = least > 0 ? (half * most) / least : half;
  return around((x + fromX) / 2, (y + fromY) / 2, large && stretched < most ? 2 * most : stretched);
}

/** Points whose hull holds a shape: curves count by their control points, arcs and stars by their circle. */
function hullOf(name: string, values: unknown[]): number[] {
  const [a, b, c, d] = values as Numbers;
  switch (name) {
    case "rect":
    case "roundRect":
    case "chamferRect":
    case "filletRect":
      return c < 0 || d < 0 ? [] : box(a, b, c, d);
    case "circle":
    case "arc":
    case "regularPoly":
    case "roundPoly":
      return c < 0 ? [] : around(a, b, c);
    case "ellipse":
      return around(a, b, c, d);
    case "star":
      return around(a, b, d);
    case "moveTo":
    case "lineTo":
      return [a, b];
    case "arcTo":
    case "quadraticCurveTo":
      return [a, b, c, d];
    case "bezierCurveTo":
      return (values as number[]).slice(0, 6);
    case "poly":
    case "roundShape":
      return (values[0] as (number | { x: number; y: number })[]).flatMap((p) =>
        typeof p === "number" ? [p] : [p.x, p.y],
      );
    default:
      return [];
  }
}

/** As in Pixi, each call transforms the result of those before it. */
function transformed(m: Matrix, name: string, values: unknown[]): Matrix {
  const x = values[0] as number;
  const y = (values[1] as number | null) ?? x;
  const [a, b, c, d, tx, ty] = m;
  switch (name) {
    case "translateTransform":
      return [a, b, c, d, tx + x, ty + y];
    case "scaleTransform":
      return [a * x, b * y, c * x, d * y, tx * x, ty * y];
    case "rotateTransform": {
      const cos = PortableMath.cos(x);
      const sin = PortableMath.sin(x);
      const turn = (u: number, v: number): [number, number] => [u * cos - v * sin, u * sin + v * cos];
      return [...turn(a, b), ...turn(c, d), ...turn(tx, ty)];
    }
    case "setTransform":
      return values as unknown as Matrix;
    case "resetTransform":
      return [1, 0, 0, 1, 0, 0];
    default:
      return m;
  }
}

/** The box around what a drawing paints, worked out from its commands, so that it is the same headless. */
export function drawingBounds(drawing: Drawing, measure: Measure): Rect {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  let state: { matrix: Matrix; line: StrokeStyle } = { matrix: [1, 0, 0, 1, 0, 0], line: {} };
  const saved: (typeof state)[] = [];
  let path: [number, number][] = [];
  let painted = false;
  let pen: [number, number] = [0, 0];

  const place = (hull: number[]): [number, number][] => {
    const [a, b, c, d, tx, ty] = state.matrix;
    return hull.flatMap((x, i) =>
      i % 2 ? [] : [[a * x + c * hull[i + 1]! + tx, b * x + d * hull[i + 1]! + ty]],
    );
  };
  const cover = (points: [number, number][], margin: number): void => {
    for (const [x, y] of points) {
      minX = Math.min(minX, x - margin);
      minY = Math.min(minY, y - margin);
      maxX = Math.max(maxX, x + margin);
      maxY = Math.max(maxY, y + margin);
    }
  };

  for (const [name, ...values] of commandsOf(drawing)) {
    const style = typeof values[0] === "object" ? (values[0] as StrokeStyle | null) : null;
    if (name === "fill" || name === "stroke") {
      const { width = 1, alignment = 0.5 } = values.length > 0 ? (style ?? {}) : state.line;
      cover(path, name === "fill" ? 0 : width * (1 - alignment));
      painted = true;
    } else if (name === "texture") {
      const size = measure(values[0] as string | number);
      const [x, y, width, height] = values.slice(2) as (number | null)[];
      cover(place(box(x ?? 0, y ?? 0, width ?? size?.width ?? 0, height ?? size?.height ?? 0)), 0);
    } else if (name === "beginPath" || name === "cut") path = [];
    else if (name === "save") saved.push(state);
    else if (name === "restore") state = saved.pop() ?? state;
    else if (name === "setStrokeStyle") state = { ...state, line: style ?? {} };
    else if (name.endsWith("Transform"))
      state = { ...state, matrix: transformed(state.matrix, name, values) };
    else {
      if (painted) path = [];
      painted = false;
      const hull = name === "arcToSvg" ? svgArcHull(values as Numbers, pen) : hullOf(name, values);
      for (const corner of place(hull)) path.push(corner);
      if (hull.length > 0) pen = (name === "arcToSvg" ? values : hull).slice(-2) as [number, number];
    }
  }
  if (minX > maxX) return { x: 0, y: 0, width: 0, height: 0 };
  return { x: minX, y: minY, width: maxX - minX, height: maxY - minY };
}
