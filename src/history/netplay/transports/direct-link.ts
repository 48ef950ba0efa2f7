import { MAX_PACKET_BYTES } from "./transport.js";
import { every, nowMs } from "./wall-clock.js";

const PROBE_INTERVAL_MS = 250;
/** Browsers take many seconds to give a dead path up, so a link proves itself by answered probes. */
const TRUST_MS = 1000;
const GIVE_UP_MS = 10_000;
const MAX_QUEUED_BYTES = 64 * 1024;

/** One step of WebRTC's negotiation. */
export interface Negotiation {
  description?: RTCSessionDescriptionInit;
  candidate?: RTCIceCandidateInit;
}

export interface LinkEvents {
  negotiate(step: Negotiation): void;
  packet(bytes: Uint8Array): void;
  /** The link has closed itself. */
  failed(hadWorked: boolean): void;
}

/** One attempt at an unordered, unreliable data channel to one peer. Packets are binary messages; probes are text. */
export class DirectLink {
  private readonly connection: RTCPeerConnection;
  private readonly channel: RTCDataChannel;
  private readonly stopProbing: () => void;
  private readonly startedMs = nowMs();
  private probedMs = -Infinity;
  private answeredMs = -Infinity;
  private steps: Promise<void> = Promise.resolve();
  private closed = false;

  constructor(
    configuration: RTCConfiguration,
    private readonly events: LinkEvents,
  ) {
    this.connection = new RTCPeerConnection(configuration);
    this.connection.onicecandidate = ({ candidate }) => {
      if (candidate && !this.closed) events.negotiate({ candidate: candidate.toJSON() });
    };
    this.channel = this.connection.createDataChannel("reprise", {
      negotiated: true,
      id: 0,
      ordered: false,
      maxRetransmits: 0,
    });
    this.channel.binaryType = "arraybuffer";
    this.channel.onopen = () => this.probe();
    this.channel.onclose = () => this.fail();
    this.channel.onmessage = ({ data }) => this.read(data);
    this.stopProbing = every(PROBE_INTERVAL_MS, () => {
      if (nowMs() - Math.max(this.startedMs, this.answeredMs) > GIVE_UP_MS) this.fail();
      else this.probe();
    });
  }

  /** Whether a probe has lately got there and back. */
  get working(): boolean {
    return this.channel.readyState === "open" && nowMs() - this.answeredMs < TRUST_MS;
  }

  offer(): void {
    this.enqueue(() => this.describe());
  }

  accept({ description, candidate }: Negotiation): void {
    this.enqueue(async () => {
      if (description) await this.connection.setRemoteDescription(description);
      if (description?.type === "offer") await this.describe();
      // One unusable candidate does not rule out the others.
      if (candidate) await this.connection.addIceCandidate(candidate).catch(() => {});
    });
  }

  /** Returns false if the packet has to go another way. */
  send(bytes: Uint8Array): boolean {
    // A hidden tab's timer is too slow to keep the link trusted.
    if (nowMs() - this.probedMs > 2 * PROBE_INTERVAL_MS) this.probe();
    return this.working && this.write(bytes);
  }

  close(): void {
    this.closed = true;
    this.stopProbing();
    this.connection.close();
  }

  private async describe(): Promise<void> {
    await this.connection.setLocalDescription();
    if (!this.closed) this.events.negotiate({ description: this.connection.localDescription?.toJSON() });
  }

  private enqueue(step: () => Promise<void>): void {
    this.steps = this.steps.then(step).catch(() => this.fail());
  }

  private probe(): void {
    this.probedMs = nowMs();
    this.write("?");
  }

  private read(data: unknown): void {
    if (this.closed) return;
    if (data === "?") this.write("!");
    else if (data === "!") this.answeredMs = nowMs();
    else if (data instanceof ArrayBuffer && data.byteLength <= MAX_PACKET_BYTES) {
      this.events.packet(new Uint8Array(data));
    }
  }

  private write(data: string | Uint8Array): boolean {
    if (this.channel.readyState !== "open" || this.channel.bufferedAmount > MAX_QUEUED_BYTES) return false;
    try {
      if (typeof data === "string") this.channel.send(data);
      else this.channel.send(data as Uint8Array<ArrayBuffer>);
      return true;
    } catch {
      return false;
    }
  }

  private fail(): void {
    if (this.closed) return;
    this.close();
    this.events.failed(this.answeredMs > -Infinity);
  }
}
