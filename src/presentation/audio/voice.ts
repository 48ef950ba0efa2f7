/** Gains move over about this long, since a jump would click. */
const GLIDE_SECONDS = 0.005;
const RELEASE_SECONDS = 6 * GLIDE_SECONDS;

export function glide(context: BaseAudioContext, parameter: AudioParam, value: number): void {
  parameter.setTargetAtTime(value, context.currentTime, GLIDE_SECONDS);
}

/** One unbroken run of a clip on the device. Its nodes leave the graph when it ends. */
export class Voice {
  private readonly source: AudioBufferSourceNode;
  private readonly amplifier: GainNode;
  /** The position at `since`, on the device's clock. */
  private offset: number;
  private since: number;

  constructor(
    private readonly context: BaseAudioContext,
    output: AudioNode,
    buffer: AudioBuffer,
    start: { readonly offset: number; readonly loop: boolean },
    private gain: number,
    private speed: number,
  ) {
    this.source = new AudioBufferSourceNode(context, { buffer, loop: start.loop, playbackRate: speed });
    this.amplifier = new GainNode(context, { gain: start.offset > 0 ? 0 : gain });
    if (start.offset > 0) glide(context, this.amplifier.gain, gain);
    this.offset = start.offset;
    this.since = context.currentTime;
    this.source.connect(this.amplifier).connect(output);
    this.source.onended = () => this.disconnect();
    this.source.start(0, start.loop ? start.offset % buffer.duration : start.offset);
  }

  /** How much of the clip the device has played, over all passes of a loop. */
  get played(): number {
    return this.offset + (this.context.currentTime - this.since) * this.speed;
  }

  set(gain: number, speed: number): void {
    if (gain !== this.gain) glide(this.context, this.amplifier.gain, (this.gain = gain));
    if (speed === this.speed) return;
    this.offset = this.played;
    this.since = this.context.currentTime;
    this.source.playbackRate.value = this.speed = speed;
  }

  stop(): void {
    const isRunning = this.context.state === "running";
    glide(this.context, this.amplifier.gain, 0);
    this.source.stop(this.context.currentTime + (isRunning ? RELEASE_SECONDS : 0));
    if (!isRunning) this.disconnect();
  }

  private disconnect(): void {
    this.source.onended = null;
    this.source.disconnect();
    this.amplifier.disconnect();
  }
}
