import type { InspectorPorts } from "./contributions.js";

/** Draws the present state as a PNG, in device pixels. No time passes. Each call throws with no renderer. */
export interface InspectorCapture {
  /** As a `data:image/png` URL. */
  dataURL(): string;
  /** As base 64, which crosses from a page to a test. */
  pngBase64(): string;
  /** As the bytes of a file. */
  png(): Uint8Array;
}

/** Draws the present state as a data URL. */
export function takePicture({ display }: InspectorPorts, call: string): string {
  if (display) return display.captureCanvas().toDataURL("image/png");
  throw new Error(`${call}: this engine has no renderer. Install RendererPlugin, and await engine.start().`);
}

export function createCapture(take: (method: string) => string): InspectorCapture {
  const base64 = (method: string) => take(method).split(",")[1]!;
  return {
    dataURL: () => take("dataURL"),
    pngBase64: () => base64("pngBase64"),
    png: () => Uint8Array.from(atob(base64("png")), (byte) => byte.charCodeAt(0)),
  };
}
