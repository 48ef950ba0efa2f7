import type { StateDifference } from "../../../history/rewind/index.js";
import { shortNumber } from "../state/preview.js";
import { el, list, Rows, searchBox, setText, textRow } from "./dom.js";
import type { Host, View } from "./view.js";

const MOST_ROWS = 200;

/** Rounds both sides, unless that would hide the change. */
function sides({ before = "(none)", after = "(none)" }: StateDifference): string[] {
  const short = [before, after].map((text) =>
    /^-?\d/.test(text) && Number(text) ? shortNumber(Number(text)) : text,
  );
  return short[0] === short[1] ? [before, after] : short;
}

/** The fields that the shown frame changed. */
export function changesView({ scrubber, act }: Host): View {
  const filter = searchBox("Filter by path", () => act());
  const summary = el("div", "dim pad");
  const rows = new Rows<StateDifference>(
    list("scroll", ""),
    ({ path }) => path,
    () => textRow("change", ["path", "before", "after"], (change) => [change.path, ...sides(change)]),
  );
  return {
    element: el("section", "", filter, summary, rows.element),
    refresh() {
      const isStill = scrubber.paused && scrubber._obstacle === undefined;
      const text = filter.value.trim().toLowerCase();
      const changes = isStill
        ? scrubber.changes().filter(({ path }) => path.toLowerCase().includes(text))
        : [];
      const count = changes.length === 1 ? "1 field" : `${changes.length} fields`;
      const cut = changes.length > MOST_ROWS ? ` These are the first ${MOST_ROWS}.` : "";
      summary.hidden = changes.length === 0;
      setText(summary, `Frame ${scrubber.frame} changed ${count}.${cut}`);
      rows.element.dataset.empty = !isStill
        ? "Pause or step to see which fields a frame changed."
        : scrubber.frame === scrubber.oldestFrame
          ? "The frame before this one is not kept."
          : "No changed field matches.";
      // Entities come before the engine's counters, which change on every frame.
      changes.sort((a, b) => Number(b.path.includes("#")) - Number(a.path.includes("#")));
      rows.update(changes.slice(0, MOST_ROWS));
    },
  };
}
