// npm run bench -- [NAME...] [--tiny] [--cpu-time] [--no-scaling] [--chart FILE]
// docs/performance.md explains the method. The output is that page's tables.
import { writeFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { bundle } from "./harness/bundle.js";
import { chart } from "./harness/chart.js";
import { compare } from "./harness/compare.js";
import { compareSprites, sprites } from "./sprites/compare.js";
import { allWork, workNamed } from "./work/index.js";

const { values: flags, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    tiny: { type: "boolean" },
    "cpu-time": { type: "boolean" },
    "no-scaling": { type: "boolean" },
    chart: { type: "string" },
  },
});
const clock = flags["cpu-time"] ? "cpu" : "wall";
const plan = flags.tiny
  ? { clock, warmUpRounds: 0, rounds: 1, roundMs: 1, browserFrames: 1, allocationFrames: 1 }
  : { clock, warmUpRounds: 6, rounds: 21, roundMs: 100, browserFrames: 5, allocationFrames: 600 };
const chosen =
  names.length > 0
    ? names.map((name) => (name === "sprites" ? sprites : workNamed(name)))
    : [...allWork, sprites];

const round = (value) =>
  Number(value.toPrecision(value >= 100 || (value >= 1 && value < 4) ? 3 : 2)).toLocaleString("en-US", {
    maximumFractionDigits: 5,
  });
const verdict = (value, most) => (flags.tiny ? "not timed" : value <= most ? "met" : "**missed**");
const others = [];
const bars = [];
const note = (what, value, most, unit) =>
  others.push(`| ${what} | ${round(value)}${unit} | ${round(most)}${unit} | ${verdict(value, most)} |`);

console.log(
  `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}, ${clock} clock, load ${loadavg()[0].toFixed(1)}\n`,
);
console.log("| Work | Reprise, ms | Peer, ms | Ratio | Target | |\n|---|---|---|---|---|---|");
for (const work of chosen) {
  const run = work === sprites ? compareSprites : compare;
  const size = flags.tiny ? Math.ceil(work.size / 100) * 10 : work.size;
  const { ms, ratios, heapBytes, bytesPerFrame } = await run(work, size, plan);
  for (const [peer, peerMs] of Object.entries(ms).slice(1)) {
    const [ratio, most] = [ratios[peer], work.targets[peer]];
    console.log(
      `| ${work.title} | ${round(ms.reprise)} | ${peer} ${round(peerMs)} | ${round(ratio)} | ${most ?? ""} | ${most ? verdict(ratio, most) : ""} |`,
    );
    if (most) bars.push({ label: `${work.name} / ${peer}`, share: ratio / most });
  }
  if (work.allocatesNothing) note(`Allocation per frame: ${work.name}`, bytesPerFrame, 0, " B");
  if (work.name === "history")
    note("Ten seconds of history", (heapBytes.reprise - heapBytes["no history"]) / 1e6, 32, " MB");
  if (flags.tiny || flags["no-scaling"] || work.scalesFrom === null) continue;
  // The first peer runs too: how it grows shows how much of the growth is the machine's caches.
  const [peer] = Object.keys(work.targets);
  const otherSize = work.scalesFrom ?? 10 * size;
  const other = await run(work, otherSize, { ...plan, allocationFrames: 0 }, ["reprise", peer]);
  // What each further entity adds, which leaves out the engine itself and its compiled code.
  if (work.name === "movers")
    note(
      "Heap per moving entity",
      (other.heapBytes.reprise - heapBytes.reprise) / (otherSize - size),
      600,
      " B",
    );
  const growth = (side) => (work.scalesFrom ? ms[side] / other.ms[side] : other.ms[side] / ms[side]);
  note(`Ten times the size: ${work.name} (${peer}: ${round(growth(peer))}×)`, growth("reprise"), 15, "×");
}

if (names.length === 0) {
  const code = [...(await bundle(new URL("headless-game.js", import.meta.url))).values()].join("");
  note("Headless game, gzipped", gzipSync(code, { level: 9 }).length / 1000, 20, " kB");
}
console.log(`\n| Also | Measured | At most | |\n|---|---|---|---|\n${others.join("\n")}`);
if (flags.chart) writeFileSync(flags.chart, chart(bars));
