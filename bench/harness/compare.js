import { fork } from "node:child_process";

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * The median of one side's time over another's in the same round. A shared machine changes speed from second to
 * second, and the parts of one round are the likeliest to be alike.
 */
export function ratio(side, other) {
  return median(side.times.map((ms, round) => ms / other.times[round]));
}

/** Runs a trial's rounds, and adds to each side's `times`. `timeOf` runs one round of the side at an index. */
export async function takeTurns(sides, plan, timeOf) {
  for (let round = -plan.warmUpRounds; round < plan.rounds; round++) {
    // Backward in every other round: a side may still be collecting garbage in the next one's turn.
    const order = round % 2 === 0 ? [...sides.keys()] : [...sides.keys()].reverse();
    for (const i of order) {
      const ms = await timeOf(i);
      if (round >= 0) sides[i].times.push(ms);
    }
  }
}

function reply(child, label) {
  return new Promise((resolve, reject) => {
    const onExit = (code) => reject(new Error(`${label} exited with code ${code}.`));
    child.once("exit", onExit).once("message", (message) => (child.off("exit", onExit), resolve(message)));
  });
}

async function startSide(work, { name, size }) {
  const label = `The ${name} side of "${work.name}"`;
  const child = fork(new URL("side.js", import.meta.url), [work.name, name, size], {
    execArgv: ["--expose-gc", "--max-old-space-size=4096"],
    env: { ...process.env, NODE_ENV: "production" },
  });
  await reply(child, label);
  return {
    stop: () => child.kill(),
    ask: (request, options) => (child.send({ request, ...options }), reply(child, label)),
  };
}

/** Throws unless the sides of each size computed the same number, but for rounding: peers sum in their own ways. */
export function requireAgreement(title, sides) {
  for (const { size, result: expected } of sides) {
    const alike = sides.filter((side) => side.size === size);
    if (alike.every(({ result }) => Math.abs(result - expected) <= 1e-4 * Math.abs(expected))) continue;
    const results = alike.map(({ name, result }) => `${name} ${result}`).join(", ");
    throw new Error(`The sides of "${title}" did different work at size ${size}: ${results}.`);
  }
}

async function runTrial(work, sides, plan, isLast) {
  const running = [];
  try {
    for (const side of sides) running.push(await startSide(work, side));
    for (const [i, side] of sides.entries()) Object.assign(side, await running[i].ask("check"));
    requireAgreement(work.title, sides);
    await takeTurns(sides, plan, (i) => running[i].ask("round", { ms: plan.roundMs, clock: plan.clock }));
    if (isLast && work.allocatesNothing)
      sides[0].bytesPerFrame = await running[0].ask("allocation", { frames: plan.allocationFrames });
  } finally {
    for (const side of running) side.stop();
  }
}

/**
 * Runs the sides, each a `{ name, size, times }`, in turn, round after round, and adds what it measures to them.
 * V8 optimises one program differently from one process to the next, so each trial starts new processes.
 */
export async function compare(work, sides, plan) {
  for (let trial = 1; trial <= plan.trials; trial++) await runTrial(work, sides, plan, trial === plan.trials);
}
