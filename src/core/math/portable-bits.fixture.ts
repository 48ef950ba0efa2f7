import { builtInEasings } from "./easing-names.js";
import { PortableMath } from "./portable-math.js";
import { createRandomService } from "./random.js";
import { Vec2 } from "./vec2.js";

/** FNV-1a over every bit of the numbers. Engines may differ in a NaN's payload, so all NaNs count alike. */
function digest(numbers: number[]): string {
  const view = new DataView(new ArrayBuffer(8));
  let hash = 0x811c9dc5;
  for (const number of numbers) {
    view.setFloat64(0, Number.isNaN(number) ? 0.123456789 : number);
    for (let byte = 0; byte < 8; byte++) hash = Math.imul(hash ^ view.getUint8(byte), 0x01000193);
  }
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** A body that steers by its own position for 10,000 steps, so that one wrong bit grows. */
export function turningBodyBits(): string {
  const path = [];
  let position = new Vec2(3, -2);
  let corner = new Vec2(8, 5);
  let angle = 0.1;
  for (let step = 0; step < 10_000; step++) {
    angle += 0.02 + PortableMath.sin(position.x) * PortableMath.cos(position.y) * 0.3;
    position = position.add(Vec2.fromAngle(angle, 1.7));
    corner = corner.rotate(angle);
    path.push(position.x, position.y, corner.angle());
  }
  return digest(path);
}

/** A digest of each function's results on 4,000 seeded inputs, from tiny to huge. */
export function functionBits(): Record<string, string> {
  const random = createRandomService(7);
  const sizes = [1e-300, 1e-9, 1, 1, 4, 4, 40, 700, 1e7, 1e300];
  const draw = () => random.range(-1, 1) * random.pick(sizes);
  const inputs = Array.from({ length: 4000 }, () => [draw(), draw()] as const);
  const bits: Record<string, string> = { random: digest(inputs.flat()) };
  for (const [name, fn] of Object.entries(PortableMath))
    bits[name] = digest(inputs.map(([x, y]) => fn(x, y)));
  const easings = Object.keys(builtInEasings).sort();
  bits.easings = digest(easings.flatMap((name) => inputs.map((_, i) => builtInEasings[name]!(i / 3999))));
  return bits;
}
