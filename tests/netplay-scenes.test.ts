import { Component, SceneManagerKey } from "reprise";
import { InputManagerKey } from "reprise/input";
import { describe, expect, it } from "vitest";
import { Legs, Match, ROUGH, Track, types } from "../src/history/netplay/match.fixture.js";

/** The next scene's loading on each engine, and how often it began. */
const loads = new Map();

class Finish extends Track {
  name = "finish";
  load() {
    const load = loads.get(this.context);
    if (load) load.count++;
    return load?.done;
  }
}

/** Leaves for the finish on a command, or once seat 1 has held "right" for 30 steps. */
class Door extends Component {
  input = this.service(InputManagerKey);
  heldSteps = 0;

  fixedUpdate() {
    this.heldSteps = this.input.player(1).isPressed("right") ? this.heldSteps + 1 : 0;
    const [command] = this.input.player(1).getCommands("go");
    if (!command && this.heldSteps !== 30) return;
    const scenes = this.use(SceneManagerKey);
    const transition = command?.data?.fade ? { duration: 1, tick() {} } : null;
    scenes.replace(new Finish(), { transition }).catch(() => {});
    if (command?.data?.twice) void scenes.replace(new Finish(), { transition });
  }
}

class Hall extends Track {
  onEnter() {
    super.onEnter();
    this.spawn("door").add(new Door());
  }
}

async function inHall(options = {}) {
  const match = await Match.of({ network: ROUGH, scene: () => new Hall(), ...options });
  match.hands = undefined;
  await match.play(60);
  return match;
}

const sceneNames = (match) => match.peers.map(({ engine }) => engine.scenes.active.name);

describe("a scene change in a match", () => {
  it("happens on one frame for all, however long each takes to load", async () => {
    const match = await inHall();
    const [fast, slow] = match.peers;
    let finish;
    loads.set(slow.engine.context, { count: 0, done: new Promise((resolve) => (finish = resolve)) });
    slow.input.command("go");
    await match.play(400);
    expect(sceneNames(match)).toEqual(["finish", "track"]);
    finish();
    await match.agree();
    expect(sceneNames(match)).toEqual(["finish", "finish"]);
    expect(fast.session.frame - fast.legs(0).steps).toBe(slow.session.frame - slow.legs(0).steps);
    expect(loads.get(slow.engine.context).count).toBe(1);
    expect(fast.presence).toEqual([]);
  });

  it("is dropped, unloaded, when only a wrong prediction asked for it", async () => {
    const match = await inHall({ network: { delayMs: 100 } });
    const [guesser, holder] = match.peers;
    loads.set(guesser.engine.context, { count: 0 });
    const door = guesser.engine.scenes.active.findEntity("door").get(Door);
    let longest = 0;
    for (let tick = 0; tick < 80; tick++) {
      holder.input.setActionHeld("right", tick < 28);
      await match.play(1);
      longest = Math.max(longest, door.heldSteps);
    }
    expect(longest).toBe(30);
    await match.agree();
    expect(sceneNames(match)).toEqual(["track", "track"]);
    expect(loads.get(guesser.engine.context).count).toBe(0);
  });

  it.each([{ fade: true }, { fade: true, twice: true }, { twice: true }])(
    "keeps its pace and its sync through %o",
    async (data) => {
      const match = await inHall();
      const spectator = await match.add(2);
      const { session, input } = match.peers[1];
      const before = session.frame;
      input.command("go", data);
      await match.play(200);
      expect(session.frame - before).toBeGreaterThan(150);
      await match.agree();
      expect(sceneNames(match)).toEqual(["finish", "finish", "finish"]);
      expect(spectator.runner(0).get(Legs).steps).toBeGreaterThan(0);
    },
  );

  it("lets the match go on when loading fails everywhere", async () => {
    const match = await inHall();
    const done = Promise.reject(new Error("no such map"));
    done.catch(() => {});
    for (const { engine } of match.peers) loads.set(engine.context, { count: 0, done });
    match.peers[1].input.command("go");
    await match.agree();
    expect(sceneNames(match)).toEqual(["track", "track"]);
  });

  it.each([
    ["a save", { types: { ...types, Hall, Finish, Door } }],
    ["the start option", { start: (engine) => engine.scenes.push(new Hall()) }],
  ])("is no obstacle to a player who comes back by %s", async (_, options) => {
    const match = await inHall(options);
    match.peers[1].input.command("go", { fade: true });
    await match.play(150);
    match.peers[0].asleep = true;
    await match.play(300);
    match.peers[0].asleep = false;
    await match.until(() => match.peers[1].presence.length === 2);
    await match.agree();
    expect(sceneNames(match)).toEqual(["finish", "finish"]);
  });

  it("is refused when one peer asks from outside the simulation", async () => {
    const match = await inHall();
    await expect(match.peers[0].engine.scenes.replace(new Finish())).rejects.toThrow(/input\.command/);
    await match.agree();
  });
});
