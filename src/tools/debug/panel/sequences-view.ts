import type { Scene } from "../../../core/index.js";
import { enterHook, leaveHook } from "../../../core/internal.js";
import {
  currentStep,
  disassemble,
  playbacks,
  programOf,
  status,
  type Status,
} from "../../../gameplay/sequence/index.js";
import { el, list, Rows, setText, type Row } from "./dom.js";
import type { Host, View } from "./view.js";

const MOST_PLAYBACKS = 40;
const LINES_AROUND = 5;

interface Listing {
  readonly title: string;
  readonly state: string;
  readonly lines: readonly string[];
}

function waitOf(report: Status, now: number): string | undefined {
  if (report.wakeAt !== undefined && report.wakeAt > now) return `${report.wakeAt - now} ticks left`;
  if (report.waitingFor !== undefined) return `waits for ${report.waitingFor}`;
  if (report.waitingQuery !== undefined)
    return `waits for ${report.waitingQuery}: ${report.waitingCondition}`;
  if (report.waitingAwaitable !== undefined) return `awaits ${report.waitingAwaitable}`;
  if (report.waitingTween !== undefined) return "waits for a tween";
  return report.joining ? `joins ${report.branches} branches` : undefined;
}

function listingsOf(scene: Scene): Listing[] {
  return playbacks(scene)
    .slice(0, MOST_PLAYBACKS)
    .map((handle) => {
      const report = status(scene, handle)!;
      const program = programOf(scene, handle)!;
      const wait = waitOf(report, currentStep(scene, program.clock));
      // A waiting playback's `pc` is already past the instruction that it waits in.
      const at = wait === undefined ? report.pc : Math.max(0, report.pc - 1);
      const [title, ...lines] = disassemble(program, at).split("\n");
      const first = Math.max(0, Math.min(at - LINES_AROUND, lines.length - 2 * LINES_AROUND - 1));
      const state = report.state === "running" ? (wait ?? "running") : report.state;
      return { title: title!, state, lines: lines.slice(first, first + 2 * LINES_AROUND + 1) };
    });
}

function lineRow(): Row<string> {
  const element = el("div", "instruction clip");
  return {
    element,
    update(line) {
      setText(element, line.slice(1));
      element.ariaCurrent = String(line.startsWith(">"));
    },
  };
}

function listingRow(): Row<Listing> {
  const title = el("span", "clip");
  const state = el("span", "dim");
  const lines = new Rows<string>(el("div"), (_, index) => index, lineRow);
  return {
    element: el("div", "part", el("h3", "", title, state), lines.element),
    update(listing) {
      setText(title, listing.title);
      setText(state, listing.state);
      lines.update(listing.lines);
    },
  };
}

/** Each running sequence, with the instruction that it stands on. */
export function sequencesView({ kernel }: Host): View {
  const rows = new Rows<Listing>(list("scroll", "No sequence is playing."), (_, index) => index, listingRow);
  return {
    element: el("section", "", rows.element),
    refresh() {
      // As a view, or asking would install a sequencer in a scene that has none.
      enterHook(null, true);
      try {
        rows.update(kernel.stage.running.filter((scene) => scene._isActive).flatMap(listingsOf));
      } finally {
        leaveHook();
      }
    },
  };
}
