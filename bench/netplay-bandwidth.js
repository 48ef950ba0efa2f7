// How many bytes a second does a player send to each peer? The target is at most 4,000.
//
//   node bench/netplay-bandwidth.js [--tiny] [--only WORD]
//
// The network and the clock are simulated, so the figures are the same on any machine: 160 ms there and back,
// 20 ms of jitter, 10% loss, duplicates and garbage. Bytes are the session's own, without the transport's headers.
// The peer is the plainest protocol that survives loss: every unacknowledged record as JSON, in every frame.
import { parseArgs } from "node:util";
import { register } from "tsx/esm/api";

register();
const { createRandomService, createTestEngine } = await import("../src/core/index.ts");
const { kernelOf } = await import("../src/core/internal.ts");
const { InputManagerKey, InputPlugin } = await import("../src/gameplay/input/index.ts");
const { MemoryNetwork, startSession } = await import("../src/history/netplay/index.ts");

const { values: flags } = parseArgs({
  options: { tiny: { type: "boolean" }, only: { type: "string", default: "" } },
});
const SECONDS = flags.tiny ? 3 : 60;
const TARGET_BYTES = 4000;
const STEP_MS = 1000 / 60;
const STICK_AXES = ["leftX", "leftY", "rightX", "rightY"];

function keys(input, beat) {
  const held = { KeyA: beat % 53 < 15, KeyD: beat % 71 > 40, Space: beat % 23 < 4 };
  for (const [code, down] of Object.entries(held)) input[down ? "fireKeyDown" : "fireKeyUp"](code);
}

const hands = {
  idle() {},
  "keys, 9 changes a second": keys,
  "keys and a stick that never rests"(input, beat) {
    keys(input, beat);
    input.fireGamepadAxis("leftX", Math.cos(beat / 20));
    input.fireGamepadAxis("leftY", Math.sin(beat / 20));
  },
  "keys and a mouse that never rests"(input, beat) {
    keys(input, beat);
    input.firePointerMove(
      400 + Math.round(200 * Math.cos(beat / 30)),
      300 + Math.round(200 * Math.sin(beat / 30)),
    );
  },
  "keys and two erratic sticks"(input, beat, hand) {
    keys(input, beat);
    for (const axis of STICK_AXES) input.fireGamepadAxis(axis, hand.flick(axis, beat));
  },
  "keys and an erratic mouse"(input, beat, hand) {
    keys(input, beat);
    input.firePointerMove(400 + 400 * hand.flick("x", beat), 300 + 300 * hand.flick("y", beat));
  },
  // In the rest, each reading owes nothing to the one before, which no hand manages.
  "keys and noise on one stick"(input, beat, { random }) {
    keys(input, beat);
    for (const axis of ["leftX", "leftY"]) input.fireGamepadAxis(axis, random.range(-1, 1));
  },
  "keys and noise on all six axes"(input, beat, { random }) {
    keys(input, beat);
    for (const axis of STICK_AXES) input.fireGamepadAxis(axis, random.range(-1, 1));
    for (const axis of ["leftTrigger", "rightTrigger"]) input.fireGamepadAxis(axis, random.range(0, 1));
  },
  "keys and noise on the mouse"(input, beat, { random }) {
    keys(input, beat);
    input.firePointerMove(random.range(0, 800), random.range(0, 600));
  },
};

/** Darts to a new place six times a second, and trembles on the way. */
class Hand {
  axes = {};

  constructor(seed) {
    this.random = createRandomService(seed);
  }

  /** The next reading of an axis, from -1 to 1. */
  flick(name, beat) {
    const axis = (this.axes[name] ??= { at: 0, goal: 0 });
    if (beat % 10 === 0) axis.goal = this.random.range(-0.98, 0.98);
    axis.at += (axis.goal - axis.at) * 0.35;
    return axis.at + this.random.range(-0.02, 0.02);
  }
}

async function measure(players, play) {
  let ms = 0;
  const network = new MemoryNetwork({
    now: () => ms,
    delayMs: 80,
    jitterMs: 20,
    loss: 0.1,
    duplication: 0.05,
    garbage: 0.05,
  });
  const bytesBySecond = new Array(SECONDS + 1).fill(0);
  const peers = [];
  for (let id = 0; id < players; id++) {
    const actions = { left: ["KeyA"], right: ["KeyD"], attack: ["Space"] };
    const engine = await createTestEngine({ seed: 1 }, [new InputPlugin({ actions })]);
    const end = network.transport(id);
    const send = (to, bytes) => {
      if (id === 0 && to === 1) bytesBySecond[Math.floor(ms / 1000)] += bytes.length;
      end.send(to, bytes);
    };
    const session = startSession(engine, { transport: { ...end, send }, players, localPlayer: id });
    peers.push({ engine, session, input: engine.context.resolve(InputManagerKey), hand: new Hand(id + 1) });
  }
  const { frames } = kernelOf(peers[0].engine);
  let jsonBytes = 0;
  frames.onStart.add(
    ({ input }) => (jsonBytes += frames.resimulating ? 0 : JSON.stringify(input[0]).length + 1),
  );
  for (let tick = 0; tick < SECONDS * 60; tick++) {
    ms += STEP_MS;
    network.deliver();
    peers.forEach(({ engine, input, hand }, id) => {
      play(input, tick + id * 17, hand);
      engine.loop.tick(STEP_MS);
    });
  }
  // The first second holds the handshake.
  const seconds = bytesBySecond.slice(1, SECONDS);
  const mean = seconds.reduce((sum, bytes) => sum + bytes) / seconds.length;
  const jsonMean = (jsonBytes / SECONDS) * (160 / STEP_MS);
  return {
    "mean B/s": Math.round(mean),
    "worst second": Math.max(...seconds),
    "of JSON's": Number((mean / jsonMean).toFixed(2)),
    "frames run": `${((100 * peers[0].session.frame) / (SECONDS * 60)).toFixed(1)}%`,
    target: Math.max(...seconds) <= TARGET_BYTES ? "met" : "missed",
  };
}

const rows = [];
for (const [input, play] of Object.entries(hands)) {
  if (!input.includes(flags.only)) continue;
  for (const players of [2, 4]) rows.push({ input, players, ...(await measure(players, play)) });
}
console.table(rows);
