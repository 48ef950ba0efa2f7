import type { Component, Entity } from "reprise";
import { AudioManagerKey, sound } from "reprise/audio";
import { AnimatedSpriteComponent, bitmapFont, spritesheet, texture } from "reprise/renderer";
import { ldtkLevel, tiledMap } from "reprise/tilemap";

export const WIDTH = 384;
export const HEIGHT = 216;

export const MAPS = [
  tiledMap("maps/meadow.tmx"),
  ldtkLevel("maps/cavern.ldtk", "Cavern"),
  tiledMap("maps/ridge.tmx"),
];
export const SPRITES = spritesheet("sprites.json");
export const FONT = bitmapFont("font.fnt");
export const LOGO = texture("logo.png");
export const SOUNDS = {
  jump: sound("sounds/jump.wav"),
  coin: sound("sounds/coin.wav"),
  stomp: sound("sounds/stomp.wav"),
  hurt: sound("sounds/hurt.wav"),
  flag: sound("sounds/flag.wav"),
};

export function play(source: Component, name: keyof typeof SOUNDS) {
  source.scene.use(AudioManagerKey).play(SOUNDS[name]);
}

/** The frames of one of Aseprite's tags. */
export const tag = (animation: string) => ({ source: { atlas: SPRITES, animation } });

/** Plays a tag, centred on an entity. */
export function dress(entity: Entity, animation: string, zIndex = 1) {
  const sprite = entity.add(
    new AnimatedSpriteComponent({ ...tag(animation), anchor: { x: 0.5, y: 0.5 }, zIndex }),
  );
  sprite.play();
  return sprite;
}
