import type { Mixer } from "./mixer.js";

// Browsers differ on which of these counts as a gesture.
const GESTURES = ["pointerdown", "pointerup", "touchend", "click", "keydown"];

/**
 * Keeps the device running for as long as the browser allows. A context starts suspended, and may be suspended or
 * interrupted again at any time, so the listeners stay. Returns the function that removes them.
 */
export function watchPage(mixer: Mixer, mutesOnBlur: boolean, onUnlock: () => void): () => void {
  const { context } = mixer;
  const listening = new AbortController();
  const { signal } = listening;
  const wake = (): void => {
    // A refusal only means waiting for the next gesture.
    if (context.state !== "running" && context.state !== "closed") context.resume().catch(() => {});
  };
  const noteState = (): void => {
    if (context.state !== "running") return mixer.interrupt();
    mixer.unlocked = true;
    onUnlock();
  };
  const setBlurred = (blurred: boolean): void => {
    if (!blurred) wake();
    if (mixer.blurred === (blurred && mutesOnBlur)) return;
    mixer.blurred = blurred && mutesOnBlur;
    mixer.applySettings();
  };
  const noteVisibility = (): void => {
    mixer.hidden = mutesOnBlur && document.hidden;
    if (mixer.hidden) mixer.interrupt();
    if (!document.hidden) wake();
  };

  context.addEventListener("statechange", noteState, { signal });
  document.addEventListener("visibilitychange", noteVisibility, { signal });
  window.addEventListener("blur", () => setBlurred(true), { signal });
  for (const name of ["focus", "pageshow"])
    window.addEventListener(name, () => setBlurred(false), { signal });
  for (const name of GESTURES)
    window.addEventListener(name, () => setBlurred(false), { signal, capture: true, passive: true });
  mixer.hidden = mutesOnBlur && document.hidden;
  noteState();
  return () => listening.abort();
}
