import { readPoint, type Fields } from "../fields.js";
import { fail, quote, type Place } from "../format-error.js";
import { checkNesting } from "../limits.js";
import { resolvePath } from "../references.js";
import { readColor } from "./appearance.js";
import type { Documents } from "./documents.js";
import { gidBits, isGid } from "./gid.js";
import { inheritProperties, readProperties } from "./properties.js";
import type { TiledMapTileset, TiledObject, TiledText } from "./tiled-map.js";

/** Finds the tile that an object shows. */
export interface TileLookup {
  /** `template` is the file that gives the gid, if the map does not. The result's gid is the map's either way. */
  locate(gid: number, template: Fields | undefined, user: Fields): { gid: number; tileset: TiledMapTileset };
}

/** An object or one of its templates. */
interface Link {
  object: Fields;
  template?: Fields;
}

const shapes = ["point", "ellipse", "capsule", "polygon", "polyline", "text"] as const;

/** Reads an object. Collision shapes show no tiles, and pass no `tiles`. */
export function readObject(unnamed: Fields, documents: Documents, tiles?: TileLookup): TiledObject {
  const id = unnamed.count("id", 0);
  const own = unnamed.at({}, id ? `object ${id}` : "an object");
  const chain = templateChain(own, documents);
  const giver = (key: string) => chain.find((link) => link.object.has(key))?.object ?? own;
  const object: TiledObject = {
    id,
    name: giver("name").text("name", ""),
    // Tiled 1.9 alone called it `class`.
    class: chain
      .map((link) => link.object.optionalText("type") ?? link.object.optionalText("class"))
      .find(Boolean),
    shape: "rectangle",
    x: own.number("x", 0),
    y: own.number("y", 0),
    width: giver("width").number("width", 0),
    height: giver("height").number("height", 0),
    rotation: giver("rotation").number("rotation", 0),
    visible: giver("visible").flag("visible", true),
    opacity: giver("opacity").number("opacity", 1),
    template: chain[1]?.template?.place.file,
    properties: chain.map((link) => readProperties(link.object)).reduceRight(inheritProperties),
  };
  const tileLink = chain.find((link) => link.object.number("gid", 0) !== 0);
  if (tileLink && tiles) applyTile(object, tileLink, own, tiles);
  else applyShape(object, chain);
  return object;
}

function templateChain(own: Fields, documents: Documents): Link[] {
  const chain: Link[] = [{ object: own }];
  const paths: string[] = [];
  for (const { object } of chain) {
    const reference = object.optionalText("template");
    if (reference === undefined) break;
    const path = resolvePath(object.place.file, reference);
    if (paths.includes(path)) refuseCycle([...paths, path], own.what, own.place);
    checkNesting(paths.push(path), "templates", own.place);
    const template = documents.get("template", path, own.place);
    if (!template.has("object")) {
      fail(
        "unresolved-template",
        own.place,
        `the template ${quote(path)} holds no object. Save it again from Tiled.`,
      );
    }
    chain.push({ object: template.child("object"), template });
  }
  return chain;
}

function refuseCycle(paths: string[], what: string, place: Place): never {
  const cause = `the templates of ${what} form a cycle: ${paths.join(" -> ")}. Remove the template of one of them.`;
  fail("template-cycle", place, cause);
}

function applyTile(object: TiledObject, link: Link, own: Fields, tiles: TileLookup): void {
  const written = link.object.number("gid");
  if (!isGid(written)) link.object.refuse("gid", "a tile id of 32 bits");
  const { gid, tileset } = tiles.locate(written >>> 0, link.template, own);
  const tile = tileset.tiles[(gid & gidBits.id) - tileset.firstGid];
  const size = tile?.imageRect ?? tile?.image;
  object.shape = "tile";
  object.gid = gid;
  // Tile objects had no size of their own before Tiled 0.12.
  object.width ||= size?.width || tileset.tileWidth;
  object.height ||= size?.height || tileset.tileHeight;
  object.class ??= tile?.class;
  object.properties = inheritProperties(tile?.properties ?? [], object.properties);
}

function applyShape(object: TiledObject, chain: Link[]): void {
  for (const { object: fields } of chain) {
    const shape = shapes.find((key) => fields.raw[key]);
    if (shape === undefined) continue;
    object.shape = shape;
    if (shape === "text") object.text = readText(fields.child("text"));
    if (shape === "polygon" || shape === "polyline") {
      object.points = fields.children(shape, `a point of ${fields.what}`).map(readPoint);
    }
    return;
  }
}

function readText(text: Fields): TiledText {
  return {
    text: text.text("text", ""),
    fontFamily: text.text("fontfamily", "sans-serif"),
    pixelSize: text.number("pixelsize", 16),
    color: readColor(text, "color") ?? { rgb: 0, alpha: 1 },
    wrap: text.flag("wrap", false),
    bold: text.flag("bold", false),
    italic: text.flag("italic", false),
    underline: text.flag("underline", false),
    strikeout: text.flag("strikeout", false),
    kerning: text.flag("kerning", true),
    horizontalAlign: text.oneOf("halign", ["left", "center", "right", "justify"], "left"),
    verticalAlign: text.oneOf("valign", ["top", "center", "bottom"], "top"),
  };
}
