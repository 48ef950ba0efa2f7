import { EventToken, type Entity, type Scene } from "../../core/index.js";
import { BoundMethod, engineClasses, kernelOf, subscribe, wire } from "../../core/internal.js";
import { checkName, checkPositive, checkRecord, checkWhole, refuse } from "./checks.js";
import type { Action, QueryDescriptor } from "./machine/extensions.js";
import { sequencerOf, sequencerToRead } from "./machine/sequencer.js";
import { checkClass } from "./timeline/targets.js";

/** Installs the sequencer in a scene and starts its clocks. Any other call that takes the scene does so too. */
export function plugin(scene: Scene): void {
  sequencerOf("sequence.plugin", scene);
}

/**
 * Names an action for this scene's `call` steps; a later one of that name takes over at the next call.
 * Register it in `onEnter` or `setup`, so that a load does too. It must read no clock and no `Math.random`.
 */
export function registerAction<S extends Scene>(scene: S, name: string, action: Action<S>): void {
  checkName("sequence.registerAction", "name", name);
  const where = `sequence.registerAction("${name}")`;
  if (typeof action !== "function" || Symbol.toStringTag in action) {
    const fix = "An action cannot suspend, so it is not async or a generator: put its waits in the program.";
    refuse(where, "action", "a function that runs to its end", action, fix);
  }
  sequencerOf(where, scene).wiring.actions.set(name, wire(action as Action, name));
}

/** Whether this scene has an action of that name. */
export function hasAction(scene: Scene, name: string): boolean {
  return sequencerToRead("sequence.hasAction", scene).wiring.actions.has(name);
}

/** Names a query for this scene's `waitQuery` steps; a later one of that name takes over its waiters. */
export function registerQuery(scene: Scene, name: string, descriptor: QueryDescriptor): void {
  checkName("sequence.registerQuery", "name", name);
  const where = `sequence.registerQuery("${name}")`;
  checkRecord(where, "descriptor", descriptor ?? null, ["include", "exclude"]);
  const { include = [], exclude = [] } = descriptor;
  for (const [what, classes] of Object.entries({ include, exclude })) {
    if (!Array.isArray(classes)) refuse(where, what, "an array of component classes", classes);
    for (const type of classes) checkClass(where, `each entry of ${what}`, type);
  }
  const { queries } = sequencerOf(where, scene).wiring;
  const candidates = include.length > 0 ? kernelOf(scene).queries.register(include) : undefined;
  queries.set(name, { candidates, exclude: [...exclude] });
}

/** Whether this scene has a query of that name. */
export function hasQuery(scene: Scene, name: string): boolean {
  return sequencerToRead("sequence.hasQuery", scene).wiring.queries.has(name);
}

/** A listener as data, so that a save can carry one that was added in play. */
class EventSignal {
  constructor(
    private readonly scene: Scene,
    private readonly name: string,
  ) {}

  onEvent(_data: unknown, source: Entity | undefined): void {
    if (source === undefined) sequencerOf("sequence.signalOnEvent", this.scene).signal(this.name);
  }
}

/** Raises a signal for each `scene.emit(event)`, until the scene exits. Events of its entities do not count. */
export function signalOnEvent<T>(scene: Scene, name: string, event: EventToken<T>): void {
  const where = "sequence.signalOnEvent";
  checkName(where, "name", name);
  if (!(event instanceof EventToken)) refuse(where, "event", "a token from defineEvent", event);
  sequencerOf(where, scene);
  subscribe(
    scene,
    event.name,
    new BoundMethod(new EventSignal(scene, name), "onEvent"),
    false,
    scene._isTransient,
  );
}

/** Sets the instructions for each tick of the playbacks that start later and name no budget of their own. */
export function setInstructionBudget(scene: Scene, instructions: number): void {
  checkWhole("sequence.setInstructionBudget", "instructions", instructions, 1);
  sequencerOf("sequence.setInstructionBudget", scene).budget = instructions;
}

/** Sets how long a frame is taken to be, 1/60 s at first, by later `wait` steps on the two frame clocks. */
export function setNominalFrameTime(scene: Scene, seconds: number): void {
  checkPositive("sequence.setNominalFrameTime", "seconds", seconds);
  sequencerOf("sequence.setNominalFrameTime", scene).nominalFrameSeconds = seconds;
}

engineClasses({ SequenceEventSignal: EventSignal });
