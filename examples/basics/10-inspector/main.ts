import { Component, InspectorKey, Scene, Transform, type InspectorDriveContext } from "reprise";
import { DebugPlugin } from "reprise/debug";
import { InputManagerKey } from "reprise/input";
import { GraphicsComponent } from "reprise/renderer";
import { disc, show } from "../stage.js";

const FLOOR = 290;

class Jump extends Component {
  grounded = true;
  height = 0;
  peak = 0;
  speed = 0;

  fixedUpdate(dt: number) {
    const input = this.use(InputManagerKey);
    if (this.grounded && input.isJustPressed("act")) [this.speed, this.peak] = [620, 0];
    this.speed -= (this.speed > 0 && input.isPressed("act") ? 900 : 2400) * dt;
    this.height = Math.max(0, this.height + this.speed * dt);
    this.peak = Math.max(this.peak, this.height);
    this.grounded = this.height === 0;
    if (this.grounded) this.speed = 0;
    this.entity.get(Transform).setPosition(320, FLOOR - this.height);
  }
}

class Yard extends Scene {
  readonly name = "yard";

  onEnter() {
    const floor = this.spawn("floor");
    floor.add(new Transform());
    floor.add(new GraphicsComponent()).draw((g) => g.rect(0, FLOOR + 20, 640, 50).fill(0x343c6b));
    disc(this.spawn("hero"), 320, FLOOR, 20, 0x5ee6a8).entity.add(new Jump());
  }
}

// InspectorPlugin is enough for reading. Running frames by hand needs DebugPlugin.
const yard = new Yard();
await show(yard, new DebugPlugin());
const inspector = yard.context.resolve(InspectorKey);
const jump = () => inspector.getComponentData("hero", "Jump")!;

async function measure({ input, until }: InspectorDriveContext, heldFrames: number) {
  const landed = () => jump().grounded === true;
  await until(landed);
  await input.hold("Space", heldFrames);
  const frames = heldFrames + (await until(landed));
  return `${Math.round(Number(jump().peak))} pixels in ${frames} frames`;
}

addEventListener("keydown", async ({ code }) => {
  if (code !== "KeyM" || inspector.time.isOwned()) return;
  const result = await inspector.drive(
    async (drive) => `A tap jumps ${await measure(drive, 1)}, and a hold ${await measure(drive, 45)}.`,
    { render: "last" },
  );
  document.querySelector("output")!.value = result.ok ? result.value : result.error;
});
