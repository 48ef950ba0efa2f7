import { advanceFrames } from "reprise";

const DRAW_CALLS = ["clear", "drawArrays", "drawElements", "drawElementsInstanced"];

/**
 * `advanceFrames` that paints the canvas on the last frame only, since that covers the others and painting with no GPU
 * is most of a frame's cost. The renderer's code runs on every frame, and so does its drawing into textures.
 */
export function runFrames(engine, frames = 1, dtMs = undefined) {
  const gl = WebGL2RenderingContext.prototype;
  const calls = Object.fromEntries(DRAW_CALLS.map((name) => [name, gl[name]]));
  for (const name of DRAW_CALLS)
    gl[name] = function (...args) {
      if (this.getParameter(this.DRAW_FRAMEBUFFER_BINDING)) calls[name].apply(this, args);
    };
  try {
    if (frames > 1) advanceFrames(engine, frames - 1, dtMs);
  } finally {
    Object.assign(gl, calls);
  }
  advanceFrames(engine, Math.min(frames, 1), dtMs);
}
