import { isRecord } from "../../core/internal.js";
import { Fields } from "../fields.js";
import { quote, type Place } from "../format-error.js";
import { checkNesting } from "../limits.js";
import { resolvePath } from "../references.js";
import type { TiledProperty, TiledValue } from "./tiled-map.js";

/** Reads the custom properties of a map, tileset, tile, layer or object. */
export function readProperties(owner: Fields): TiledProperty[] {
  const { properties } = owner.raw;
  if (!isRecord(properties))
    return owner.children("properties", "a property").map((entry) => readProperty(entry, 0));
  // Before Tiled 1.2, JSON had the values by name, and their types beside them or nowhere.
  const types = new Map(Object.entries(owner.child("propertytypes").raw));
  return Object.entries(properties).map(([name, value]) =>
    readProperty(new Fields({ name, value, type: types.get(name) }, "a property", owner.place), 0),
  );
}

/** `own` over `inherited`, by name. A class is merged member by member, since Tiled saves only those that are set. */
export function inheritProperties(inherited: TiledProperty[], own: TiledProperty[]): TiledProperty[] {
  if (inherited.length === 0) return own;
  const merged = new Map(inherited.map((property) => [property.name, property]));
  for (const property of own) {
    const base = merged.get(property.name);
    const isSameType = base !== undefined && base.propertyType === property.propertyType;
    merged.set(
      property.name,
      isSameType ? { ...property, value: mergeValues(base.value, property.value) } : property,
    );
  }
  return [...merged.values()];
}

/** `own`, with the members of a class that only `base` has. */
export function mergeValues(base: TiledValue | undefined, own: TiledValue): TiledValue {
  if (!isRecord(base) || !isRecord(own)) return own;
  const members = new Map(Object.entries(base));
  for (const [name, value] of Object.entries(own)) members.set(name, mergeValues(members.get(name), value));
  return Object.fromEntries(members);
}

function readProperty(unnamed: Fields, depth: number): TiledProperty {
  checkNesting(depth, "properties", unnamed.place);
  const name = unnamed.text("name", "");
  const fields = unnamed.at({}, `property ${quote(name)}`);
  const type = fields.optionalText("type") ?? typeOfValue(fields.raw.value);
  const property: TiledProperty = { name, type, value: readValue(fields, type, depth) };
  const propertyType = fields.optionalText("propertytype") ?? fields.optionalText("propertyType");
  if (propertyType) property.propertyType = propertyType;
  if (type === "file" && property.value) property.path = resolvePath(fields.place.file, fields.text("value"));
  return property;
}

function typeOfValue(value: unknown): string {
  if (typeof value === "number") return Number.isInteger(value) ? "int" : "float";
  if (typeof value === "boolean") return "bool";
  return isRecord(value) ? "class" : "string";
}

function readValue(property: Fields, type: string, depth: number): TiledValue {
  const { value } = property.raw;
  switch (type) {
    case "int":
    case "float":
    case "object":
      return value === "" ? 0 : property.number("value", 0);
    case "bool":
      return value === "" ? false : property.flag("value", false);
    case "file":
      return property.text("value", "").replaceAll("\\", "/");
    case "list":
      return property.children("value", "an item").map((item) => readProperty(item, depth + 1).value);
    case "class": {
      if (!property.has("members")) return bareValue(value ?? {}, property.place, depth);
      const members = property
        .children("members", "a member")
        .map((member) => readProperty(member, depth + 1));
      return Object.fromEntries(members.map((member) => [member.name, member.value]));
    }
    default:
      return typeof value === "object" ? bareValue(value, property.place, depth) : property.text("value", "");
  }
}

/** In JSON the members of a class have no types, though the items of a list among them do. */
function bareValue(value: unknown, place: Place, depth: number): TiledValue {
  checkNesting(depth, "properties", place);
  const inner = (member: unknown) => bareValue(member, place, depth + 1);
  if (Array.isArray(value))
    return value.map((item) => inner(isRecord(item) && "type" in item ? item.value : item));
  if (!isRecord(value)) return (value ?? "") as TiledValue;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, inner(member)]));
}
