import { Component, easeInOutSine, Engine, RandomKey, Scene, Transform } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import {
  CameraEntity,
  type DrawContext,
  GraphicsComponent,
  type LayerDef,
  linearGradient,
  RendererPlugin,
} from "reprise/renderer";

const LENGTH = 1200;

class Drive extends Component {
  camera!: CameraEntity;
  private zoomed = false;

  update(dt: number) {
    const input = this.use(InputManagerKey);
    const transform = this.entity.get(Transform);
    const x = transform.position.x + input.getAxis("left", "right") * 130 * dt;
    transform.setPosition(Math.min(LENGTH - 16, Math.max(16, x)), 150);
    // The simulation may tell a camera what to do. It never asks where the camera is.
    if (input.isJustPressed("shake")) this.camera.shake(5, 0.5, { decay: 1 });
    if (input.isJustPressed("zoom")) {
      this.zoomed = !this.zoomed;
      this.camera.zoomTo(this.zoomed ? 2 : 1, 0.5, easeInOutSine);
    }
  }
}

class Road extends Scene {
  readonly name = "road";
  readonly layers: LayerDef[] = [
    { name: "sky", order: -3, space: "screen" },
    { name: "far", order: -2 },
    { name: "near", order: -1 },
  ];

  onEnter() {
    const stops = [
      { offset: 0, color: 0x232450 },
      { offset: 1, color: 0xf08a7a },
    ];
    this.paint("sky", (g) =>
      g.rect(0, 0, 320, 180).fill(linearGradient({ stops })).circle(240, 62, 18).fill(0xffe3a3),
    );
    this.paint("far", (g) => this.skyline(g, 0x5a4a7d, 30));
    this.paint("near", (g) => this.skyline(g, 0x35305c, 85));
    this.paint("default", (g) => {
      g.rect(-20, 150, LENGTH + 40, 60).fill(0x161a31);
      for (let x = 0; x < LENGTH; x += 32) g.rect(x, 162, 14, 2).fill(0x596090);
      for (let x = 60; x < LENGTH; x += 128)
        g.rect(x, 108, 2, 42)
          .fill(0x161a31)
          .rect(x - 2, 105, 6, 3)
          .fill(0xffd166);
    });

    const van = this.paint("default", (g) => {
      g.rect(-14, -16, 22, 12).rect(8, -11, 6, 7).fill(0x5ee6a8).rect(1, -14, 5, 4).fill(0x232450);
      g.rect(-10, -5, 5, 5).rect(5, -5, 5, 5).fill(0x0d1020);
    });
    van.add(new Transform({ position: { x: 200, y: 150 } }));
    van.add(new Drive()).camera = this.spawn(CameraEntity, {
      follow: van,
      snap: true,
      smoothing: 0.12,
      offset: { x: 0, y: -20 },
      deadzone: { halfWidth: 16, halfHeight: 0 },
      bounds: { minX: 0, minY: 0, maxX: LENGTH, maxY: 180 },
      bindings: [
        { layer: "far", translateRatio: 0.2, scaleRatio: 0.2 },
        { layer: "near", translateRatio: 0.5, scaleRatio: 0.5 },
      ],
    });
  }

  private paint(layer: string, draw: (g: DrawContext) => void) {
    return this.spawn(layer).add(new GraphicsComponent({ layer }).draw(draw)).entity;
  }

  private skyline(g: DrawContext, color: number, lowest: number) {
    const random = this.use(RandomKey);
    for (let x = -180; x < LENGTH; x += 24)
      g.rect(x, lowest - random.int(0, 45), random.int(20, 30), 220).fill(color);
  }
}

const engine = new Engine();
const container = document.querySelector("main")!;
engine.use(
  new RendererPlugin({ width: 320, height: 180, container, backgroundColor: 0x0d1020, pixelArtPreset: true }),
);
engine.use(
  new InputPlugin({
    actions: { left: ["ArrowLeft"], right: ["ArrowRight"], zoom: ["KeyZ"], shake: ["Space"] },
    preventDefaultKeys: ["Space"],
  }),
);
await engine.start();
await engine.scenes.push(new Road());
