import type { FillGradient, GraphicsContext, Texture } from "pixi.js";
import { textures } from "../assets/catalog.js";
import type { TextureSource } from "../assets/texture-input.js";
import type { Pixi } from "../stage/pixi.js";
import { commandsOf, type Drawing } from "./drawing.js";
import { buildGradient, destroyGradient } from "./gradient-view.js";
import { type Gradient, isGradient } from "./gradients.js";

/** A counted share of something that is destroyed with its last share. */
export interface Shared<T> {
  readonly value: T;
  release(): void;
}

class SharedPool<T> {
  private readonly entries = new Map<unknown, { value: T; shares: number }>();

  constructor(private readonly destroy: (value: T) => void) {}

  take(key: unknown, make: () => T): Shared<T> {
    const entry = this.entries.get(key) ?? { value: make(), shares: 0 };
    if (entry.shares++ === 0) this.entries.set(key, entry);
    const release = (): void => {
      if (--entry.shares > 0) return;
      this.entries.delete(key);
      this.destroy(entry.value);
    };
    return { value: entry.value, release };
  }
}

const PIXI_NAMES: Record<string, string> = {
  translateTransform: "translate",
  rotateTransform: "rotate",
  scaleTransform: "scale",
};

/** Turns drawings into Pixi geometry. A thousand bullets that draw the same circle are triangulated once. */
export class GeometryCache {
  private readonly contexts = new SharedPool<GraphicsContext>((context) => context.destroy());
  private readonly gradients = new SharedPool(destroyGradient);

  constructor(
    private readonly pixi: Pixi,
    private readonly textureOf: (source: TextureSource) => Texture,
  ) {}

  take(drawing: Drawing): Shared<GraphicsContext> {
    const { commands, resources } = drawing;
    const key = resources ? {} : commands.includes('"texture"') ? textures.revision + commands : commands;
    return this.contexts.take(key, () => this.build(drawing));
  }

  takeGradient(data: Gradient): Shared<FillGradient> {
    return this.gradients.take(JSON.stringify(data), () => buildGradient(this.pixi, data));
  }

  private build(drawing: Drawing): GraphicsContext {
    const context = new this.pixi.GraphicsContext();
    const gradients: Shared<FillGradient>[] = [];
    context.once("destroy", () => gradients.forEach((gradient) => gradient.release()));

    const texture = (name: unknown): Texture =>
      this.textureOf(typeof name === "number" ? drawing.resources![name]! : (name as string));
    const paint = (style: unknown): unknown => {
      if (typeof style !== "object" || style === null) return style;
      const made = { ...style } as Record<string, unknown>;
      if (isGradient(style)) made.fill = style;
      if (made.texture !== undefined) made.texture = texture(made.texture);
      if (made.matrix) made.matrix = new this.pixi.Matrix(...(made.matrix as number[]));
      if (isGradient(made.fill)) {
        gradients.push(this.takeGradient(made.fill));
        made.fill = gradients.at(-1)!.value;
      }
      return made;
    };

    const calls = context as unknown as Record<string, (...values: unknown[]) => unknown>;
    for (const [name, ...recorded] of commandsOf(drawing)) {
      const values: unknown[] = recorded.map((value) => value ?? undefined);
      if (name === "texture") values[0] = texture(values[0]);
      else if (/fill$|stroke$|Style$/.test(name)) values[0] = paint(values[0]);
      try {
        calls[PIXI_NAMES[name] ?? name]!(...values);
      } catch (cause) {
        context.destroy();
        const call = `${name}(${JSON.stringify(recorded).slice(1, -1)})`;
        throw new Error(`draw: ${call} cannot be drawn: ${(cause as Error).message}`, { cause });
      }
    }
    return context;
  }
}
