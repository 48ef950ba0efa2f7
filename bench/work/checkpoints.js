import { entry, startScene, sum, times } from "./reprise.js";

async function startWorld() {
  const { Component, Entity, Transform } = await entry("reprise");
  const rewind = await entry("reprise/rewind");
  class Velocity extends Component {
    x = 1.5;
    y = 2.5;
  }
  class Health extends Component {
    points = 3;
    max = 5;
  }
  class Mob extends Entity {
    setup({ x }) {
      this.add(new Transform({ position: { x: x + 0.5, y: 0.5 } }));
      this.add(new Velocity());
      this.add(new Health());
    }
  }
  return async (size) => {
    const world = await startScene((scene) => times(size, (x) => scene.spawn(Mob, { x })));
    const transforms = [...world.scene.getEntities()].map((entity) => entity.get(Transform));
    const moveAll = () => transforms.forEach((transform) => transform.translate(1, 1));
    return {
      ...rewind,
      ...world,
      moveAll,
      total: () => sum(transforms, (transform) => transform.position.x),
    };
  };
}

/** What a game would have to clone to keep the same facts: no engine bookkeeping, no classes, no cycles. */
const clone = () => (size) => {
  const data = times(size, (x) => ({
    id: x + 1,
    name: "Mob",
    active: true,
    generation: 0,
    timeScale: 1,
    components: [
      { enabled: true, x: x + 0.5, y: 0.5, rotation: 0, scaleX: 1, scaleY: 1 },
      { enabled: true, x: 1.5, y: 2.5 },
      { enabled: true, points: 3, max: 5 },
    ],
  }));
  let copy;
  return {
    frame: () => (copy = structuredClone(data)),
    result: () => sum(copy, (entity) => entity.components[0].x),
  };
};

export const checkpoints = {
  name: "checkpoint",
  title: "Checkpoint of 1,000 entities of three components",
  size: 1000,
  targets: { structuredClone: 1 / 8 },
  sides: {
    async reprise() {
      const start = await startWorld();
      return async (size) => {
        const { engine, checkpoint, restore, moveAll, total } = await start(size);
        let saved;
        return {
          frame: () => (saved = checkpoint(engine)),
          result: () => (moveAll(), restore(engine, saved), total()),
        };
      };
    },
    structuredClone: clone,
  },
};

export const restores = {
  name: "restore",
  title: "Restore of the same, every entity having moved",
  size: 1000,
  targets: { structuredClone: 1 / 8 },
  sides: {
    async reprise() {
      const start = await startWorld();
      return async (size) => {
        const { engine, checkpoint, restore, moveAll, total } = await start(size);
        const saved = [checkpoint(engine), (moveAll(), checkpoint(engine))];
        let turn = 0;
        return { frame: () => restore(engine, saved[turn++ % 2]), result: total };
      };
    },
    structuredClone: clone,
  },
};
