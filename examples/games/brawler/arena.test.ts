import { advanceFrames, SceneTimeKey } from "reprise";
import { Abilities, Health, HitDealt, HitGuarded } from "reprise/abilities";
import { InputManagerKey } from "reprise/input";
import { RigidBodyComponent } from "reprise/physics";
import { checkpoint, checksum, playReplay, record, restore, syncTest } from "reprise/rewind";
import { loadGame, saveGame } from "reprise/save";
import { expect, it, onTestFinished } from "vitest";
import { Arena } from "./arena.js";
import { decide, press } from "./bot.fixture.js";
import { Stats } from "./fighter.js";
import { Brain, Foe } from "./foes.js";
import startGame, { createEngine } from "./game.js";
import { Quaked } from "./steps.js";

async function start({ players = 1, seed = 1 } = {}) {
  const engine = await startGame(createEngine({ seed }, players), players);
  onTestFinished(() => engine.destroy());
  const arena = engine.scenes.active;
  const hold = (held, frames) => {
    press(engine, held);
    advanceFrames(engine, frames);
  };
  const steer = () => {
    for (let seat = 0; seat < players; seat++) press(engine, decide(engine, seat), seat);
  };
  const play = (frames, isDone = () => false) => {
    for (let frame = 0; frame < frames && !isDone(); frame++) {
      steer();
      advanceFrames(engine, 1);
    }
  };
  return { engine, arena, match: arena.match, hero: arena.match.heroes[0], hold, steer, play };
}

/** The hero and one tough imp, with the waves held back. */
async function spar({ isAwake = false, distance = 55 } = {}) {
  const game = await start();
  const { arena, match, hero } = game;
  match.enabled = false;
  const foe = arena.spawn(Foe, {
    breed: "imp",
    position: hero.position.add({ x: distance, y: 0 }),
    toughness: 10,
  });
  foe.get(Brain).enabled = isAwake;
  const damage = [];
  hero.on(HitDealt, ({ data }) => damage.push(data.damage));
  return { ...game, foe, damage, abilities: hero.get(Abilities) };
}

it.each([1, 2])(
  "is won by %i bot(s), and then starts over",
  async (players) => {
    const { match, play } = await start({ players });
    play(9000, () => match.state === "won" || match.state === "lost");
    expect([match.state, match.wave]).toEqual(["won", 3]);
    play(400, () => match.state === "ready");
    expect([match.wave, ...match.heroes.map((hero) => hero.get(Health).hp)]).toEqual([
      0,
      ...Array(players).fill(100),
    ]);
  },
  120_000,
);

it("is lost by a hero who does nothing, and then starts over", async () => {
  const { match, arena, hold } = await start();
  for (let i = 0; i < 300 && match.state !== "lost"; i++) hold({}, 10);
  expect(match.state).toBe("lost");
  hold({}, 300);
  expect([match.state, match.heroes[0].isDown, arena.findEntities({ name: "Foe" })]).toEqual([
    "ready",
    false,
    [],
  ]);
});

it("chains three blows, each with a hitstop", async () => {
  const { arena, hold, damage } = await spar();
  const frozenAfter = new Set();
  for (let frame = 0; frame < 120 && damage.length < 3; frame++) {
    hold({ attack: frame % 8 < 4 }, 1);
    if (arena.use(SceneTimeKey).isFrozen) frozenAfter.add(damage.length);
  }
  expect([damage, [...frozenAfter]]).toEqual([
    [8, 10, 16],
    [1, 2, 3],
  ]);
});

it.each([
  [30, 14],
  [70, 36],
])("turns a hold of %i frames into a blow of %i", async (frames, expected) => {
  const { hold, damage } = await spar();
  hold({ attack: true }, frames);
  hold({}, 40);
  expect(damage).toEqual([8, expected]);
});

it("cancels a blow into a dash, which passes through a foe", async () => {
  const { hold, damage, abilities, hero, foe } = await spar();
  hold({ attack: true }, 1);
  hold({ dash: true }, 2);
  expect(abilities.activeId()).toBe("dash");
  hold({}, 20);
  expect(damage).toEqual([]);
  expect(hero.position.x).toBeGreaterThan(foe.position.x + 40);
});

it.each([
  ["blocked", 0, 98, 340],
  ["parried", 0.35, 100, 328],
])("has %s a club when the guard rose %f s into its swing", async (expected, delay, hp, foeHp) => {
  const { hold, hero, foe } = await spar({ isAwake: true });
  const outcomes = [];
  hero.on(HitGuarded, ({ outcome }) => outcomes.push(outcome));
  for (let i = 0; i < 200 && !(foe.get(Abilities).active()?.elapsed >= delay); i++) hold({}, 1);
  hold({ guard: true }, 45);
  expect([outcomes, hero.get(Health).hp, foe.get(Health).hp]).toEqual([[expected], hp, foeHp]);
});

it("throws what the loadout has", async () => {
  const { hold, damage, hero } = await spar({ distance: 200 });
  for (const action of ["throw", "swap", "throw"]) {
    hold({ [action]: true }, 2);
    hold({}, 50);
  }
  expect([hero.weapon, damage]).toEqual(["hammer", [7, 14]]);
});

it("drinks in the middle of a blow, and gets no second potion from a swap", async () => {
  const { hold, hero, abilities } = await spar();
  hero.get(Health).hp = 10;
  hold({ attack: true, potion: true }, 3);
  expect([abilities.activeId(), abilities.activeId("item")]).toEqual(["attack", "potion"]);
  for (const action of ["none", "swap", "potion"]) hold({ [action]: true }, 60);
  expect([hero.weapon, hero.get(Health).hp]).toEqual(["hammer", 50]);
});

it("rewinds and loads the warlord's scripts at each kind of await", async () => {
  const [{ engine, arena, match, hero }, other] = [await start(), await start({ seed: 2 })];
  match.enabled = false;
  const position = hero.position.add({ x: 260, y: 0 });
  const boss = arena.spawn(Foe, { breed: "warlord", position, toughness: 1 });
  const [abilities, health, stats] = [Abilities, Health, Stats].map((type) => boss.get(type));
  const stamps = [];
  boss.on(Quaked, ({ radius }) => radius % 40 === 0 && stamps.push(radius));
  const runUntil = (isThere) => {
    for (let frame = 0; frame < 600 && !isThere(); frame++) advanceFrames(engine, 1);
    expect(isThere()).toBeTruthy();
  };
  /** Runs on until `isThere`, and then does so again after a restore, and after a load. */
  const cross = async (isThere) => {
    const [before, file, from] = [
      checkpoint(engine),
      JSON.stringify(saveGame(engine)),
      engine.loop.frameCount,
    ];
    expect(isThere()).toBeFalsy();
    runUntil(isThere);
    const [frames, sum] = [engine.loop.frameCount - from, checksum(engine)];
    restore(engine, before);
    expect(isThere()).toBeFalsy();
    await loadGame(other.engine, JSON.parse(file));
    for (const each of [engine, other.engine]) advanceFrames(each, frames);
    expect([checksum(engine), checksum(other.engine)]).toEqual([sum, sum]);
  };

  advanceFrames(engine, 20);
  await cross(() => boss.position.x < position.x - 20);
  await cross(() => abilities.activeId() === "attack");
  health.hp = 100;
  await cross(() => stamps.length === 2);
  await cross(() => stats.haste === 1);
  expect(stamps).toEqual([40, 80, 120]);
  health.takeDamage(100);
  advanceFrames(engine, 10);
  await cross(() => boss.isDestroyed);
});

it("gives the second hero its own keys and gamepad", async () => {
  const { engine, match } = await start({ players: 2 });
  const input = engine.context.resolve(InputManagerKey);
  input.fireKeyDown("ArrowRight");
  input.fireGamepadAxis("leftX", -1, 0);
  advanceFrames(engine, 10);
  expect(match.heroes.map((hero) => Math.sign(hero.get(RigidBodyComponent).velocityX))).toEqual([-1, 1]);
});

it("takes its waves and walls from the map, and starts over on the menu's command", async () => {
  const { engine, arena, match, hero, hold } = await start();
  hold({ left: true }, 150);
  expect([match.waves, match.foes.map(({ breed }) => breed)]).toEqual([4, ["imp", "imp", "imp"]]);
  expect(hero.position.x).toBeCloseTo(96 + hero.radius, -1);
  engine.context.resolve(InputManagerKey).command("restart");
  hold({}, 2);
  expect([match.state, hero.isDestroyed, arena.findByKey("hero").position.x]).toEqual(["ready", true, 528]);
});

it("refuses a third player", () => {
  expect(() => new Arena({ players: 3 })).toThrow("players must be 1 or 2, got 3");
});

it("passes the sync test with two players", async () => {
  const { engine, steer, match } = await start({ players: 2 });
  syncTest(engine, { frames: 600, input: steer });
  expect(match.wave).toBeGreaterThan(0);
}, 120_000);

it("goes on from a save as it would have, all through a match and into the next", async () => {
  const [game, other] = [await start({ players: 2 }), await start({ players: 2, seed: 2 })];
  const seen = [];
  while (!(seen.includes("won") && seen.at(-1) === "fight") && seen.length < 40) {
    game.play(171);
    seen.push(game.match.state);
    await loadGame(other.engine, JSON.parse(JSON.stringify(saveGame(game.engine))));
    for (const { play } of [game, other]) play(40);
    expect(checksum(other.engine)).toBe(checksum(game.engine));
  }
  expect(seen).toContain("won");
}, 120_000);

it("plays a replay to the same fight", async () => {
  const [game, other] = [await start(), await start()];
  const recorder = record(game.engine);
  game.play(400);
  await playReplay(other.engine, recorder.stop());
  expect(checksum(other.engine)).toBe(checksum(game.engine));
});
