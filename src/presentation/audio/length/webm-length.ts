import type { ByteView } from "./byte-view.js";

const [SCALE, DURATION, CLUSTER_TIME] = [0x2ad7b1, 0x4489, 0xe7];
const BLOCKS = [0xa3, 0xa1];
// Segment, info, cluster and block group. They are walked into, since a recorder leaves their sizes unknown.
const CONTAINERS = [0x18538067, 0x1549a966, 0x1f43b675, 0xa0];

/** The seconds of a WebM file: those that it states, or else, as after `MediaRecorder`, those that its blocks span. */
export function webmLength(file: ByteView): number {
  let at = 0;
  const read = (count: number, value = 0): number => {
    for (let i = 0; i < count; i++) value = value * 256 + file.getUint8(at++);
    return value;
  };
  const width = (from = at): number => Math.clz32(file.bytes[from] ?? 0) - 23;
  let [nanosecondsPerTick, stated, clusterTime] = [1e6, 0, 0];
  const times: number[] = [];
  while (at + width() + width(at + width()) <= file.byteLength) {
    const id = read(width());
    const count = width();
    const size = read(count - 1, file.getUint8(at++) & (0xff >> count));
    if (CONTAINERS.includes(id)) continue;
    const end = at + size;
    if (end > file.byteLength || (id === CLUSTER_TIME && stated > 0)) break;
    if (id === DURATION) stated = size === 4 ? file.getFloat32(at) : file.getFloat64(at);
    else if (id === SCALE) nanosecondsPerTick = read(size);
    else if (id === CLUSTER_TIME) clusterTime = read(size);
    else if (BLOCKS.includes(id)) times.push(clusterTime + file.getInt16(at + width()));
    at = end;
  }
  // The last block is taken to be as long as the average one.
  const ticks = stated > 0 ? stated : ((times.at(-1)! - times[0]!) * times.length) / (times.length - 1);
  return (ticks * nanosecondsPerTick) / 1e9;
}
