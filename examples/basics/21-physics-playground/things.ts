import { Transform, type Scene, type Vec2Like } from "reprise";
import {
  ColliderComponent,
  RigidBodyComponent,
  type BodyType,
  type ColliderOptions,
  type ColliderShape,
} from "reprise/physics";
import { GraphicsComponent } from "reprise/renderer";

const INK = 0x161a31;

export const box = (width: number, height = width): ColliderShape => ({ type: "box", width, height });

function picture(shape: ColliderShape, color: number): GraphicsComponent {
  return new GraphicsComponent().draw((g) => {
    if (shape.type === "box") g.roundRect(-shape.width / 2, -shape.height / 2, shape.width, shape.height, 3);
    else if (shape.type === "circle") g.circle(0, 0, shape.radius);
    else if (shape.type === "capsule") {
      const { radius, halfHeight } = shape;
      g.roundRect(-radius, -radius - halfHeight, radius * 2, (radius + halfHeight) * 2, radius);
    } else g.poly(shape.vertices.flatMap(({ x, y }) => [x, y]));
    g.fill(color);
    // A spot shows that a ball rolls.
    if (shape.type === "circle")
      g.circle(shape.radius / 2, 0, shape.radius / 5).fill({ color: INK, alpha: 0.45 });
    if (shape.type === "capsule") g.circle(-4, -8, 2).circle(4, -8, 2).fill(INK);
  });
}

/** Spawns a body that is drawn as its own collider. */
export function thing(
  scene: Scene,
  type: BodyType,
  position: Vec2Like,
  shape: ColliderShape,
  color: number,
  options: ColliderOptions = {},
): RigidBodyComponent {
  const entity = scene.spawn(shape.type);
  entity.add(new Transform({ position }));
  entity.add(picture(shape, color));
  const body = entity.add(new RigidBodyComponent({ type }));
  entity.add(new ColliderComponent({ shape, ...options }));
  return body;
}
