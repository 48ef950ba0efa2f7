import { requireName } from "../../core/internal.js";

/** One channel as the player has set it. */
export interface ChannelSettings {
  volume: number;
  muted: boolean;
}

/** The player's volumes and mutes. They are not simulation state, so no rewind or load touches them. */
export class Settings {
  masterVolume = 1;
  muted = false;
  readonly channels = new Map<string, ChannelSettings>();

  /** Makes the channel if it is new. */
  channel(call: string, name: string): ChannelSettings {
    requireName(call, "channel", name);
    let channel = this.channels.get(name);
    if (!channel) this.channels.set(name, (channel = { volume: 1, muted: false }));
    return channel;
  }

  gainOf(name: string): number {
    const channel = this.channels.get(name);
    return channel?.muted ? 0 : (channel?.volume ?? 1);
  }
}
