import type { TextStyle } from "../renderer/index.js";

/** What the widgets look like until a game says otherwise. */
export const theme = {
  accent: 0x3d74e0,
  button: 0x444444,
  track: 0x2a2f3d,
  surface: 0x1b1f2b,
  border: 0x7c86a2,
  radius: 4,
  disabledAlpha: 0.45,
  text: {
    fontFamily: ["system-ui", "Segoe UI", "Helvetica", "Arial", "sans-serif"],
    fontSize: 16,
    fill: 0xffffff,
  } as TextStyle,
} as const;

function mapChannels(color: number, map: (channel: number) => number): number {
  const at = (shift: number): number => Math.min(255, Math.round(map((color >> shift) & 255))) << shift;
  return at(16) | at(8) | at(0);
}

export function brighten(color: number, factor: number): number {
  return mapChannels(color, (channel) => channel * factor);
}

/** A colour that is plainly not `color`: lighter, or darker where it is light already. */
export function highlight(color: number): number {
  const lightness = 0.3 * (color >> 16) + 0.59 * ((color >> 8) & 255) + 0.11 * (color & 255);
  return lightness > 190 ? brighten(color, 0.75) : mapChannels(color, (each) => each + (255 - each) * 0.3);
}
