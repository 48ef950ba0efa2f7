import {
  Component,
  QueryCacheKey,
  RandomKey,
  Scene,
  Transform,
  Vec2,
  type Entity,
  type EntityHandle,
  type QueryResult,
} from "reprise";
import { disc, show } from "../stage.js";

class Edible extends Component {}

function growFood(scene: Scene): void {
  const random = scene.use(RandomKey);
  disc(scene.spawn("food"), random.range(20, 620), random.range(20, 340), 6, 0x5ee6a8).entity.add(
    new Edible(),
  );
}

class Hunt extends Component {
  private readonly transform = this.sibling(Transform);
  private food!: QueryResult;
  private target?: EntityHandle;

  onAdd() {
    this.food = this.use(QueryCacheKey).register([Edible, Transform]);
  }

  update(dt: number) {
    const distanceTo = (entity: Entity) => entity.get(Transform).position.distance(this.transform.position);
    const prey =
      this.target?.current ?? this.food.toArray().reduce((a, b) => (distanceTo(b) < distanceTo(a) ? b : a));
    this.target = prey.handle();
    this.transform.position = Vec2.moveTowards(
      this.transform.position,
      prey.get(Transform).position,
      200 * dt,
    );
    if (distanceTo(prey) > 10) return;
    prey.destroy();
    growFood(this.scene);
  }
}

class Meadow extends Scene {
  readonly name = "meadow";

  onEnter() {
    for (let i = 0; i < 30; i++) growFood(this);
    disc(this.spawn("hunter"), 320, 180, 14, 0xff6b81).entity.add(new Hunt());
  }
}

await show(new Meadow());
