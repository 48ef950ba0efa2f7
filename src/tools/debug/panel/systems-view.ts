import type { SystemTiming } from "../overlay/profiler.js";
import { el, Rows, setText, type Row } from "./dom.js";
import type { Host, View } from "./view.js";

type Flag = readonly [contributor: string, flag: string];

/** Time for each system, the HUD's lines, and a switch for each flag. */
export function systemsView({ profiler, registry, overlay, act }: Host): View {
  let dearestMs = 0;
  const timingRow = ({ name }: SystemTiming): Row<SystemTiming> => {
    const bar = el("i", "step open");
    const time = el("span", "dim");
    return {
      element: el("div", "timing", el("span", "clip", name), el("div", "lane", bar), time),
      update({ ms }) {
        bar.style.width = `${(100 * ms) / (dearestMs || 1)}%`;
        setText(time, ms.toFixed(2));
      },
    };
  };
  const flagRow = ([contributor, flag]: Flag): Row<Flag> => {
    const box = el("input");
    box.type = "checkbox";
    box.addEventListener("change", () => {
      box.blur();
      act(() => registry.setFlag(contributor, flag, box.checked));
    });
    return {
      element: el("label", "clip", box, `${contributor}.${flag}`),
      update: () => (box.checked = registry.isFlagEnabled(contributor, flag)),
    };
  };
  const timings = new Rows<SystemTiming>(el("div"), ({ name }) => name, timingRow);
  const flags = new Rows<Flag>(el("div", "flags"), (flag) => flag.join("."), flagRow);
  const total = el("span", "dim");
  const hud = el("div", "lines");
  const part = (body: HTMLElement, ...title: (Node | string)[]): HTMLElement =>
    el("div", "part", el("h3", "", ...title), body);
  const parts = [
    part(flags.element, "Overlay"),
    part(timings.element, "Milliseconds a frame", total),
    part(hud, "HUD"),
  ];
  return {
    element: el("section", "", el("div", "scroll", ...parts)),
    refresh() {
      const all = profiler.timings;
      dearestMs = all[0]?.ms ?? 0;
      timings.update(all);
      setText(total, `${all.reduce((sum, { ms }) => sum + ms, 0).toFixed(2)} in all`);
      setText(hud, overlay.lines.join("\n"));
      flags.update(
        [...registry._contributors.values()].flatMap(({ name, flags = [] }) =>
          flags.map((flag): Flag => [name, flag]),
        ),
      );
    },
  };
}
