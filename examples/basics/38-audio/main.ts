import { Component, Scene } from "reprise";
import { AudioManagerKey, AudioPlugin, registerSound, SoundComponent, type SoundHandle } from "reprise/audio";
import { InputManagerKey } from "reprise/input";
import { GraphicsComponent, type TextComponent } from "reprise/renderer";
import { label, show } from "../stage.js";

const RATE = 44100;
const TUNE = [0, 4, 7, 12, 9, 7, 4, 7, 5, 9, 12, 17, 14, 11, 7, 2];

/** Plucked notes, in semitones from middle C. A sound from a file would be `sound(path)` in `preload`. */
function notes(semitones: number[], secondsEach: number): AudioBuffer {
  const length = Math.round(secondsEach * RATE);
  const buffer = new AudioBuffer({ length: length * semitones.length, sampleRate: RATE });
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) {
    const at = i % length;
    const hertz = 261.63 * 2 ** (semitones[Math.floor(i / length)]! / 12);
    const envelope = Math.min(1, at / 200) * (1 - at / length) ** 2;
    samples[i] = 0.4 * envelope * Math.sin((2 * Math.PI * hertz * at) / RATE);
  }
  return buffer;
}

registerSound("tune", notes(TUNE, 0.25));
registerSound("bell", notes([24], 1.2));

class Band extends Component {
  private bell: SoundHandle | undefined;

  constructor(private readonly status: TextComponent) {
    super();
  }

  update() {
    if (this.use(InputManagerKey).isJustPressed("act")) this.bell = this.use(AudioManagerKey).play("bell");
    const beat = Math.floor(this.entity.get(SoundComponent).handle!.position / 0.25);
    this.status.setText(this.bell?.playing ? "The bell is ringing" : "Press a key to hear the tune");
    this.entity.get(GraphicsComponent).draw((g) => {
      g.clear();
      TUNE.forEach((note, i) =>
        g.roundRect(66 + i * 32, 230 - note * 9, 28, 14, 7).fill(i === beat ? 0xffd166 : 0x4a5288),
      );
    });
  }
}

class Bandstand extends Scene {
  readonly name = "bandstand";

  onEnter() {
    const band = this.spawn("band");
    band.add(new GraphicsComponent());
    band.add(new SoundComponent({ alias: "tune", channel: "music", loop: true, playOnAdd: true }));
    band.add(new Band(label(this, 320, 300)));
  }
}

await show(new Bandstand(), new AudioPlugin({ channels: { music: { volume: 0.5 } } }));
