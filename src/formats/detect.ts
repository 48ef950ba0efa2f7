import { isRecord } from "../core/internal.js";
import type { RawObject } from "./fields.js";
import { fail } from "./format-error.js";
import { isAsepriteDrawing } from "./image.js";
import { decodeText, isXml, parseJson } from "./text.js";

/** What a file holds. `tiled` is a map and `ldtk` a project. */
export type Format =
  | "tiled"
  | "tiled-tileset"
  | "tiled-template"
  | "tiled-world"
  | "tiled-project"
  | "ldtk"
  | "ldtk-level"
  | "aseprite"
  | "atlas";

const descriptions: Record<Format, string> = {
  tiled: "a Tiled map",
  "tiled-tileset": "a Tiled tileset",
  "tiled-template": "a Tiled template",
  "tiled-world": "a Tiled world",
  "tiled-project": "a Tiled project",
  ldtk: "an LDtk project",
  "ldtk-level": "an LDtk level",
  aseprite: "an Aseprite sheet",
  atlas: "a texture atlas",
};

/** Tells a file's format from its content, and throws if it is none that can be read. */
export function detectFormat(bytes: Uint8Array, file: string): Format {
  if (isAsepriteDrawing(bytes)) return "aseprite";
  const text = decodeText(bytes, file);
  let format: Format | undefined;
  if (isXml(text)) format = formatOfRoot(rootName(text));
  else if (/^\s*(?:[{[]|$)/.test(text)) format = formatOfJson(parseJson(text, file));
  return (
    format ??
    fail("wrong-format", { file }, "not a Tiled, LDtk, Aseprite, TexturePacker JSON or Starling XML file.")
  );
}

function rootName(xml: string): string | undefined {
  for (const [, name] of xml.matchAll(/<!--[^]*?(?:-->|$)|<(\w+)/g)) if (name) return name;
  return undefined;
}

/** The format of an XML file with this root element. */
export function formatOfRoot(name: string | undefined): Format | undefined {
  if (name === "map") return "tiled";
  if (name === "TextureAtlas") return "atlas";
  return name === "tileset" || name === "template" ? `tiled-${name}` : undefined;
}

/** The format of parsed JSON. Older versions of the tools name no type, so the fields decide. */
export function formatOfJson(json: unknown): Format | undefined {
  if (!isRecord(json)) return undefined;
  if ("layerInstances" in json) return "ldtk-level";
  if (("levels" in json || "worlds" in json) && ("defs" in json || "jsonVersion" in json)) return "ldtk";
  if (json.type === "map" || ("layers" in json && ("orientation" in json || "tilesets" in json)))
    return "tiled";
  if (json.type === "template" || isRecord(json.object)) return "tiled-template";
  if (json.type === "tileset" || ("tilewidth" in json && "tileheight" in json)) return "tiled-tileset";
  if (json.type === "world" || Array.isArray(json.maps) || Array.isArray(json.patterns)) return "tiled-world";
  if ("propertyTypes" in json || ("folders" in json && "extensionsPath" in json)) return "tiled-project";
  if (Array.isArray(json.textures)) return "atlas";
  if (typeof json.frames !== "object" || json.frames === null) return undefined;
  return isAseprite(json, json.frames) ? "aseprite" : "atlas";
}

function isAseprite(json: RawObject, frames: object): boolean {
  const meta = isRecord(json.meta) ? json.meta : {};
  const app = typeof meta.app === "string" ? meta.app : "";
  if (/aseprite|libresprite/i.test(app)) return true;
  if (/texturepacker/i.test(app)) return false;
  const first: unknown = Object.values(frames)[0];
  return "frameTags" in meta || (isRecord(first) && "duration" in first);
}

/** Throws unless a file has the format that its reader wants, and says what it is instead. */
export function expectFormat(found: Format | undefined, wanted: Format, file: string): void {
  if (found === wanted) return;
  const actual = found ? descriptions[found] : "another kind of file";
  fail("wrong-format", { file }, `expected ${descriptions[wanted]}, but this is ${actual}.`);
}
