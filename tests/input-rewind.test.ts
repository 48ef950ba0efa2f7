import fc from "fast-check";
import { Component, SceneTimeKey } from "reprise";
import { InputManagerKey } from "reprise/input";
import { checkpoint, checksum, restore } from "reprise/rewind";
import { describe, expect, it } from "vitest";
import { kernelOf } from "../src/core/internal.js";
import { Level, startGame } from "../src/gameplay/input/input.fixture.js";
import { decodeRecord, encodeRecord, predictRecord, resetInput } from "../src/gameplay/input/internal.js";

const FRAME_MS = 1000 / 144;

/** Writes down everything that input can tell the simulation. */
class Witness extends Component {
  input = this.service(InputManagerKey);
  second;
  log = [];

  onAdd() {
    const { input } = this;
    this.second = input.player(1);
    input.onAction("jump", () => this.log.push("jump"));
    input.onActionReleased("fire", () => this.log.push("ceased"));
    input.onKeyDown("*", (code) => this.log.push(code));
    input.onPointerDown(({ id, button, generation }) => {
      this.log.push(generation);
      if (button === 2) input.consumePointer(id);
    });
    input.onCommand("toggle", (on) => (on ? input.enableGroup("play") : input.disableGroup("play")));
  }

  fixedUpdate() {
    const { input } = this;
    const clock = this.use(SceneTimeKey);
    this.log.push([
      input.isJustPressed("jump", { repeat: true, repeatDelay: 0.03, repeatInterval: 0.02 }),
      input.getHoldDuration("fire", { clock }),
      input.consumeBufferedPress("zoom", 0.1),
      input.getPointerPresses().length,
      input.getPointerPosition().x,
      input.getStick("left").x,
      this.second.isJustReleased("jump"),
    ]);
  }
}

async function startWitnessed(options = {}) {
  const game = await startGame({ groups: { play: ["jump"] }, players: [{}, { actions: {} }], ...options });
  const { frames } = kernelOf(game.engine);
  game.engine.sceneRandom.setSeed(1);
  await game.engine.scenes.replace(new Level());
  const witness = game.engine.scenes.active.spawn("witness").add(new Witness());
  const sample = () => frames.sample(FRAME_MS).input;
  const play = (input, present = true) => frames.simulate({ dtMs: FRAME_MS, input, held: 0 }, present);
  return { ...game, frames, witness, sample, play };
}

const event = fc.oneof(
  fc.tuple(fc.constantFrom("fireKeyDown", "fireKeyUp"), fc.constantFrom("Space", "KeyW", "KeyZ")),
  fc.tuple(
    fc.constantFrom("firePointerDown", "firePointerUp"),
    fc.nat(2),
    fc.constantFrom({}, { id: 4, type: "touch" }),
  ),
  fc.tuple(fc.constant("firePointerMove"), fc.double({ min: -500, max: 500, noNaN: true }), fc.nat(9)),
  fc.tuple(fc.constant("fireGamepadAxis"), fc.constant("leftX"), fc.double({ min: -1, max: 1, noNaN: true })),
  fc.tuple(fc.constant("command"), fc.constant("toggle"), fc.boolean()),
  fc.constantFrom(["fireWheel", 0, -1], ["fireAction", "jump"], ["clearAll"]),
);
const script = fc.array(fc.array(event, { maxLength: 3 }), { minLength: 30, maxLength: 30 });
const seeded = { seed: 11, numRuns: 15 };

function perform(game, events) {
  for (const [method, ...args] of events) game.input[method](...args);
  const records = game.sample();
  game.play(records);
  return records;
}

describe("input under history", () => {
  it("gives the same frames again from a checkpoint in mid-action", async () => {
    await fc.assert(
      fc.asyncProperty(script, async (frames) => {
        const game = await startWitnessed();
        for (const events of frames.slice(0, 13)) perform(game, events);
        const before = checkpoint(game.engine);
        const first = frames.slice(13).map((events) => [perform(game, events), checksum(game.engine)]);
        const log = structuredClone(game.witness.log);
        restore(game.engine, before);
        for (const [records, sum] of first) {
          game.play(records, false);
          expect(checksum(game.engine)).toEqual(sum);
        }
        expect(game.witness.log).toEqual(log);
      }),
      seeded,
    );
  });

  it("keeps the order of presses in an undone future out of the checksum", async () => {
    const { engine, input, run } = await startGame();
    input.fireKeyDown("KeyA");
    input.fireKeyDown("KeyD");
    run(2);
    const before = checkpoint(engine);
    run();
    const sum = checksum(engine);
    input.fireKeyUp("KeyA");
    run();
    input.fireKeyDown("KeyA");
    run();
    restore(engine, before);
    run();
    expect(checksum(engine)).toEqual(sum);
  });

  it("gives a peer with other bindings the same checksums, from the bytes alone", async () => {
    await fc.assert(
      fc.asyncProperty(script, async (frames) => {
        const [game, peer] = [await startWitnessed(), await startWitnessed()];
        peer.input.loadBindings({ jump: ["KeyZ"], fire: [] });
        let received = [];
        let sent = [];
        for (const events of frames) {
          const records = perform(game, events);
          received = records.map((record, at) => decodeRecord(encodeRecord(record, sent[at]), received[at]));
          sent = records;
          peer.play(received);
          expect(checksum(peer.engine)).toEqual(checksum(game.engine));
        }
      }),
      seeded,
    );
  });

  it("leaves nothing held once the devices are let go, whatever came before", async () => {
    await fc.assert(
      fc.asyncProperty(script, async (frames) => {
        const game = await startWitnessed({ groups: { play: [] } });
        for (const events of frames.slice(0, 15)) perform(game, events);
        const before = checkpoint(game.engine);
        for (const events of frames.slice(15)) perform(game, events);
        restore(game.engine, before);
        perform(game, [["clearAll"]]);
        perform(game, []);
        for (const reader of [game.input, game.input.local]) {
          expect(["jump", "fire", "zoom", "left", "right"].filter((name) => reader.isPressed(name))).toEqual(
            [],
          );
          expect(reader.getPointers().filter(({ isDown }) => isDown)).toEqual([]);
        }
      }),
      seeded,
    );
  });

  it("repeats no tap, click or command in a prediction", async () => {
    const game = await startWitnessed();
    const records = perform(game, [["fireKeyDown", "Space"], ["fireKeyUp", "Space"], ["firePointerDown"]]);
    const heard = () => game.witness.log.filter((entry) => !Array.isArray(entry));
    const before = heard();
    game.play(records.map(predictRecord));
    expect(heard()).toEqual(before);
    expect(game.input.isPressed("fire")).toBe(true);
  });

  it("brings back listeners, groups and a claimed press, and keeps bindings", async () => {
    const { engine, input, run } = await startGame({ groups: { play: ["left"] } });
    const heard = [];
    const stop = input.onAction("confirm", () => heard.push("old"));
    input.fireAction("jump");
    run();
    const before = checkpoint(engine);
    stop();
    input.onAction("confirm", () => heard.push("new"));
    input.disableGroup("play");
    input.consumeBufferedPress("jump", 1);
    input.rebind("confirm", "KeyE");
    restore(engine, before);
    input.fireKeyDown("KeyE");
    run();
    expect([heard, input.isGroupEnabled("play"), input.consumeBufferedPress("jump", 1)]).toEqual([
      ["old"],
      true,
      true,
    ]);
  });

  it("has a checksum that devices, sampling and reading do not change", async () => {
    const { engine, input, sample } = await startWitnessed();
    const before = checksum(engine);
    input.fireKeyDown("Space");
    input.command("toggle", false);
    input.localPlayer(5).rebind("jump", "KeyJ");
    input.local.onAction("jump", () => {});
    input.player(7).isJustPressed("jump");
    input.player(7).getPointers();
    sample();
    expect(checksum(engine)).toEqual(before);
  });

  it("reads the live devices while nothing is simulated, and drops the taps made meanwhile", async () => {
    const { engine, input, frames, witness, run } = await startWitnessed();
    const live = [];
    input.local.onAction("jump", () => live.push("jump"));
    const before = checksum(engine);
    input.fireKeyDown("KeyD");
    input.fireKeyDown("Space");
    input.fireKeyUp("Space");
    for (let frame = 0; frame < 31; frame++) frames.present(1000 / 60);
    expect(live).toEqual(["jump"]);
    expect(input.local.getHoldDuration("right")).toBeCloseTo(0.5);
    expect([input.isPressed("right"), checksum(engine)]).toEqual([false, before]);
    run();
    expect(input.isPressed("right")).toBe(true);
    expect(witness.log).not.toContain("jump");
  });

  it("does not queue synthetic input again in a resimulated frame", async () => {
    const { engine, input, sample, play } = await startWitnessed();
    input.onKeyDown("KeyZ", () => input.command("echo"));
    const before = checkpoint(engine);
    input.fireKeyDown("KeyZ");
    const records = sample();
    play(records);
    restore(engine, before);
    play(records, false);
    expect(sample()[0].commands).toEqual([{ name: "echo" }]);
  });

  it("samples the same objects while nothing changes, and leaves out the detail that is not wanted", async () => {
    const { input, sample } = await startWitnessed({
      recorded: { keys: false, pointerPosition: false, analog: false },
    });
    const stir = (amount) => {
      input.firePointerMove(amount, amount);
      input.fireGamepadAxis("rightX", amount / 100);
    };
    input.fireKeyDown("KeyA");
    stir(20);
    const first = sample();
    input.fireKeyDown("KeyZ");
    stir(30);
    expect(first[0].held).toEqual(["left"]);
    expect(sample()).toBe(first);
  });

  it("is alike on two engines after a reset", async () => {
    const [game, peer] = [await startWitnessed(), await startWitnessed()];
    for (const each of [game, peer]) each.witness.entity.destroy();
    perform(game, [["fireKeyDown", "KeyA"]]);
    perform(peer, []);
    expect(checksum(game.engine)).not.toEqual(checksum(peer.engine));
    for (const each of [game, peer]) resetInput(kernelOf(each.engine));
    expect(checksum(game.engine)).toEqual(checksum(peer.engine));
  });
});
