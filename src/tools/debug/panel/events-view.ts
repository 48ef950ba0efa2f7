import type { LoggedEvent } from "../time/event-log.js";
import { button, el, list, Rows, searchBox, type Row } from "./dom.js";
import type { Host, View } from "./view.js";

const MOST_ROWS = 150;

/** The event log, newest first. A click on an event goes to its frame. */
export function eventsView({ log, scrubber, act }: Host): View {
  const filter = searchBox("Filter events", () => act());
  const eventRow = ({ frame, name, source, data }: LoggedEvent): Row<LoggedEvent> => {
    const element = button("event", el("span", "dim", String(frame)), () => act(() => scrubber.seek(frame)));
    element.append(
      el("span", "path clip", name),
      el("span", "clip", source),
      el("span", "dim clip data", data),
    );
    element.title = data;
    return {
      element,
      update() {
        element.disabled = frame < scrubber.oldestFrame || frame > scrubber.newestFrame;
        element.ariaCurrent = String(frame === scrubber.frame);
        element.classList.toggle("faded", frame > scrubber.frame);
      },
    };
  };
  const rows = new Rows<LoggedEvent>(list("scroll", "No events."), (event) => event, eventRow);
  return {
    element: el("section", "", filter, rows.element),
    refresh() {
      const text = filter.value.trim().toLowerCase();
      const events = log.entries.filter(({ name, source, data }) =>
        `${name} ${source} ${data}`.toLowerCase().includes(text),
      );
      // After a seek, only a few events of the future come before those of the shown frame.
      const end = events.findLastIndex(({ frame }) => frame <= scrubber.frame) + 1 + 4;
      rows.update(events.slice(Math.max(0, end - MOST_ROWS), end).reverse());
    },
  };
}
