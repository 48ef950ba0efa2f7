// The powers, logarithms and hyperbolics of PortableMath. See portable-math.ts before rearranging any formula.

const LN2 = 0.6931471805599453;
const LN10 = 2.302585092994046;
// ln 2 as a sum. The first part has 32 bits, so its product with any exponent is exact.
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const SMALLEST_NORMAL = 2.2250738585072014e-308;

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** 2^n, for a whole n in [-1022, 1023]. */
function twoTo(n: number): number {
  bits.setUint32(0, (n + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** x * 2^n. Two steps reach the exponents that one double cannot hold. */
function timesTwoTo(x: number, n: number): number {
  if (n > -1023 && n < 1024) return x * twoTo(n);
  return x * twoTo(n >> 1) * twoTo(n - (n >> 1));
}

/** The n that puts x / 2^n between sqrt(1/2) and sqrt(2), for a finite x above 0. */
function exponentOf(x: number): number {
  if (x < SMALLEST_NORMAL) return exponentOf(x * twoTo(54)) - 54;
  bits.setFloat64(0, x);
  // The addend carries into the exponent when the mantissa is above sqrt(2).
  return ((bits.getUint32(0) + 0x95f62) >>> 20) - 1023;
}

/** Taylor series of e^x - 1, good to the last bit for |x| <= ln(2)/2. */
function expm1NearZero(x: number): number {
  const far = 1 / 3628800 + x * (1 / 39916800 + x * (1 / 479001600 + x * (1 / 6227020800)));
  const tail = 1 / 720 + x * (1 / 5040 + x * (1 / 40320 + x * (1 / 362880 + x * far)));
  return x + x * x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x * tail))));
}

/** e^(high + low), where `low` holds what `high` has no bits for. */
function expOfSum(high: number, low: number): number {
  if (high > 710) return Infinity;
  if (high < -746) return 0;
  const n = Math.floor(high * (1 / LN2) + 0.5);
  return timesTwoTo(1 + expm1NearZero(high - n * LN2_HIGH + (low - n * LN2_LOW)), n);
}

/** e to the power `x`. */
export function exp(x: number): number {
  return x === x ? expOfSum(x, 0) : NaN;
}

/** `exp(x) - 1`, without the loss of digits near 0. */
export function expm1(x: number): number {
  if (x === 0) return x;
  return Math.abs(x) < LN2 / 2 ? expm1NearZero(x) : exp(x) - 1;
}

/** With s = (m - 1) / (m + 1), ln m is 2s + s * logTail(s * s). */
function logTail(z: number): number {
  const far = 2 / 15 + z * (2 / 17 + z * (2 / 19 + z * (2 / 21 + z * (2 / 23))));
  return z * (2 / 3 + z * (2 / 5 + z * (2 / 7 + z * (2 / 9 + z * (2 / 11 + z * (2 / 13 + z * far))))));
}

function logNearOne(m: number): number {
  const f = m - 1;
  const s = f / (m + 1);
  // 2s equals f - s * f, and f is exact.
  return f - s * (f - logTail(s * s));
}

/** Any logarithm of a value that is not finite and above 0. */
function logOfSpecial(x: number): number {
  if (x === 0) return -Infinity;
  return x === Infinity ? x : NaN;
}

/** The natural logarithm. */
export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return logOfSpecial(x);
  const n = exponentOf(x);
  return n * LN2_HIGH + (logNearOne(timesTwoTo(x, -n)) + n * LN2_LOW);
}

/** The logarithm to base 2. Exact for a power of 2. */
export function log2(x: number): number {
  if (!(x > 0 && x < Infinity)) return logOfSpecial(x);
  const n = exponentOf(x);
  return n + logNearOne(timesTwoTo(x, -n)) / LN2;
}

/** The logarithm to base 10. Exact for a power of 10, so that it counts digits correctly. */
export function log10(x: number): number {
  const result = log(x) / LN10;
  const whole = Math.round(result);
  return Math.abs(result - whole) < 1e-12 && x === Number(`1e${whole}`) ? whole : result;
}

/** `log(1 + x)`, without the loss of digits near 0. */
export function log1p(x: number): number {
  const sum = 1 + x;
  if (sum === 1 || x === Infinity) return x;
  // The ratio undoes the rounding of the sum.
  return log(sum) * (x / (sum - 1));
}

/** What rounding took from `a * b` (Dekker's product). */
function productError(a: number, b: number): number {
  const aWide = a * 134217729;
  const aHigh = aWide - (aWide - a);
  const aLow = a - aHigh;
  const bWide = b * 134217729;
  const bHigh = bWide - (bWide - b);
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** What rounding took from `a + b` (Knuth's sum). */
function sumError(a: number, b: number): number {
  const sum = a + b;
  const fromB = sum - a;
  return a - (sum - fromB) + (b - fromB);
}

/** x^y for a finite x above 0. The logarithm is carried in two doubles, since y magnifies its error. */
function powByLogarithm(x: number, y: number): number {
  const n = exponentOf(x);
  const m = timesTwoTo(x, -n);
  const divisor = m + 1;
  const s = (m - 1) / divisor;
  const sLow = (m - 1 - s * divisor - productError(s, divisor) - s * sumError(m, 1)) / divisor;
  const lead = n * LN2_HIGH + 2 * s;
  const rest = sumError(n * LN2_HIGH, 2 * s) + 2 * sLow + n * LN2_LOW + s * logTail(s * s);
  const logHigh = lead + rest;
  return expOfSum(y * logHigh, productError(y, logHigh) + y * sumError(lead, rest));
}

function powOfPositive(x: number, y: number): number {
  if (x === 1) return 1;
  if (x === 0 || x === Infinity || Math.abs(y) > 1e20) return x > 1 === y > 0 ? Infinity : 0;
  if (y === 0.5) return Math.sqrt(x);
  if (Number.isInteger(y) && Math.abs(y) <= 64) {
    // Repeated squaring is quicker, and exact whenever the result fits a double.
    let product = 1;
    for (let left = Math.abs(y), square = x; left > 0; left >>= 1, square *= square) {
      if (left & 1) product *= square;
    }
    if (product >= SMALLEST_NORMAL && product < Infinity) return y < 0 ? 1 / product : product;
  }
  return powByLogarithm(x, y);
}

/** `x` to the power `y`. It also stands in for the `**` operator. */
export function pow(x: number, y: number): number {
  if (y === 0) return 1;
  if (x !== x || y !== y) return NaN;
  const size = Math.abs(x);
  if (Math.abs(y) === Infinity) return size === 1 ? NaN : powOfPositive(size, y);
  if (x > 0 || Object.is(x, 0)) return powOfPositive(x, y);
  if (!Number.isInteger(y)) return size === 0 || size === Infinity ? powOfPositive(size, y) : NaN;
  return Number.isInteger(y / 2) ? powOfPositive(size, y) : -powOfPositive(size, y);
}

/** The cube root. Exact for the cube of a whole number. */
export function cbrt(x: number): number {
  if (x === 0 || !Number.isFinite(x)) return x;
  const size = Math.abs(x);
  const guess = exp(log(size) / 3);
  const refined = guess - (guess - size / (guess * guess)) / 3;
  const whole = Math.round(refined);
  const root = whole * whole * whole === size ? whole : refined;
  return x < 0 ? -root : root;
}

/** The square root of the sum of squares, without overflow or underflow on the way. */
export function hypot(...values: number[]): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i]! * values[i]!;
  if (sum > 1e-290 && sum < Infinity) return Math.sqrt(sum);
  if (values.includes(Infinity) || values.includes(-Infinity)) return Infinity;
  const scale = twoTo(sum === Infinity ? -600 : 600);
  sum = 0;
  for (const value of values) sum += value * scale * (value * scale);
  return Math.sqrt(sum) / scale;
}

/** e^x / 2, which stays finite a little longer than e^x. */
function halfExp(x: number): number {
  if (x < 709) return exp(x) / 2;
  const root = exp(x / 2);
  return (root / 2) * root;
}

/** The hyperbolic sine. */
export function sinh(x: number): number {
  if (x < 0) return -sinh(-x);
  if (x > 20) return halfExp(x);
  const t = expm1(x);
  return (t + t / (t + 1)) / 2;
}

/** The hyperbolic cosine. */
export function cosh(x: number): number {
  const half = halfExp(Math.abs(x));
  return half + 0.25 / half;
}

/** The hyperbolic tangent. */
export function tanh(x: number): number {
  if (x < 0) return -tanh(-x);
  if (x > 20) return 1;
  const t = expm1(2 * x);
  return t / (t + 2);
}

/** The inverse hyperbolic sine. */
export function asinh(x: number): number {
  if (x === 0) return x;
  if (x < 0) return -asinh(-x);
  return x > 1e9 ? log(x) + LN2 : log1p(x + (x * x) / (1 + Math.sqrt(1 + x * x)));
}

/** The inverse hyperbolic cosine. NaN below 1. */
export function acosh(x: number): number {
  if (x < 1) return NaN;
  return x > 1e9 ? log(x) + LN2 : log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
}

/** The inverse hyperbolic tangent. NaN outside [-1, 1]. */
export function atanh(x: number): number {
  if (x < 0) return -atanh(-x);
  return x > 1 ? NaN : log1p((2 * x) / (1 - x)) / 2;
}
