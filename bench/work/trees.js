import { entry, startScene } from "./reprise.js";

// Each tree is ten nodes: a root, three children and six grandchildren.
const PARENTS = [-1, 0, 0, 0, 1, 1, 2, 2, 3, 3];

function forest(size, makeNode) {
  const nodes = [];
  for (let i = 0; i < size; i++) {
    const place = i % PARENTS.length;
    nodes.push(makeNode(place === 0 ? undefined : nodes[i - place + PARENTS[place]], place));
  }
  return nodes;
}

export const trees = {
  name: "trees",
  title: "10,000 transforms in trees, roots moved, every world position read",
  size: 10_000,
  targets: { Pixi: 0.75 },
  allocatesNothing: true,
  sides: {
    async reprise() {
      const { Component, Transform, Vec2Buffer } = await entry("reprise");
      class Sweep extends Component {
        nodes = [];
        point = new Vec2Buffer();
        total = 0.5;
        update() {
          const { nodes, point } = this;
          for (let i = 0; i < nodes.length; i += PARENTS.length) nodes[i].translate(1.5, 0.5);
          let total = 0;
          for (let i = 0; i < nodes.length; i++) total += nodes[i].getWorldPositionInto(point).x + point.y;
          this.total = total;
        }
      }
      return async (size) => {
        const sweep = new Sweep();
        const { frame } = await startScene((scene) => {
          scene.spawn("sweep").add(sweep);
          sweep.nodes = forest(size, (parent, place) => {
            const entity = parent ? parent.entity.spawnChild(`node${place}`) : scene.spawn("root");
            return entity.add(new Transform({ position: { x: place + 0.5, y: 2 }, rotation: 0.1 }));
          });
        });
        return { frame, result: () => sweep.total };
      };
    },
    async Pixi() {
      globalThis.navigator ??= { userAgent: "" };
      const { Container, Point, updateRenderGroupTransforms } = await import("pixi.js");
      return (size) => {
        const stage = new Container({ isRenderGroup: true });
        const nodes = forest(size, (parent, place) =>
          (parent ?? stage).addChild(new Container({ x: place + 0.5, y: 2, rotation: 0.1 })),
        );
        const point = new Point();
        let total = 0;
        // The pass that Pixi runs before each draw, then cached reads: much faster than letting each read walk up.
        const frame = () => {
          for (let i = 0; i < nodes.length; i += PARENTS.length)
            nodes[i].position.set(nodes[i].x + 1.5, nodes[i].y + 0.5);
          updateRenderGroupTransforms(stage.renderGroup, true);
          let sum = 0;
          for (let i = 0; i < nodes.length; i++) sum += nodes[i].getGlobalPosition(point, true).x + point.y;
          total = sum;
        };
        return { frame, result: () => total };
      };
    },
  },
};
