import { Transform, type Entity, type Scene } from "reprise";
import {
  GraphicsComponent,
  SpriteComponent,
  TextComponent,
  texture,
  type DrawContext,
} from "reprise/renderer";

export const HERO = texture(new URL("./hero.svg", import.meta.url).href);
export const GEM = texture(new URL("./gem.svg", import.meta.url).href);

export function picture(scene: Scene, draw: (g: DrawContext) => void): GraphicsComponent {
  const entity = scene.spawn("picture");
  entity.add(new Transform());
  const graphics = entity.add(new GraphicsComponent());
  graphics.draw(draw);
  return graphics;
}

export function sprite(scene: Scene, image: typeof HERO, x: number, y: number): Entity {
  const entity = scene.spawn("sprite");
  entity.add(new Transform({ position: { x, y }, scale: { x: 0.5, y: 0.5 } }));
  entity.add(new SpriteComponent({ texture: image, anchor: { x: 0.5, y: 1 } }));
  return entity;
}

/** A line of text on the scene's screen-fixed layer. */
export function caption(scene: Scene, text: string, y: number, fontSize = 16, x = 320): TextComponent {
  const entity = scene.spawn("caption");
  entity.add(new Transform({ position: { x, y } }));
  const style = { fill: 0xf2f5ff, fontSize, fontFamily: "system-ui, sans-serif" };
  return entity.add(new TextComponent({ text, style, anchor: { x: 0.5, y: 0.5 }, layer: scene.ui }));
}
