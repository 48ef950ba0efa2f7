import type { Vec2Like } from "../../../core/index.js";

/** Points are whole numbers of these to a pixel, so that edges on one line are found to be so exactly. */
const UNITS = 64;

interface Stop {
  readonly x: number;
  readonly y: number;
  change: number;
}

type Edge = readonly [from: Stop, to: Stop];

const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));
const byPlace = (a: Vec2Like, b: Vec2Like): number => a.x - b.x || a.y - b.y;
const keyOf = ({ x, y }: Vec2Like): string => `${x},${y}`;

/**
 * A sum of directed edges. Where two shapes touch, their edges run opposite ways and cancel, so what is left is the
 * outline of the whole. Being a sum, a shape is taken out again by adding it with a weight of -1.
 */
export class EdgeSum {
  /** For each line, the points along it at which the sum changes. */
  private readonly lines = new Map<string, Map<number, Stop>>();

  clone(): EdgeSum {
    const copy = new EdgeSum();
    for (const [key, stops] of this.lines)
      copy.lines.set(key, new Map(Array.from(stops, ([along, stop]) => [along, { ...stop }])));
    return copy;
  }

  add(from: Vec2Like, to: Vec2Like, weight: number): void {
    const a = { x: Math.round(from.x * UNITS), y: Math.round(from.y * UNITS) };
    const b = { x: Math.round(to.x * UNITS), y: Math.round(to.y * UNITS) };
    const divisor = gcd(b.x - a.x, b.y - a.y) * Math.sign(byPlace(b, a));
    if (divisor === 0) return;
    const dx = (b.x - a.x) / divisor;
    const dy = (b.y - a.y) / divisor;
    const key = `${dx},${dy},${dy * a.x - dx * a.y}`;
    let stops = this.lines.get(key);
    if (!stops) this.lines.set(key, (stops = new Map()));
    for (const point of [a, b]) {
      const along = dx === 0 ? point.y : point.x;
      const stop = stops.get(along) ?? { ...point, change: 0 };
      stop.change += point === a ? weight : -weight;
      if (stop.change === 0) stops.delete(along);
      else stops.set(along, stop);
    }
  }

  /** Adds a closed shape, whichever way round it was drawn. */
  addLoop(points: readonly Vec2Like[], weight: number): void {
    const next = (i: number): Vec2Like => points[(i + 1) % points.length]!;
    const area = points.reduce((sum, a, i) => sum + a.x * next(i).y - a.y * next(i).x, 0);
    points.forEach((a, i) => this.add(a, next(i), area < 0 ? -weight : weight));
  }

  /** What is left, joined end to end. With `facing`, only the edges whose outside looks that way. */
  chains(facing?: Vec2Like): Vec2Like[][] {
    const edges = this.edges()
      .filter(([a, b]) => !facing || (b.y - a.y) * facing.x - (b.x - a.x) * facing.y > 0)
      .sort((p, q) => byPlace(p[0], q[0]) || byPlace(p[1], q[1]));
    const leaving = new Map<string, Edge[]>();
    for (const edge of edges) leaving.set(keyOf(edge[0]), [...(leaving.get(keyOf(edge[0])) ?? []), edge]);
    const ends = new Set(edges.map(([, to]) => keyOf(to)));
    const chains: Vec2Like[][] = [];
    // Open chains go first, so that none is entered in the middle.
    for (const [start] of [...edges.filter(([from]) => !ends.has(keyOf(from))), ...edges]) {
      const chain = [start];
      for (let edge; (edge = leaving.get(keyOf(chain.at(-1)!))?.shift());) chain.push(edge[1]);
      if (chain.length > 1) chains.push(chain.map(({ x, y }) => ({ x: x / UNITS + 0, y: y / UNITS + 0 })));
    }
    return chains;
  }

  private edges(): Edge[] {
    const edges: Edge[] = [];
    for (const line of this.lines.values()) {
      let sum = 0;
      let start: Stop | undefined;
      for (const stop of [...line.values()].sort(byPlace)) {
        const before = Math.sign(sum);
        sum += stop.change;
        if (Math.sign(sum) === before) continue;
        if (before !== 0) edges.push(before > 0 ? [start!, stop] : [stop, start!]);
        start = stop;
      }
    }
    return edges;
  }
}
