import { Phase, System } from "../../core/index.js";
import type { Kernel } from "../../core/internal.js";
import type { InputFeed } from "./input-feed.js";
import type { LocalDevices } from "./local-devices.js";
import { closeFrame, openStep, type InputState } from "./state/input-state.js";

/** The parts of one engine's input that its systems drive. */
export interface InputParts {
  readonly kernel: Kernel;
  readonly simulated: InputFeed;
  readonly live: InputFeed;
  readonly devices: LocalDevices;
}

abstract class InputSystem extends System {
  override readonly runs = "always";

  constructor(protected readonly parts: InputParts) {
    super();
  }

  protected forRunningFeeds(act: (state: InputState) => void): void {
    const { kernel, simulated, live } = this.parts;
    if (kernel.simulating) act(simulated.state);
    if (kernel.presenting) act(live.state);
  }
}

/** Derives the frame's edges and holds from its records, and calls the listeners. */
export class InputPollSystem extends InputSystem {
  readonly phase = Phase.EarlyUpdate;
  override readonly priority = -100;

  update(dt: number): void {
    const { kernel, simulated, devices } = this.parts;
    if (kernel.presenting) devices.present(dt);
    if (kernel.simulating) simulated.advance(dt);
  }
}

/** Hands each fixed step the edges that no step has seen, ahead of any system that may ask. */
export class InputStepSystem extends InputSystem {
  readonly phase = Phase.FixedUpdate;
  override readonly priority = -9000;

  update(): void {
    this.forRunningFeeds(openStep);
  }
}

/** Ends the frame's edges. */
export class InputClearSystem extends InputSystem {
  readonly phase = Phase.EndOfFrame;
  override readonly priority = 9000;

  update(): void {
    this.forRunningFeeds(closeFrame);
  }
}
