import { Component, Entity, EntityPool, RandomKey, Scene, Transform } from "reprise";
import { TextComponent } from "reprise/renderer";
import { disc, label, show } from "../stage.js";

class Fall extends Component {
  speedX = 0;
  speedY = 0;

  update(dt: number) {
    const transform = this.entity.get(Transform);
    this.speedY += 500 * dt;
    transform.translate(this.speedX * dt, this.speedY * dt);
    if (transform.position.y > 370) this.entity.destroy();
  }
}

class Drop extends Entity {
  setup() {
    disc(this, 0, 0, 4, 0x7fd8ff);
    this.add(new Fall());
  }

  onAcquire(speedX: number, speedY: number) {
    this.get(Transform).setPosition(320, 350);
    Object.assign(this.get(Fall), { speedX, speedY });
  }
}

class Fountain extends Component {
  private drops!: EntityPool<Drop, number>;

  onAdd() {
    this.drops = new EntityPool(this.scene, Drop, { maxSize: 120 });
  }

  fixedUpdate() {
    const random = this.use(RandomKey);
    this.drops.forceAcquire(random.range(-110, 110), random.range(-500, -380));
    this.entity.get(TextComponent).setText(`${this.drops.size} built, ${this.drops.leased} in the air`);
  }
}

class Square extends Scene {
  readonly name = "square";

  onEnter() {
    label(this, 320, 40).entity.add(new Fountain());
  }
}

await show(new Square());
