import { AssetHandle, Component, createTestEngine, LogLevel, Scene } from "../index.js";

/** Lets every promise that can settle do so. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

export function deferred() {
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
}

export const file = (path) => new AssetHandle<string>("file", path);

export class Ticks extends Component {
  count = 0;
  update() {
    this.count++;
  }
}

const HOOKS = "load init onEnter onActivate onSuspend onPause onResume onExit unload".split(" ");

/** An engine, a log of every scene hook, and a loader whose files can be held back or broken. */
export async function stageRig(config = {}) {
  const log: string[] = [];
  const errors: Error[] = [];
  const files = { loaded: new Set(), fetched: [] as string[], slow: new Map(), broken: new Set() };

  /** A scene class that logs its hooks. `extra` gives it fields, and hooks that run after the logging. */
  function sceneClass(name, extra = {}) {
    class Logged extends Scene {
      readonly name = name;
      ticks: Ticks | undefined;
      constructor() {
        super();
        for (const key in extra) if (!HOOKS.includes(key)) this[key] = extra[key];
      }
    }
    for (const hook of HOOKS) {
      Logged.prototype[hook] = function (data) {
        log.push(`${name}.${hook}`);
        if (hook === "init") this.ticks = this.spawn("clock").add(new Ticks());
        return extra[hook]?.call(this, data);
      };
    }
    return Object.defineProperty(Logged, "name", { value: name });
  }

  const { scenes: registry, ...rest } = config;
  const classes = registry?.(sceneClass) ?? {};
  const engine = await createTestEngine({ logger: { level: LogLevel.None }, ...rest, scenes: classes });
  engine.onError.add((error) => errors.push(error));
  engine.assets.registerLoader("file", {
    async load(path) {
      files.fetched.push(path);
      await files.slow.get(path);
      if (files.broken.has(path)) throw new Error("it is damaged");
      files.loaded.add(path);
      return path;
    },
    unload: (path) => void files.loaded.delete(path),
  });
  return {
    engine,
    scenes: engine.scenes,
    director: engine.director,
    classes,
    log,
    errors,
    files,
    sceneClass,
    scene: (name, extra?) => new (sceneClass(name, extra))(),
    names: () => engine.scenes.all.map((scene) => scene.name),
    /** The log so far, which is then emptied. */
    drain: () => log.splice(0).join(" "),
    async frames(count, dtMs = 1000 / 60) {
      await settle();
      for (let i = 0; i < count; i++) {
        engine.loop.tick(dtMs);
        await settle();
      }
    },
  };
}

export const fail = (message) => () => {
  throw new Error(message);
};
