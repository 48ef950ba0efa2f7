import { Component, Entity, Transform } from "reprise";
import { CameraEntity } from "reprise/renderer";

/** The parts of a shot that a `Transform` does not hold. */
export class Lens extends Component {
  zoom = 1;
  shake = 0;
}

/** Points the camera. It only reads the rig, so a rewind shows each shot backward too. */
class RigView extends Component {
  static transient = true;

  constructor(private readonly rig: CameraRig) {
    super();
  }

  update() {
    const camera = this.entity as CameraEntity;
    const { zoom, shake } = this.rig.get(Lens);
    camera.position = this.rig.get(Transform).position.add({ x: 0, y: shake });
    camera.zoom = zoom;
  }
}

/** A camera is not simulation state, so the script moves this entity and the camera copies it. */
export class CameraRig extends Entity {
  setup(position: { x: number; y: number }) {
    this.add(new Transform({ position }));
    this.add(new Lens());
    this.scene.spawn(CameraEntity, { position }).add(new RigView(this));
  }
}
