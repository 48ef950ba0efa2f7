const [LEFT, WIDTH, ROW] = [230, 470, 24];
const [LOWEST, HIGHEST] = [1 / 16, 16];

/** An SVG with a bar per target: the measured ratio over the target's, on a log scale around 1. */
export function chart(bars) {
  const xOf = (share) =>
    LEFT +
    (WIDTH * Math.log(Math.min(Math.max(share, LOWEST), HIGHEST) / LOWEST)) / Math.log(HIGHEST / LOWEST);
  const middle = xOf(1);
  const height = (bars.length + 2) * ROW;
  const rows = bars.map(({ label, share }, i) => {
    const y = (i + 1.5) * ROW;
    const x = xOf(share);
    return [
      `<text x="${LEFT - 10}" y="${y + 13}" text-anchor="end">${label}</text>`,
      `<rect x="${Math.min(x, middle).toFixed(1)}" y="${y}" width="${Math.abs(x - middle).toFixed(1)}" height="17" fill="${share <= 1 ? "#2a9d6f" : "#d1495b"}"/>`,
      `<text x="${share <= 1 ? middle + 6 : middle - 6}" y="${y + 13}" text-anchor="${share <= 1 ? "start" : "end"}">${share.toFixed(2)}</text>`,
    ].join("");
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="720" height="${height}" font-family="sans-serif" font-size="13" fill="#222">
<rect width="720" height="${height}" fill="#fff"/>
<text x="${middle}" y="20" text-anchor="middle">Time taken over time allowed: left of the line is met</text>
${rows.join("\n")}
<path d="M${middle} 30V${height - 8}" stroke="#222"/>
</svg>
`;
}
