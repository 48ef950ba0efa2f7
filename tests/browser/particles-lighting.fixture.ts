import { createTestEngine } from "reprise";
import { AudioPlugin } from "reprise/audio";
import * as lit from "reprise/lighting";
import * as dust from "reprise/particles";
import { RendererPlugin } from "reprise/renderer";
import { Gig } from "../../src/presentation/audio/audio.fixture.js";
import { runFrames } from "./frames.fixture.js";
import "./renderer.fixture.js";

async function start(lighting, scene) {
  const renderer = new RendererPlugin({ width: 200, height: 150 });
  const plugins = [new lit.LightingPlugin(lighting), new dust.ParticlesPlugin(), new AudioPlugin(), renderer];
  const engine = await createTestEngine({ seed: 1 }, plugins);
  Object.assign(window, { engine, renderer, scene, step: (frames = 1) => runFrames(engine, frames) });
  await engine.scenes.push(scene);
}

Object.assign(window, { lit, dust, Gig, start });
