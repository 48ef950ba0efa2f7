import { button, el, labelled, setText } from "./dom.js";
import type { Host, View } from "./view.js";

const ICONS = {
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7-5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  play: "M4.5 2.5v11L13.5 8z",
  side: "M1 2h14v12H1zM2.5 3.5v9h7v-9z",
};
const MARKS_WIDTH = 1000;

function icon(name: keyof typeof ICONS): SVGElement {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

function download(name: string, text: string): void {
  const link = el("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  // Some browsers read the blob only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

/** The bar at the foot of the page: pause, step, drag through the history, export. */
export function scrubberBar({ scrubber, log, act, say }: Host, toggleSide: () => void): View {
  const control = (name: keyof typeof ICONS, label: string, action: () => void): HTMLButtonElement =>
    labelled(
      button(`control ${name}`, icon(name), () => act(action)),
      label,
    );
  const back = control("back", "Step back", () => scrubber.stepBack());
  const pause = control("pause", "Pause", () => scrubber.pause());
  const play = control("play", "Play", () => scrubber.resume());
  const forward = control("forward", "Step forward", () => scrubber.stepForward());
  const save = button("control wide", "Export replay", () =>
    act(() => {
      const replay = scrubber.exportReplay();
      download(`replay-${replay.length}.json`, JSON.stringify(replay));
      say(`Exported ${replay.length} frames${scrubber._replayIsCutShort ? ", up to the first edit" : ""}.`);
    }),
  );

  const slider = labelled(el("input"), "Frame");
  slider.type = "range";
  // The range stops moving under the pointer as soon as it is pressed.
  slider.addEventListener("pointerdown", () => slider.disabled || act(() => scrubber.pause()));
  slider.addEventListener("input", () => {
    const frame = slider.valueAsNumber;
    act(() => scrubber.seek(frame));
  });
  const marks = el("canvas", "marks");
  marks.width = MARKS_WIDTH;
  marks.height = 1;
  const frameText = el("b");
  const detail = el("span", "dim");

  return {
    element: el(
      "footer",
      "",
      back,
      pause,
      play,
      forward,
      el("div", "track", marks, slider),
      el("div", "readout", frameText, detail),
      save,
      control("side", "Show or hide the side panel", toggleSide),
    ),
    refresh() {
      const { frame, oldestFrame, newestFrame, paused, _obstacle: obstacle } = scrubber;
      const span = Math.max(1, newestFrame - oldestFrame);
      for (const each of [back, pause, forward, slider, save]) each.disabled = obstacle !== undefined;
      pause.hidden = paused;
      play.hidden = !paused;
      slider.min = String(oldestFrame);
      slider.max = String(newestFrame);
      slider.value = String(frame);
      slider.style.setProperty("--played", `${(100 * (frame - oldestFrame)) / span}%`);
      setText(frameText, `frame ${frame}`);
      const behind = newestFrame - frame;
      setText(detail, obstacle ?? (behind > 0 ? `${behind} back` : paused ? "paused" : "live"));

      const paint = marks.getContext("2d")!;
      paint.clearRect(0, 0, MARKS_WIDTH, 1);
      paint.fillStyle = "#ffd166";
      for (const event of log.entries)
        paint.fillRect(Math.round(((event.frame - oldestFrame) / span) * (MARKS_WIDTH - 2)), 0, 2, 1);
    },
  };
}
