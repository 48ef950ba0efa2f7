import { scanFields } from "../capture/field-scan.js";
import { addNote, ambient, enterHook, hookOwner, leaveHook, wire } from "../capture/wiring.js";
import { describeValue } from "../diagnostics/checks.js";
import { componentInfo, isThenable } from "../diagnostics/error-boundary.js";
import type { Component, ComponentClass } from "./component.js";
import { reviewCalls } from "./entity-list.js";
import type { Entity } from "./entity.js";
import { ACTIVE, ADDED, DESTROYED, ENABLED, LIVE, REMOVED, RESERVED, TRANSIENT } from "./flags.js";
import { enrolListeners } from "./guest-listener.js";

/** Shared by every entity without components. Component lists are replaced, never changed. */
export const NO_COMPONENTS: readonly Component[] = Object.freeze([]);

type Hook = "onAdd" | "onEnable" | "onDisable" | "onDestroy";

function runHook(component: Component, hook: Hook): void {
  const boundary = component.entity._scene?._kernel?.boundary;
  const wires = hook === "onAdd" || hook === "onEnable";
  const before =
    hook === "onEnable" && !(component._state & TRANSIENT) ? scanFields(component, undefined) : undefined;
  boundary?.arm();
  enterHook(wires ? component : null, (component._state & TRANSIENT) !== 0);
  try {
    const result: unknown = component[hook]!();
    if (isThenable(result)) boundary?.watch(result, componentInfo(component));
  } catch (error) {
    throw boundary ? boundary.blame(error, componentInfo(component)) : error;
  } finally {
    const note = leaveHook(wires ? hook : undefined);
    if (note !== undefined) note.before = before;
  }
}

/** Runs `onEnable` or `onDisable` whatever the component's flags say. A load sets the flags afterwards. */
export function forceLive(component: Component, live: boolean): void {
  component._state = live ? component._state | LIVE : component._state & ~LIVE;
  reviewCalls(component.entity);
  const hook = live ? "onEnable" : "onDisable";
  if (component[hook]) runHook(component, hook);
}

/** Notes a component that its entity's `setup` did not add: a load may have to build it with no arguments. */
function noteArrival(entity: Entity, component: Component): void {
  wire(component);
  const fields = scanFields(component, undefined);
  const hasHooks = component.onAdd !== undefined || component.onEnable !== undefined;
  if (fields === undefined && !hasHooks) return;
  const note = addNote(component, "new");
  note.fields = fields;
  note.at = entity._scene?._kernel?.counters.nextEntityId ?? 0;
  if (hasHooks) note.given = { ...component } as Record<string, unknown>;
}

/**
 * Runs `onEnable` or `onDisable` if the component's effective state has changed. With `isReviewed`, the caller has
 * just called `reviewCalls`, which holds until the passes next look at the entity.
 */
export function syncEnabled(component: Component, isReviewed = false): void {
  const state = component._state;
  const wanted =
    (state & (ENABLED | ADDED | REMOVED)) === (ENABLED | ADDED) && (component.entity._flags & ACTIVE) !== 0;
  if (wanted === ((state & LIVE) !== 0)) return;
  component._state = state ^ LIVE;
  if (!isReviewed) reviewCalls(component.entity);
  if (!wanted) {
    if (component.onDisable) runHook(component, "onDisable");
  } else if (component.onEnable) runHook(component, "onEnable");
}

/** Stores an entity's components, and derives the simulated ones from them. */
export function refreshComponentLists(entity: Entity, all: readonly Component[]): void {
  const hasGuests = !(entity._flags & TRANSIENT) && all.some(isGuest);
  entity._attached = all;
  entity._components = hasGuests ? all.filter((component) => !isGuest(component)) : all;
  if (hasGuests) entity._scene?._kernel?.guests.addHost(entity);
  reviewCalls(entity);
}

function isGuest(component: Component): boolean {
  return (component._state & TRANSIENT) !== 0;
}

/** The exact match, else the only component of a subclass. Throws when several subclasses match. */
export function findComponent<C extends Component>(entity: Entity, type: ComponentClass<C>): C | undefined {
  const all = entity._attached;
  for (let i = 0; i < all.length; i++) if (all[i]!.constructor === type) return all[i] as C;
  let found: C | undefined;
  for (let i = 0; i < all.length; i++) {
    const component = all[i]!;
    if (!(component instanceof type)) continue;
    if (found) {
      const names = all.filter((each) => each instanceof type).map((each) => each.constructor.name);
      throw new Error(
        `Entity "${entity.name}" has more than one ${type.name}: ${names.join(", ")}. Ask for one by its own class, or use getAll(${type.name}).`,
      );
    }
    found = component;
  }
  return found;
}

function checkAdd(entity: Entity, component: Component): void {
  if (typeof component !== "object" || component === null || typeof component._state !== "number") {
    throw new TypeError(
      `Entity.add: expected a component, got ${describeValue(component)}. Pass an instance, as in add(new Transform()).`,
    );
  }
  const type = component.constructor;
  if (entity._flags & DESTROYED) {
    throw new Error(`Entity.add: cannot add ${type.name} to "${entity.name}", which is destroyed.`);
  }
  const all = entity._attached;
  for (let i = 0; i < all.length; i++) {
    if (all[i]!.constructor === type) {
      throw new Error(
        `Entity.add: "${entity.name}" already has a ${type.name}. Remove it first, or add a subclass.`,
      );
    }
  }
  if (component.entity !== undefined && !(component._state & REMOVED)) {
    throw new Error(
      `Entity.add: this ${type.name} is already on "${component.entity.name}". Make a new one for "${entity.name}".`,
    );
  }
}

/** Tells the bus of a component. The simulation hears nothing of transient ones. */
export function announceComponent(entity: Entity, component: Component): void {
  const bus = entity._scene?._kernel?.bus;
  if (!bus?.isHeard("component:added")) return;
  if (component._state & TRANSIENT) bus.emitToObservers("component:added", { entity, component });
  else bus.emit("component:added", { entity, component });
}

/** `Entity.add`: `onAdd`, then queries and the bus, then `onEnable`. */
export function addComponent(entity: Entity, component: Component): void {
  checkAdd(entity, component);
  component.entity = entity;
  const isTransient =
    entity._flags & TRANSIENT || (component.constructor as { transient?: unknown }).transient === true;
  component._state = (component._state & ~REMOVED) | (isTransient ? TRANSIENT : 0);
  const before = entity._attached;
  // Sized exactly: a spread or a push would leave spare capacity on every entity.
  const all = new Array<Component>(before.length + 1);
  for (let i = 0; i < before.length; i++) all[i] = before[i]!;
  all[before.length] = component;
  if (component._state & TRANSIENT || before !== entity._components) refreshComponentLists(entity, all);
  else {
    entity._attached = entity._components = all;
    reviewCalls(entity);
  }
  if (isTransient && !(entity._flags & TRANSIENT) && !ambient.transient)
    entity._scene?._kernel?.guests.addComponent(component);
  if (component._cleanups !== undefined) enrolListeners(component);
  // Setup notes all its components at once, when it ends.
  if (!(component._state & TRANSIENT) && hookOwner() !== entity) noteArrival(entity, component);
  component._placed?.();

  if (component.onAdd) runHook(component, "onAdd");
  if (component._state & REMOVED) return;
  component._state |= ADDED;
  if (!(entity._flags & RESERVED)) {
    entity._scene?._kernel?.queries._onGrown(entity);
    announceComponent(entity, component);
  }
  syncEnabled(component, true);
}

/** `onDisable`, the cleanups and `onDestroy`. The component stays in its entity's list. */
export function endComponent(component: Component): void {
  if (component._state & REMOVED) return;
  component._state |= REMOVED;
  syncEnabled(component);
  const cleanups = component._cleanups;
  if (cleanups !== undefined) {
    const boundary = component.entity._scene?._kernel?.boundary;
    const releaseAll = (): void => {
      for (const cleanup of cleanups) {
        if (typeof cleanup === "function") cleanup();
        else if ("release" in cleanup) cleanup.release();
        else cleanup.call();
      }
    };
    if (boundary) boundary.wrapComponent(component, releaseAll);
    else releaseAll();
    component._cleanups = undefined;
  }
  if (component.onDestroy) runHook(component, "onDestroy");
  component._state &= ~ADDED;
  component._services = undefined;
}

/** Tells the bus that a component has gone. */
export function announceRemoval(entity: Entity, component: Component): void {
  const bus = entity._scene?._kernel?.bus;
  if (entity._flags & RESERVED || !bus?.isHeard("component:removed")) return;
  const data = { entity, componentClass: component.constructor as ComponentClass };
  if (component._state & TRANSIENT) bus.emitToObservers("component:removed", data);
  else bus.emit("component:removed", data);
}

/** `Entity.remove` and `Component.destroy`. */
export function removeComponent(entity: Entity, component: Component): void {
  if (component._state & REMOVED) return;
  endComponent(component);
  refreshComponentLists(
    entity,
    entity._attached.filter((each) => each !== component),
  );
  component._placed?.();
  entity._scene?._kernel?.queries.onComponentRemoved(entity);
  announceRemoval(entity, component);
}

/** Marks a component as off an entity that a restore has taken it from. No hook runs. */
export function undoAdd(entity: Entity, component: Component): void {
  // One that the restore has put on another entity, or on none, has its state back already.
  if (component.entity === entity) component._state = (component._state | REMOVED) & ~(LIVE | ADDED);
}

/** Rebuilds an entity's derived lists after a restore. Transient components stay; no hook runs. */
export function restoreComponentLists(entity: Entity): void {
  const present = entity._attached;
  const restored = entity._components;
  if (present === restored) return;
  const guests: Component[] = [];
  for (const component of present) {
    if (component._state & TRANSIENT) guests.push(component);
    else if (!restored.includes(component)) undoAdd(entity, component);
  }
  refreshComponentLists(entity, guests.length > 0 ? [...restored, ...guests] : restored);
}
