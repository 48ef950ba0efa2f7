import type { Recorder } from "./recorder.js";

// Long enough for any browser to have begun reading the file.
const URL_LIFETIME_MS = 60_000;

/** Hands the user a file. */
export function download(fileName: string, content: BlobPart, type = "application/octet-stream"): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  // eslint-disable-next-line no-restricted-globals -- The download is the page's, and outside the game's time.
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MS);
}

/** Has the browser download what a recorder holds so far. Recording goes on. */
export function downloadReplay(recorder: Recorder, fileName = "game.replay.json"): void {
  download(fileName, JSON.stringify(recorder.snapshot()), "application/json");
}
