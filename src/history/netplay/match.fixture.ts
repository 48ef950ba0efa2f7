import { Component, createTestEngine, Entity, RandomKey, Scene, Transform } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { MemoryNetwork, PLAYER_LEFT, PLAYER_RETURNED, startSession } from "reprise/netplay";

export const STEP_MS = 1000 / 60;
/** 160 ms there and back, and every fault. */
export const ROUGH = { delayMs: 80, jitterMs: 20, loss: 0.1, duplication: 0.05, garbage: 0.05 };

export class Fuse extends Component {
  life = 12;

  fixedUpdate() {
    if (--this.life <= 0) this.entity.destroy();
  }
}

export class Spark extends Entity {
  setup() {
    this.add(new Fuse());
  }
}

export class Legs extends Component {
  input = this.service(InputManagerKey);
  transform = this.sibling(Transform);
  steps = 0;
  luck = 0;
  /** Each command, with the step on which it came. */
  heard = [];

  constructor(public seat = 0) {
    super();
  }

  fixedUpdate() {
    const player = this.input.player(this.seat);
    this.steps++;
    this.transform.translate(player.getAxis("left", "right") * 2, 0);
    for (const { name, data } of player.getCommands())
      this.heard.push([name, this.steps, JSON.stringify(data)?.length]);
    if (!player.isJustPressed("fire")) return;
    this.luck += this.use(RandomKey).float();
    this.scene.spawn(Spark);
  }
}

export class Runner extends Entity {
  setup({ seat }) {
    this.add(new Transform());
    this.add(new Legs(seat));
  }
}

export class Track extends Scene {
  name = "track";
  runners = [];

  constructor(public seats = 2) {
    super();
  }

  onEnter() {
    for (let seat = 0; seat < this.seats; seat++) this.runners.push(this.spawn(Runner, { seat }));
  }
}

export const types = { Track, Runner, Legs, Spark, Fuse };

/** The comings and goings that a peer's game has seen for one seat. */
export const presenceSeen = (peer, seat) =>
  peer.legs(seat).heard.filter(([name]) => name === PLAYER_LEFT || name === PLAYER_RETURNED);

/** About six changes a second, in a pattern of each seat's own. */
export function busyHands({ input, id }, tick) {
  const beat = tick + id * 17;
  input.setActionHeld("left", beat % 53 < 15);
  input.setActionHeld("right", beat % 71 > 40);
  input.setActionHeld("fire", beat % 47 < 3);
}

/** Engines on one faulty network and one clock. */
export class Match {
  ms = 0;
  ticks = 0;
  peers = [];
  hands = busyHands;

  constructor({ players = 2, network = {}, ...options } = {}) {
    this.players = players;
    this.options = options;
    this.network = new MemoryNetwork({ now: () => this.ms, seed: 5, ...network });
  }

  /** A match with every seat taken. */
  static async of(options) {
    const match = new Match(options);
    for (let id = 0; id < match.players; id++) await match.add(id);
    return match;
  }

  /** Starts a peer. One that had this id is gone without a word, as after a reload. */
  async add(id, overrides = {}) {
    const {
      seed = 7,
      scene = () => new Track(this.players),
      prepare,
      plugins,
      boot,
      ...options
    } = { ...this.options, ...overrides };
    const actions = { left: ["KeyA"], right: ["KeyD"], fire: ["Space"] };
    const engine = await (boot?.() ??
      createTestEngine({ seed, logger: { output() {} } }, [
        new InputPlugin({ actions }),
        ...(plugins?.() ?? []),
      ]));
    await engine.scenes.push(scene());
    await prepare?.(engine);
    const transport = this.network.transport(id);
    const session = startSession(engine, {
      transport,
      players: this.players,
      localPlayer: id,
      ...options,
      ...(options.start && { start: () => options.start(engine) }),
    });
    const runner = (seat) => engine.scenes.all[0].runners[seat];
    const peer = {
      id,
      engine,
      session,
      input: engine.context.resolve(InputManagerKey),
      asleep: false,
      desyncs: [],
      errors: [],
      presence: [],
      runner,
      legs: (seat) => runner(seat).get(Legs),
    };
    session.onDesync((error) => peer.desyncs.push(error));
    session.onError((error) => peer.errors.push(error));
    session.onPresence((change) => peer.presence.push(change));
    return (this.peers[id] = peer);
  }

  /** Runs ticks with no pause for promises. */
  run(ticks, dtMs = STEP_MS) {
    for (let i = 0; i < ticks; i++) {
      this.ms += dtMs;
      this.ticks++;
      this.network.deliver();
      for (const peer of this.peers) {
        if (!peer || peer.asleep) continue;
        this.hands?.(peer, this.ticks);
        peer.engine.loop.tick(dtMs * (peer.clockRate ?? 1));
      }
    }
  }

  /** Runs ticks, and lets promises settle between them. */
  async play(ticks) {
    for (let i = 0; i < ticks; i++) {
      this.run(1);
      await new Promise(setImmediate);
    }
  }

  /** Plays until `isDone`, and gives the ticks that it took. */
  async until(isDone, limit = 1800) {
    for (let ticks = 0; ticks < limit; ticks++) {
      if (isDone()) return ticks;
      await this.play(1);
    }
    throw new Error(
      `Still waiting for ${isDone}. Statuses: ${this.peers.map((peer) => peer.session.status)}.`,
    );
  }

  /** Plays on, and throws unless these peers do, reach a new checked frame, and agree on it. */
  async agree(peers = this.peers.filter(Boolean)) {
    const frame = Math.ceil(Math.max(...peers.map((peer) => peer.session.frame)) / 10) * 10 + 60;
    await this.until(() => peers.every((peer) => peer.session.confirmedFrame >= frame), 400);
    const sums = new Set(peers.map((peer) => peer.session.checksumAt(frame)));
    const trouble = peers.flatMap((peer) => [...peer.desyncs, ...peer.errors]);
    if (trouble.length > 0) throw trouble[0];
    if (sums.size > 1 || sums.has(undefined))
      throw new Error(`Frame ${frame} has the checksums ${[...sums]}.`);
  }
}
