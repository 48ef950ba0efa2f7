import type { PlayerDevices } from "./devices/seat.js";
import type { InputFeed } from "./input-feed.js";
import { readPlayerDevices } from "./input-options.js";
import type { LocalDevices } from "./local-devices.js";
import { PlayerControls } from "./player-controls.js";

/**
 * A player at this machine, as presentation sees them. Its queries and listeners follow the live devices once
 * per presented frame, also while time runs backward or a replay plays, and nothing here is ever rewound. So
 * menus and a rewind key read it, and the simulation never does.
 */
export class LocalPlayer extends PlayerControls {
  /** @internal */
  static readonly transient = true;
  /** @internal */
  protected readonly devices: LocalDevices;

  /** @internal */
  constructor(feed: InputFeed, index: number, devices: LocalDevices) {
    super(feed, index);
    this.devices = devices;
  }

  /** The devices that feed this player. */
  getDevices(): PlayerDevices {
    return { ...this.seat.devices };
  }

  /** Changes the devices that feed this player. A pad named by index is taken from whoever had it. */
  assignDevices(devices: Partial<PlayerDevices>): void {
    this.devices.hub.assign(this.seat, readPlayerDevices("assignDevices", devices, this.seat.devices));
  }

  /** Keeps a press from holding actions, here at once, and in the simulation from its next frame on. */
  override consumePointer(id: number): void {
    super.consumePointer(id);
    this.seat.claimPointer(id);
  }
}
