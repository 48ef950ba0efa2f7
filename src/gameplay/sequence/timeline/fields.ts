import { Color, Entity, Transform, type Component, type ComponentClass } from "../../../core/index.js";
import { describeValue } from "../../../core/internal.js";
import { isAlive } from "../liveness.js";
import type { MoveSlot } from "./layout.js";
import type { Relationship } from "./targets.js";
import { TrackingTarget } from "./tracking-target.js";

type Fields = Record<string, unknown>;

/** The component that a slot writes. */
export function targetOf(entity: Entity, type: ComponentClass): Component {
  const component = entity.tryGet(type);
  if (component) return component;
  if (type === Color) return entity.add(new Color());
  throw new Error(
    `The timeline moves a ${type.name}, which "${entity.name}" lacks. Add one before playing it.`,
  );
}

export function readField(component: Component, field: string): number {
  if (component instanceof Transform) {
    if (field === "x") return component._x;
    if (field === "y") return component._y;
    if (field === "scaleX") return component._scaleX;
    if (field === "scaleY") return component._scaleY;
  }
  const value = (component as unknown as Fields)[field];
  if (typeof value === "number") return value;
  throw new Error(
    `The timeline needs a number in ${component.constructor.name}.${field}, got ${describeValue(value)}.`,
  );
}

export function writeField(component: Component, field: string, value: number): void {
  if (component instanceof Transform) {
    if (field === "x") return component.setPosition(value, component._y);
    if (field === "y") return component.setPosition(component._x, value);
    if (field === "scaleX") return component.setScale(value, component._scaleY);
    if (field === "scaleY") return component.setScale(component._scaleX, value);
  }
  (component as unknown as Fields)[field] = value;
}

function sourceEntity(entity: Entity, source: NonNullable<MoveSlot["source"]>): Entity | undefined {
  switch (source.kind) {
    case "own":
      return entity;
    case "key":
      return entity.scene.findByKey(source.key!);
    case "tracking":
      return entity.tryGet(TrackingTarget)?._resolve();
    case "related": {
      const target = (entity.tryGet(source.relationship!) as Relationship | undefined)?.target;
      if (!(target instanceof Entity)) return target?.current;
      return isAlive(target) ? target : undefined;
    }
  }
}

/** The component that a tracking slot reads now, if there is one. */
export function sourceOf(entity: Entity, source: NonNullable<MoveSlot["source"]>): Component | undefined {
  return sourceEntity(entity, source)?.tryGet(source.component);
}
