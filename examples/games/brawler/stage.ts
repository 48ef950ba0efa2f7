import type { Scene } from "reprise";
import { AudioManagerKey, sound } from "reprise/audio";

export const WIDTH = 960;
export const HEIGHT = 540;
/** Where fighters can stand. */
export const FLOOR = { left: 24, right: WIDTH - 24, top: 168, bottom: HEIGHT - 20 };

export const GOLD = 0xffd166;
export const TEAL = 0x6ff5e0;
export const RED = 0xff5d6c;
export const GREEN = 0x8df08a;
export const INK = 0x151226;
export const WHITE = 0xffffff;

export const lettering = (fontSize: number, fill = WHITE) =>
  ({
    fontFamily: "Trebuchet MS, system-ui, sans-serif",
    fontWeight: "bold",
    fontSize,
    fill,
    stroke: { color: INK, width: 2 + fontSize / 8, join: "round" },
  }) as const;

export const SOUNDS = {
  swing: sound("sounds/swing.wav"),
  hit: sound("sounds/hit.wav"),
  smash: sound("sounds/smash.wav"),
  hurt: sound("sounds/hurt.wav"),
  block: sound("sounds/block.wav"),
  parry: sound("sounds/parry.wav"),
  dash: sound("sounds/dash.wav"),
  shot: sound("sounds/shot.wav"),
  charged: sound("sounds/charged.wav"),
  potion: sound("sounds/potion.wav"),
  swap: sound("sounds/swap.wav"),
  gong: sound("sounds/gong.wav"),
  win: sound("sounds/win.wav"),
  lose: sound("sounds/lose.wav"),
};

export type SoundName = keyof typeof SOUNDS;

export function play(scene: Scene, name: SoundName, speed = 1) {
  scene.use(AudioManagerKey).play(SOUNDS[name], { speed });
}
