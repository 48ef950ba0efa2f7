import type { ByteView } from "./byte-view.js";

/** The content of a box, after its size and name. */
interface Box {
  readonly start: number;
  readonly end: number;
}

/** Every box at this path below `parent`. */
function boxesAt(file: ByteView, parent: Box, ...[name, ...rest]: string[]): Box[] {
  if (name === undefined) return [parent];
  const found: Box[] = [];
  for (let at = parent.start; at + 8 <= parent.end;) {
    const size = file.getUint32(at);
    const start = at + (size === 1 ? 16 : 8);
    const end = Math.max(start, size === 0 ? parent.end : at + (size === 1 ? file.uint64(at + 8) : size));
    if (file.says(at + 4, name))
      found.push(...boxesAt(file, { start, end: Math.min(end, parent.end) }, ...rest));
    at = end;
  }
  return found;
}

/** What a movie's or a track's header says. */
function clockOf(file: ByteView, { start }: Box): { perSecond: number; ticks: number } {
  return file.getUint8(start) === 1
    ? { perSecond: file.getUint32(start + 20), ticks: file.uint64(start + 24) }
    : { perSecond: file.getUint32(start + 12), ticks: file.getUint32(start + 16) };
}

/** The bytes taken by optional fields, each given as its flag and its size. */
function sizeOf(flags: number, ...fields: [flag: number, size: number][]): number {
  return fields.reduce((sum, [flag, size]) => sum + (flags & flag ? size : 0), 0);
}

function runTicks(file: ByteView, { start }: Box, usual: number): number {
  const [flags, count] = [file.getUint32(start), file.getUint32(start + 4)];
  if (!(flags & 0x100)) return count * usual;
  const first = start + 8 + sizeOf(flags, [1, 4], [4, 4]);
  const stride = 4 + sizeOf(flags, [0x200, 4], [0x400, 4], [0x800, 4]);
  let ticks = 0;
  for (let i = 0; i < count; i++) ticks += file.getUint32(first + i * stride);
  return ticks;
}

/** A recorder writes its header first, so the samples in the fragments that follow have to be added up. */
function fragmentedLength(file: ByteView, whole: Box): number {
  const inside = (box: Box | undefined, ...path: string[]): Box[] => (box ? boxesAt(file, box, ...path) : []);
  const track = inside(whole, "moov", "trak").find((each) =>
    inside(each, "mdia", "hdlr").some(({ start }) => file.says(start + 8, "soun")),
  );
  const [[header], [media]] = [inside(track, "tkhd"), inside(track, "mdia", "mdhd")];
  if (!header || !media) return NaN;
  const id = file.getUint32(header.start + (file.getUint8(header.start) === 1 ? 20 : 12));
  const isOurs = ({ start }: Box): boolean => file.getUint32(start + 4) === id;
  const defaults = inside(whole, "moov", "mvex", "trex").find(isOurs);

  let ticks = 0;
  for (const { start } of inside(track, "mdia", "minf", "stbl", "stts"))
    for (let i = 1; i <= file.getUint32(start + 4); i++)
      ticks += file.getUint32(start + 8 * i) * file.getUint32(start + 8 * i + 4);
  let origin: number | undefined;
  for (const fragment of inside(whole, "moof", "traf")) {
    const own = inside(fragment, "tfhd").find(isOurs);
    if (!own) continue;
    // Where a fragment says when it begins, that counts: a recorder only guesses how long its last sample is.
    for (const { start } of inside(fragment, "tfdt")) {
      const begins = file.getUint8(start) === 1 ? file.uint64(start + 4) : file.getUint32(start + 4);
      ticks = begins - (origin ??= begins - ticks);
    }
    const flags = file.getUint32(own.start);
    const usualAt =
      flags & 8 ? own.start + 8 + sizeOf(flags, [1, 8], [2, 4]) : defaults && defaults.start + 12;
    for (const run of inside(fragment, "trun"))
      ticks += runTicks(file, run, usualAt ? file.getUint32(usualAt) : 0);
  }
  return ticks / clockOf(file, media).perSecond;
}

/** The seconds of an MP4 or M4A file. */
export function mp4Length(file: ByteView): number {
  const whole = { start: 0, end: file.byteLength };
  if (boxesAt(file, whole, "moof").length > 0) return fragmentedLength(file, whole);
  const [header] = boxesAt(file, whole, "moov", "mvhd");
  const clock = header && clockOf(file, header);
  return clock ? clock.ticks / clock.perSecond : NaN;
}
