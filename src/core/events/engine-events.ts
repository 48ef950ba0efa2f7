import type { Scene } from "../scenes/scene.js";
import type { Component, ComponentClass } from "../world/component.js";
import type { Entity } from "../world/entity.js";

/** A scene as most engine events give it. */
export interface SceneRef {
  readonly name: string;
}

interface TransitionEvent {
  kind: "push" | "pop" | "replace";
  fromScene: SceneRef | undefined;
  toScene: SceneRef | undefined;
}

/** The events of `engine.events`, by name. */
export interface EngineEvents {
  "entity:created": { entity: Entity };
  /** At the end of the frame of `destroy()`, and for each entity of a scene that exits. */
  "entity:destroyed": { entity: Entity; scene: Scene };
  "component:added": { entity: Entity; component: Component };
  "component:removed": { entity: Entity; componentClass: ComponentClass };
  "scene:pushed": { scene: SceneRef };
  "scene:popped": { scene: SceneRef };
  "scene:replaced": { oldScene: SceneRef; newScene: SceneRef };
  "scene:transition:started": TransitionEvent;
  "scene:transition:ended": TransitionEvent;
  "scene:loading:progress": { scene: Scene; ratio: number };
  "scene:loading:done": { scene: Scene };
  "engine:started": undefined;
  "engine:stopped": undefined;
  "screen:fullscreen": { active: boolean };
  "screen:orientation": {
    type: "portrait-primary" | "portrait-secondary" | "landscape-primary" | "landscape-secondary";
  };
  "graphics:context": { lost: boolean };
}
