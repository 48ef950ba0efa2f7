import type { IParticle, ParticleContainer } from "pixi.js";
import type { Stage, TextureSource, VisualView } from "../renderer/internal.js";
import type { ParticlePool } from "./particle-pool.js";
import { providePixi, shapeTexture, type SizedShape } from "./shapes.js";

/** What is drawn of an emitter. */
export interface DrawnEmitter {
  readonly _pool: ParticlePool;
  readonly _picture: { readonly texture: TextureSource } | SizedShape;
  /** The point that its particles' positions are measured from. */
  readonly _origin: { readonly x: number; readonly y: number };
}

/** Draws an emitter's particles in one call. */
export class EmitterView implements VisualView {
  readonly ignoresTransform = true;
  readonly object: ParticleContainer;

  constructor(
    private readonly emitter: DrawnEmitter,
    private readonly stage: Stage,
  ) {
    providePixi(stage.pixi);
    this.object = new stage.pixi.ParticleContainer({
      dynamicProperties: { position: true, rotation: true, vertex: true, color: true, uvs: true },
      // Pixi does not measure particles, and an effect would be cut to nothing without bounds.
      boundsArea: new stage.pixi.Rectangle(-1e7, -1e7, 2e7, 2e7),
    });
    this.object.eventMode = "none";
  }

  refresh(): void {
    const { object } = this;
    const { _pool, _picture, _origin } = this.emitter;
    if ("texture" in _picture) object.texture = this.stage.textureOrEmpty(_picture.texture);
    else if (!object.texture || object.texture.destroyed) object.texture = shapeTexture(_picture);
    const { live } = _pool;
    const { texture, particleChildren } = object;
    for (let i = 0; i < live.length; i++) {
      live[i]!.texture = texture;
      particleChildren[i] = live[i] as IParticle;
    }
    particleChildren.length = live.length;
    object.pivot.set(-_origin.x, -_origin.y);
  }
}
