import type { FillGradient } from "pixi.js";
import type { Pixi } from "../stage/pixi.js";
import type { Gradient } from "./gradients.js";

/**
 * Destroys a gradient that nothing paints with any more. Pixi caches the bind group of every batch for good, and each
 * of those warns when it hears that one of its textures is destroyed, though it will never be drawn again.
 */
export function destroyGradient(gradient: FillGradient): void {
  const { source } = gradient.texture;
  source.removeAllListeners("change");
  source.style.removeAllListeners("change");
  gradient.destroy();
}

/** Makes the Pixi gradient, which both shapes and text can be painted with. */
export function buildGradient(pixi: Pixi, data: Gradient): FillGradient {
  const colorStops = data.stops.map(({ offset, color, alpha }) => ({
    offset,
    color: new pixi.Color(color).setAlpha(alpha).toHexa(),
  }));
  const common = { colorStops, textureSpace: data.space };

  if (data.gradient === "linear") {
    // Pixi misplaces a ramp that does not start in the top left corner, so it only paints it and it is placed here.
    const { start, end } = data;
    const gradient = new pixi.FillGradient(common);
    gradient.buildGradient();
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    const texels = data.space === "global" ? gradient.texture.width : 1;
    const transform = new pixi.Matrix(dx / texels, dy / texels, -dy, dx, start.x, start.y);
    return Object.assign(gradient, { start, end, transform });
  }

  const { center, innerRadius, outerRadius } = data;
  const gradient = new pixi.FillGradient({ ...common, type: "radial", center, innerRadius, outerRadius });
  gradient.buildGradient();
  // Pixi paints the rings over their last colour, which then shows through the transparent ones.
  const canvas = gradient.texture.source.resource as HTMLCanvasElement;
  const context = canvas.getContext("2d")!;
  const half = canvas.width / 2;
  const rings = context.createRadialGradient(
    half,
    half,
    (half * innerRadius) / outerRadius,
    half,
    half,
    half,
  );
  for (const { offset, color } of colorStops) rings.addColorStop(offset, color);
  context.globalCompositeOperation = "copy";
  context.fillStyle = rings;
  context.fillRect(0, 0, canvas.width, canvas.height);
  return gradient;
}
