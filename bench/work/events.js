import { entry, startScene, times } from "./reprise.js";

const EVENTS_PER_EMITTER = 10;

function emitAll(emitters, event, payload) {
  for (let round = 0; round < EVENTS_PER_EMITTER; round++) {
    for (let i = 0; i < emitters.length; i++) emitters[i].emit(event, payload);
  }
}

export const events = {
  name: "events",
  title: "100,000 entity events to one listener each",
  size: 10_000,
  targets: { eventemitter3: 1.25 },
  sides: {
    async reprise() {
      const { Component, defineEvent } = await entry("reprise");
      const Hit = defineEvent("hit");
      class Storm extends Component {
        targets = [];
        update() {
          emitAll(this.targets, Hit, { damage: 1 });
        }
      }
      return async (size) => {
        let damage = 0;
        const { frame } = await startScene((scene) => {
          const { targets } = scene.spawn("storm").add(new Storm());
          times(size, () => targets.push(scene.spawn("target")));
          for (const target of targets) target.on(Hit, (hit) => void (damage = (damage + hit.damage) | 0));
        });
        return { frame, result: () => damage };
      };
    },
    async eventemitter3() {
      const { EventEmitter } = await import("eventemitter3");
      return (size) => {
        let damage = 0;
        const targets = times(size, () =>
          new EventEmitter().on("hit", (hit) => void (damage = (damage + hit.damage) | 0)),
        );
        return { frame: () => emitAll(targets, "hit", { damage: 1 }), result: () => damage };
      };
    },
  },
};
