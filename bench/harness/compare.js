import { fork } from "node:child_process";

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * Each side's median time, and the median of the first side's time over its time in the same round. A shared
 * machine changes speed from second to second, and the two halves of one round are the likeliest to be alike.
 */
export function summarize(names, times) {
  const bySide = (valueOf) => Object.fromEntries(names.map((name, i) => [name, valueOf(times[i])]));
  return {
    ms: bySide(median),
    ratios: bySide((rounds) => median(rounds.map((ms, round) => times[0][round] / ms))),
  };
}

function reply(child, label) {
  return new Promise((resolve, reject) => {
    const onExit = (code) => reject(new Error(`${label} exited with code ${code}.`));
    child.once("exit", onExit).once("message", (message) => (child.off("exit", onExit), resolve(message)));
  });
}

async function startSide(work, name, size) {
  const label = `The ${name} side of "${work.name}"`;
  const child = fork(new URL("side.js", import.meta.url), [work.name, name, size], {
    execArgv: ["--expose-gc", "--max-old-space-size=4096"],
    env: { ...process.env, NODE_ENV: "production" },
  });
  await reply(child, label);
  return {
    name,
    stop: () => child.kill(),
    ask: (request, options) => (child.send({ request, ...options }), reply(child, label)),
  };
}

/** Throws unless every side computed the same number, but for rounding: peers sum and round in their own ways. */
export function requireAgreement(title, results) {
  const [expected] = Object.values(results);
  if (Object.values(results).every((result) => Math.abs(result - expected) <= 1e-4 * Math.abs(expected)))
    return;
  throw new Error(`The sides of "${title}" did different work: ${JSON.stringify(results)}.`);
}

/** Runs the sides in turn, round after round, and times a frame of each. */
export async function compare(work, size, plan, names = Object.keys(work.sides)) {
  const sides = [];
  try {
    for (const name of names) sides.push(await startSide(work, name, size));
    const checks = {};
    for (const side of sides) checks[side.name] = await side.ask("check");
    requireAgreement(work.title, Object.fromEntries(names.map((name) => [name, checks[name].result])));

    const times = sides.map(() => []);
    for (let round = -plan.warmUpRounds; round < plan.rounds; round++) {
      for (const [i, side] of sides.entries()) {
        const ms = await side.ask("round", { ms: plan.roundMs, clock: plan.clock });
        if (round >= 0) times[i].push(ms);
      }
    }
    return {
      ...summarize(names, times),
      heapBytes: Object.fromEntries(names.map((name) => [name, checks[name].heapBytes])),
      bytesPerFrame:
        work.allocatesNothing && plan.allocationFrames > 0
          ? await sides[0].ask("allocation", { frames: plan.allocationFrames })
          : undefined,
    };
  } finally {
    for (const side of sides) side.stop();
  }
}
