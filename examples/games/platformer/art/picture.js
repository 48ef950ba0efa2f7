import { crc32, deflateSync } from "node:zlib";

/** A repeatable number from 0 to 1 for a pair of whole numbers. */
export function noise(x, y = 0) {
  let n = Math.imul(x + 1013, 374761393) ^ Math.imul(y + 71, 668265263);
  n = Math.imul(n ^ (n >>> 13), 1274126177);
  return ((n ^ (n >>> 16)) >>> 0) / 2 ** 32;
}

/** A threshold from 0 to 1 that turns a gradient into an ordered dither. */
export const dither = (x, y) =>
  ([0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5][(y & 3) * 4 + (x & 3)] + 0.5) / 16;

export function mix(from, to, share) {
  const channel = (shift) =>
    Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** Pixels that are `0xRRGGBB`, or `undefined` where it is clear. */
export class Picture {
  constructor(width, height) {
    Object.assign(this, { width, height, pixels: Array.from({ length: width * height }) });
  }

  get(x, y) {
    return x >= 0 && x < this.width ? this.pixels[y * this.width + x] : undefined;
  }

  set(x, y, color) {
    [x, y] = [Math.floor(x), Math.floor(y)];
    if (color !== undefined && x >= 0 && y >= 0 && x < this.width && y < this.height)
      this.pixels[y * this.width + x] = color;
    return this;
  }

  /** `color` may be a function of the place within the rectangle. */
  rect(left, top, width, height, color) {
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++)
        this.set(left + x, top + y, typeof color === "function" ? color(x, y) : color);
    return this;
  }

  paint(color) {
    return this.rect(0, 0, this.width, this.height, color);
  }

  /** An ellipse, lit from the top left when it is given several shades from light to dark. */
  blob(centerX, centerY, radiusX, radiusY, ...shades) {
    return this.paint((x, y) => {
      const [u, v] = [(x + 0.5 - centerX) / radiusX, (y + 0.5 - centerY) / radiusY];
      if (u * u + v * v > 1) return undefined;
      return shades[
        Math.min(shades.length - 1, Math.floor((Math.hypot(u + 0.35, v + 0.5) / 1.55) * shades.length))
      ];
    });
  }

  /** Rows of letters, parted by white space, with a colour for each letter. */
  letters(left, top, rows, colors) {
    rows
      .trim()
      .split(/\s+/)
      .forEach((row, y) => [...row].forEach((letter, x) => this.set(left + x, top + y, colors[letter])));
    return this;
  }

  draw(other, left, top) {
    return this.rect(left, top, other.width, other.height, (x, y) => other.get(x, y));
  }

  crop(left, top, width, height) {
    return new Picture(width, height).draw(this, -left, -top);
  }

  outlined(color, diagonals = false) {
    const near = [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
      ...(diagonals
        ? [
            [1, 1],
            [-1, 1],
            [1, -1],
            [-1, -1],
          ]
        : []),
    ];
    return new Picture(this.width, this.height).paint(
      (x, y) =>
        this.get(x, y) ??
        (near.some(([dx, dy]) => this.get(x + dx, y + dy) !== undefined) ? color : undefined),
    );
  }

  png() {
    const stride = this.width * 4 + 1;
    const rows = Buffer.alloc(stride * this.height);
    this.pixels.forEach((color, i) => {
      if (color !== undefined)
        rows.writeUInt32BE(color * 256 + 255, Math.floor(i / this.width) * stride + 1 + (i % this.width) * 4);
    });
    const word = (value) => Buffer.of(value >>> 24, value >>> 16, value >>> 8, value);
    const chunk = (name, data) => {
      const body = Buffer.concat([Buffer.from(name), data]);
      return Buffer.concat([word(data.length), body, word(crc32(body))]);
    };
    return Buffer.concat([
      Buffer.from("89504e470d0a1a0a", "hex"),
      chunk("IHDR", Buffer.concat([word(this.width), word(this.height), Buffer.of(8, 6, 0, 0, 0)])),
      chunk("IDAT", deflateSync(rows, { level: 9 })),
      chunk("IEND", Buffer.alloc(0)),
    ]);
  }
}

/** Pictures of one size, in rows. */
export function sheetOf(pictures, columns) {
  const { width, height } = pictures[0];
  const sheet = new Picture(width * columns, height * Math.ceil(pictures.length / columns));
  pictures.forEach((picture, i) =>
    sheet.draw(picture, (i % columns) * width, Math.floor(i / columns) * height),
  );
  return sheet;
}
