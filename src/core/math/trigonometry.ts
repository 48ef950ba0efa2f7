// The circular half of PortableMath. See portable-math.ts before rearranging any formula.

const PI = 3.141592653589793;
const HALF_PI = 1.5707963267948966;
const QUARTER_PI = 0.7853981633974483;

// Pi/2 as a sum. The first two parts have 33 bits, so their products with a count below 2^20 are exact.
const HALF_PI_1 = 1.5707963267341256;
const HALF_PI_2 = 6.077100506303966e-11;
const HALF_PI_3 = 2.0222662487959506e-21;
const LARGEST_QUICK_ANGLE = 1.6e6;

/** Taylor series, good to the last bit for |x| <= pi/4. */
function sinNearZero(x: number): number {
  const z = x * x;
  const tail =
    1 / 362880 - z * (1 / 39916800 - z * (1 / 6227020800 - z * (1 / 1307674368000 - z / 355687428096000)));
  return x - x * z * (1 / 6 - z * (1 / 120 - z * (1 / 5040 - z * tail)));
}

/** Taylor series, good to the last bit for |x| <= pi/4. */
function cosNearZero(x: number): number {
  const z = x * x;
  const tail =
    1 / 40320 - z * (1 / 3628800 - z * (1 / 479001600 - z * (1 / 87178291200 - z / 20922789888000)));
  return 1 - z * (1 / 2 - z * (1 / 24 - z * (1 / 720 - z * tail)));
}

/** The sine of `quarterTurns * pi/2 + rest`. */
function sinOfParts(quarterTurns: number, rest: number): number {
  const value = quarterTurns & 1 ? cosNearZero(rest) : sinNearZero(rest);
  return quarterTurns & 2 ? -value : value;
}

let wideHalfPi: bigint | undefined;

/** Pi/2 times 2^1280, by Machin's formula. That is enough bits to reduce the largest double. */
function computeWideHalfPi(): bigint {
  const arctanOfInverse = (n: bigint): bigint => {
    let sum = 0n;
    for (let power = (1n << 1280n) / n, k = 1n; power !== 0n; power /= -n * n, k += 2n) sum += power / k;
    return sum;
  };
  return 8n * arctanOfInverse(5n) - 2n * arctanOfInverse(239n);
}

/** The sine of `x` plus some quarter turns, for an angle too large to reduce in doubles. */
function sinOfHugeAngle(x: number, extraQuarterTurns: number): number {
  if (!Number.isFinite(x)) return NaN;
  wideHalfPi ??= computeWideHalfPi();
  const size = Math.abs(x);
  const whole = Math.floor(size);
  // Above 2^20 a double has at most 32 bits of fraction.
  const wide = ((BigInt(whole) << 32n) + BigInt((size - whole) * 0x100000000)) << 1248n;
  const turns = (wide + wideHalfPi / 2n) / wideHalfPi;
  const rest = Number((wide - turns * wideHalfPi) >> 1088n) / Number(1n << 192n);
  const sign = x < 0 ? -1 : 1;
  return sinOfParts(sign * Number(turns & 3n) + extraQuarterTurns, sign * rest);
}

function sinShifted(x: number, extraQuarterTurns: number): number {
  if (!(Math.abs(x) <= LARGEST_QUICK_ANGLE)) return sinOfHugeAngle(x, extraQuarterTurns);
  const turns = Math.floor(x * (1 / HALF_PI) + 0.5);
  const rest = x - turns * HALF_PI_1 - turns * HALF_PI_2 - turns * HALF_PI_3;
  return sinOfParts(turns + extraQuarterTurns, rest);
}

/** The sine of an angle in radians. */
export function sin(x: number): number {
  return x === 0 ? x : sinShifted(x, 0);
}

/** The cosine of an angle in radians. */
export function cos(x: number): number {
  return sinShifted(x, 1);
}

/** The tangent of an angle in radians. */
export function tan(x: number): number {
  return sin(x) / cos(x);
}

const ATAN_OF_QUARTERS = [0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844, QUARTER_PI];

/** For 0 <= x <= 1: the arctangent of the nearest quarter, plus a series for the small angle left. */
function atanUpToOne(x: number): number {
  const quarters = Math.floor(x * 4 + 0.5);
  const t = (x - quarters / 4) / (1 + (x * quarters) / 4);
  const z = t * t;
  const tail = 1 / 11 - z * (1 / 13 - z * (1 / 15 - z * (1 / 17)));
  const series = 1 / 3 - z * (1 / 5 - z * (1 / 7 - z * (1 / 9 - z * tail)));
  return ATAN_OF_QUARTERS[quarters]! + (t - t * z * series);
}

/** The angle of the point (x, y) from the positive x axis, in [-pi, pi]. */
export function atan2(y: number, x: number): number {
  if (x !== x || y !== y) return NaN;
  const across = Math.abs(x);
  const up = Math.abs(y);
  let angle: number;
  if (up === 0) angle = 0;
  else if (up === across) angle = QUARTER_PI;
  else angle = up < across ? atanUpToOne(up / across) : HALF_PI - atanUpToOne(across / up);
  if (x < 0 || (x === 0 && 1 / x < 0)) angle = PI - angle;
  return y < 0 || (y === 0 && 1 / y < 0) ? -angle : angle;
}

/** The angle whose tangent is `x`, in [-pi/2, pi/2]. */
export function atan(x: number): number {
  return atan2(x, 1);
}

/** The angle whose sine is `x`, in [-pi/2, pi/2]. NaN outside [-1, 1]. */
export function asin(x: number): number {
  return atan2(x, Math.sqrt((1 - x) * (1 + x)));
}

/** The angle whose cosine is `x`, in [0, pi]. NaN outside [-1, 1]. */
export function acos(x: number): number {
  return atan2(Math.sqrt((1 - x) * (1 + x)), x);
}
