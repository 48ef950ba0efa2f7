// Components that keep their state in modules and statics, or that point into a module's tables.
import { Component, createCounter, createStore } from "reprise";

let nextId = 0;
export class IdCounter extends Component {
  update() {
    this.out = nextId++;
  }
}

const run = { gold: 0, flags: new Set(), log: [], party: [{ name: "ann", xp: 0 }] };
function earn({ party: [leader] }, xp) {
  leader.xp += xp;
}
export class ModuleObject extends Component {
  update() {
    run.flags.add(++run.gold % 64);
    if (run.gold % 10 === 0) run.log.unshift({ at: run.gold });
    if (run.gold === 60) run.party.unshift({ name: "bob", xp: 0 });
    earn(run, 2);
    this.out = [run.gold, run.flags.size, run.log, run.party];
  }
}

const ITEMS = {
  key: { weight: 1 },
  gem: { weight: 2, use: (n) => n + 2 },
  all: [{ id: "rope" }, { id: "lamp" }],
};
enum Mood {
  Calm,
  Cross,
}
class Direction {
  static Left = new Direction(-1);
  static Right = new Direction(1);
  private constructor(readonly sign) {}
}
export class TablesByIdentity extends Component {
  bag = [];
  facing = Direction.Left;
  counts = new Map();
  frame = 0;
  update() {
    if (++this.frame === 10) this.bag.push(ITEMS.key, ITEMS.all[1]);
    if (this.frame === 12) this.effect = ITEMS.gem.use;
    if (this.frame % 13 === 0)
      this.facing = this.facing === Direction.Left ? Direction.Right : Direction.Left;
    this.counts.set(ITEMS.gem, (this.counts.get(ITEMS.gem) ?? 0) + 1);
    const has = [ITEMS.key, ...ITEMS.all].map((item) => this.bag.includes(item));
    this.out = [
      has,
      this.facing.sign,
      this.counts.get(ITEMS.gem),
      this.effect === ITEMS.gem.use,
      Mood[this.frame % 2],
    ];
  }
}

class Score {
  static #instance;
  static get instance() {
    return (Score.#instance ??= new Score());
  }
  points = 0;
}
export class Singleton extends Component {
  update() {
    this.out = Score.instance.points += 5;
  }
}

class Spark {
  static all = [];
  static spare = [];
  static take() {
    const spark = this.spare.pop() ?? new Spark();
    spark.uses++;
    this.all.push(spark);
  }
  uses = 0;
}
export class StaticPool extends Component {
  update() {
    Spark.take();
    if (Spark.all.length > 6) Spark.spare.push(...Spark.all.splice(0, 4));
    this.out = Spark.all.map(({ uses }) => uses);
  }
}

const roll = (() => {
  let seed = 7;
  return () => (seed = (seed * 48271) % 2147483647);
})();
function* serials() {
  for (let n = 1; ; n++) yield n;
}
const serial = serials();
export class ModuleClosure extends Component {
  update() {
    this.out = [roll(), serial.next().value];
  }
}

const hub = {
  listeners: {},
  on(name, listener) {
    (this.listeners[name] ??= []).push(listener);
    return () => (this.listeners[name] = this.listeners[name].filter((each) => each !== listener));
  },
  emit(name) {
    this.listeners[name]?.forEach((listener) => listener());
  },
};
export class ModuleEventHub extends Component {
  out = 0;
  frame = 0;
  update() {
    if (++this.frame % 30 === 10) this.stop = hub.on("tick", () => this.out++);
    if (this.frame % 30 === 28) this.stop();
    hub.emit("tick");
  }
}

const ages = new WeakMap();
const byName = new Map();
const heights = new Float32Array(8);
export class ModuleCollections extends Component {
  update() {
    ages.set(this, (ages.get(this) ?? 0) + 1);
    byName.set(ages.get(this) % 70, this);
    heights[ages.get(this) % 8] += 0.5;
    this.out = [ages.get(this), byName.size, byName.get(1) === this, [...heights]];
  }
}

let target;
export class ModuleHoldsAnEntity extends Component {
  frame = 0;
  update() {
    if (this.frame++ % 18 === 0) {
      target?.destroy();
      target = this.scene.spawn(`target ${this.frame}`);
    }
    this.out = [target.name, target.scene === this.scene];
  }
}

const profile = createStore((s) => ({ coins: s.counter(), medals: s.set() }));
const lives = createCounter({ default: 3 });
export class ModuleStores extends Component {
  heard = 0;
  onAdd() {
    this.addCleanup(lives.subscribe(() => this.heard++));
  }
  update() {
    profile.coins.increment(1);
    profile.medals.add(profile.coins.value() % 66);
    if (profile.coins.value() % 5 === 0) lives.increment(1);
    this.out = [profile.coins.value(), profile.medals.size(), lives.value(), this.heard];
  }
}

const CARDS = [1, 2, 3, 4, 5];
const MODES = { walk: { next: "run", visits: 0 }, run: { next: "walk", visits: 0 } };
export class ChangedTables extends Component {
  mode = MODES.walk;
  update() {
    CARDS.sort(() => Math.random() - 0.5);
    this.mode = MODES[this.mode.next];
    this.out = [[...CARDS], ++this.mode.visits, MODES.run.visits];
  }
}

export class Clocks extends Component {
  readyAt = 0;
  shots = 0;
  born = new Date();
  update() {
    if (Date.now() >= this.readyAt) [this.readyAt, this.shots] = [Date.now() + 120, this.shots + 1];
    const { random, sin } = Math;
    this.out = [this.shots, performance.now(), new Date() - this.born, random(), sin(this.shots) ** 1.5];
  }
}

export class OnGlobalThis extends Component {
  update() {
    globalThis.idiomScore = (globalThis.idiomScore ?? 0) + 1;
    (globalThis.idiomRun ??= { kills: [] }).kills.push(globalThis.idiomScore);
    this.out = [globalThis.idiomScore, globalThis.idiomRun.kills.length];
  }
}

globalThis.idiomWorld = { day: 0 };
export class MadeOnGlobalThis extends Component {
  update() {
    this.out = ++globalThis.idiomWorld.day;
  }
}

class Slime {}
Slime.prototype.loot = [];
export class OnAPrototype extends Component {
  slime = new Slime();
  update() {
    this.slime.loot.push("goo");
    this.out = this.slime.loot.length;
  }
}

class Dice {
  seed = 1;
  roll() {
    return (this.seed = (this.seed * 48271) % 2147483647);
  }
}
const dice = new Dice();
export class InstanceBesideItsClass extends Component {
  update() {
    this.out = dice.roll();
  }
}

class Goblin {}
export class ChangedPrototypes extends Component {
  update() {
    const shared = Object.getPrototypeOf(this);
    const count = (shared.count = (shared.count ?? 0) + 1);
    Goblin.prototype.speed = count * 2;
    if (count % 25 === 0) shared.cry = () => count;
    this.out = [this.count, new Goblin().speed, this.cry()];
  }
  cry() {
    return 0;
  }
}

class Stamp extends Date {}
const make = (Type) => new Type();
export class AliasedDate extends Component {
  born = new Stamp();
  merge = Object.assign;
  update() {
    this.out = this.merge({}, { age: make(Date) - this.born, at: +make(Stamp) });
  }
}

function spawnId() {
  return (spawnId.last = (spawnId.last ?? 0) + 1);
}
const RULES = Object.freeze({ limits: { lives: 0 } });
// eslint-disable-next-line @typescript-eslint/no-namespace
namespace Weather {
  export let wind = 0;
  export const blow = () => ++wind;
}
export class OddCorners extends Component {
  update() {
    OddCorners.seen = (OddCorners.seen ?? 0) + 1;
    this.out = [spawnId(), ++RULES.limits.lives, Weather.blow(), OddCorners.seen, Date().length > 0];
  }
}

let session;
const newSession = () => ({ wave: 0, timers: [], onWave: [] });
export class ReplacedModuleObject extends Component {
  frame = 0;
  update() {
    if (this.frame++ % 37 === 0) (session = newSession()).onWave.push(() => session.wave * this.frame);
    session.wave++;
    this.out = session.onWave.map((each) => each());
  }
}

const M = Math;
const pick = (list, rng = Math) => list[M.floor(rng.random() * list.length)];
const byChance = () => M.random() - 0.5;
export class AliasedGlobals extends Component {
  rng = Math;
  order = Array.from({ length: 70 }, (_, n) => n);
  update() {
    const [clock, { random, PI }] = [globalThis.performance ?? Date, { random: M.random, PI: M.PI }];
    const { cos } = M;
    const wave = Math[pick(["sin", "exp"])](this.rng?.random() * PI);
    this.order.sort(byChance);
    this.out = [wave, clock.now(), random(), cos(wave), [...this.order]];
  }
}
