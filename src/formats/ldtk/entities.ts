import { Fields, readRect } from "../fields.js";
import { quote } from "../format-error.js";
import { resolvePath } from "../references.js";
import type { Definitions } from "./definitions.js";
import type { LdtkEntity, LdtkField, LdtkTileRect, LdtkValue } from "./ldtk-project.js";

/** Reads an entity. What early versions did not save with it comes from its definition. */
export function readEntity(unnamed: Fields, definitions: Definitions): LdtkEntity {
  const name = unnamed.text("__identifier");
  const entity = unnamed.at({}, `entity ${quote(name)}`);
  const def = definitions.entities.get(entity.number("defUid", -1)) ?? entity;
  return {
    name,
    iid: entity.text("iid", ""),
    ...entity.pair("px"),
    width: entity.number("width", def.number("width", 0)),
    height: entity.number("height", def.number("height", 0)),
    pivot: entity.pair("__pivot", { x: def.number("pivotX", 0), y: def.number("pivotY", 0) }),
    tags: entity.has("__tags") ? entity.texts("__tags") : def.texts("tags"),
    tile: entity.has("__tile") ? readTileRect(entity.child("__tile")) : undefined,
    fields: readFields(entity, definitions),
  };
}

/** Reads the custom fields of an entity or a level. */
export function readFields(owner: Fields, { file }: Definitions): LdtkField[] {
  return owner.children("fieldInstances", `a field of ${owner.what}`).map((field) => {
    const name = field.text("__identifier");
    const itemType = field.text("__type").replace(/^Array<(.*)>$/, "$1");
    const enumName = /^(?:Local|Extern(?:al)?)Enum\.(.*)/.exec(itemType)?.[1];
    const type = enumName ? "Enum" : itemType.replace(/^Multilines?$/i, "String");
    const read = (value: unknown) =>
      readValue(new Fields({ value }, `field ${quote(name)} of ${owner.what}`, owner.place), type, file);
    const { __value: written } = field.raw;
    return { name, type, enumName, value: Array.isArray(written) ? written.map(read) : read(written) };
  });
}

function readValue(field: Fields, type: string, projectFile: string): LdtkValue {
  if (!field.has("value")) return null;
  switch (type) {
    case "Int":
    case "Float":
      return field.number("value");
    case "Bool":
      return field.flag("value", false);
    case "FilePath":
      return field.text("value") && resolvePath(projectFile, field.text("value"));
    case "Point":
      return { x: field.child("value").number("cx"), y: field.child("value").number("cy") };
    case "Tile":
      return readTileRect(field.child("value"));
    case "EntityRef": {
      const reference = field.child("value");
      return {
        entityIid: reference.text("entityIid"),
        layerIid: reference.text("layerIid", ""),
        levelIid: reference.text("levelIid", ""),
        worldIid: reference.text("worldIid", ""),
      };
    }
    default:
      return field.text("value");
  }
}

function readTileRect(tile: Fields): LdtkTileRect {
  // Before LDtk 1.0 the rectangle was a list.
  const [x, y, w, h] = tile.list("srcRect");
  const rect = tile.has("srcRect") ? new Fields({ x, y, w, h }, tile.what, tile.place) : tile;
  return { tilesetUid: tile.number("tilesetUid"), ...readRect(rect) };
}
