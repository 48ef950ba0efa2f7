import type { ColorValue } from "../arguments.js";
import type { TextureInput } from "../assets/texture-input.js";
import type { Gradient } from "./gradients.js";

type Point = { readonly x: number; readonly y: number };

/** An affine transform. A Pixi `Matrix` is one. */
export interface MatrixLike {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly tx: number;
  readonly ty: number;
}

/** How a shape is filled. A colour may be any CSS colour. */
export interface FillStyle {
  readonly color?: ColorValue;
  readonly alpha?: number;
  readonly fill?: Gradient;
  readonly texture?: TextureInput;
  readonly matrix?: MatrixLike;
  readonly textureSpace?: "local" | "global";
}

/** How a shape is outlined. */
export interface StrokeStyle extends FillStyle {
  readonly width?: number;
  /** 1 is inside the shape, 0 outside, and the default 0.5 centred on its edge. */
  readonly alignment?: number;
  readonly cap?: "butt" | "round" | "square";
  readonly join?: "miter" | "round" | "bevel";
  readonly miterLimit?: number;
  /** One device pixel wide at any zoom. */
  readonly pixelLine?: boolean;
}

/** Pixi 8's drawing calls, recorded as data: describe shapes, then `fill` or `stroke` them. */
export interface DrawContext {
  rect(x: number, y: number, width: number, height: number): this;
  roundRect(x: number, y: number, width: number, height: number, radius?: number): this;
  chamferRect(x: number, y: number, width: number, height: number, chamfer: number): this;
  filletRect(x: number, y: number, width: number, height: number, fillet: number): this;
  circle(x: number, y: number, radius: number): this;
  ellipse(x: number, y: number, radiusX: number, radiusY: number): this;
  poly(points: readonly number[] | readonly Point[], close?: boolean): this;
  regularPoly(x: number, y: number, radius: number, sides: number, rotation?: number): this;
  roundPoly(x: number, y: number, radius: number, sides: number, corner: number, rotation?: number): this;
  roundShape(
    points: readonly (Point & { radius?: number })[],
    radius: number,
    useQuadratic?: boolean,
    smoothness?: number,
  ): this;
  star(x: number, y: number, points: number, radius: number, innerRadius?: number, rotation?: number): this;
  beginPath(): this;
  closePath(): this;
  moveTo(x: number, y: number): this;
  lineTo(x: number, y: number): this;
  arc(
    x: number,
    y: number,
    radius: number,
    startAngle: number,
    endAngle: number,
    counterclockwise?: boolean,
  ): this;
  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): this;
  arcToSvg(
    rx: number,
    ry: number,
    xAxisRotation: number,
    largeArcFlag: number,
    sweepFlag: number,
    x: number,
    y: number,
  ): this;
  quadraticCurveTo(cpx: number, cpy: number, x: number, y: number, smoothness?: number): this;
  bezierCurveTo(
    cp1x: number,
    cp1y: number,
    cp2x: number,
    cp2y: number,
    x: number,
    y: number,
    smoothness?: number,
  ): this;
  /** Fills the shapes described since the last fill. */
  fill(style?: ColorValue | Gradient | FillStyle): this;
  /** Outlines the shapes described since the last stroke, or those just filled. */
  stroke(style?: ColorValue | Gradient | StrokeStyle): this;
  /** Sets what a bare `fill()` uses. */
  setFillStyle(style: ColorValue | Gradient | FillStyle): this;
  /** Sets what a bare `stroke()` uses. */
  setStrokeStyle(style: ColorValue | Gradient | StrokeStyle): this;
  /** Draws a texture, at its own size unless one is given. */
  texture(
    texture: TextureInput,
    tint?: ColorValue,
    x?: number,
    y?: number,
    width?: number,
    height?: number,
  ): this;
  /** Cuts the shapes just described out of the last filled one. */
  cut(): this;
  /** Forgets everything drawn so far, earlier `draw` calls included. */
  clear(): this;
  save(): this;
  restore(): this;
  translateTransform(x: number, y?: number): this;
  rotateTransform(angle: number): this;
  scaleTransform(x: number, y?: number): this;
  setTransform(matrix: MatrixLike): this;
  setTransform(a: number, b: number, c: number, d: number, tx: number, ty: number): this;
  resetTransform(): this;
}
