import type { HasProperties, MapObject } from "./data/map-data.js";

/** The value of a custom property, or `undefined` if it is absent or was left empty in LDtk. */
export function getProperty<T = unknown>(owner: HasProperties, name: string): T | undefined {
  return (owner.properties?.find((property) => property.name === name)?.value ?? undefined) as T | undefined;
}

/** The items of a list property, or else the values of `name[0]`, `name[1]` and so on, by index. */
export function getPropertyArray<T = unknown>(owner: HasProperties, name: string): T[] {
  const list = getProperty(owner, name);
  if (Array.isArray(list)) return [...(list as T[])];
  return (owner.properties ?? [])
    .filter((each) => each.name.startsWith(name) && /^\[\d+\]$/.test(each.name.slice(name.length)))
    .map((each) => ({ index: parseInt(each.name.slice(name.length + 1)), value: each.value as T }))
    .sort((a, b) => a.index - b.index)
    .map(({ value }) => value);
}

const withId = (all: readonly MapObject[], id: unknown) =>
  id ? all.find((each) => each.id === id) : undefined;

/** The object among `all` that a property refers to. */
export function resolveObjectRef(
  owner: HasProperties,
  name: string,
  all: readonly MapObject[],
): MapObject | undefined {
  return withId(all, getProperty(owner, name));
}

/** The objects that a list of references names, without those that are gone. */
export function resolveObjectRefArray(
  owner: HasProperties,
  name: string,
  all: readonly MapObject[],
): MapObject[] {
  return getPropertyArray(owner, name).flatMap((id) => withId(all, id) ?? []);
}

/** The entity key of a map's object. */
export function tiledObjectKey(prefix: string, id: number | string): string {
  return `${prefix}#object:${id}`;
}
