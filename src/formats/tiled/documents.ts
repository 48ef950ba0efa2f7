import { isRecord, messageOf } from "../../core/internal.js";
import { expectFormat, formatOfJson, formatOfRoot, type Format } from "../detect.js";
import { Fields, type RawObject } from "../fields.js";
import { fail, FormatError, type Place } from "../format-error.js";
import type { ImageSize } from "../image.js";
import { checkElements, limits } from "../limits.js";
import { missingFile, resolvePath, type FetchFile } from "../references.js";
import { decodeText, isXml, parseJson } from "../text.js";
import { parseXml } from "../xml.js";
import { xmlToJson } from "./xml-to-json.js";

type Kind = "tileset" | "template";
type Reference = [kind: Kind | "image", path: string];

/** Gives the size that an image has now, or nothing if it cannot be had. */
export type MeasureImage = (path: string) => Promise<ImageSize | undefined>;

/** Tiled has this tileset of marks built in, for the rule maps of its automapping. */
const builtIn = {
  path: ":/automap-tiles.tsx",
  json: { name: "Automapping Rules", tilewidth: 32, tileheight: 32, tilecount: 5 },
};

/** Parses one of Tiled's files, XML or JSON, into the shape of the JSON. */
export function parseDocument(bytes: Uint8Array, file: string, wanted: Format): RawObject {
  const text = decodeText(bytes, file);
  if (isXml(text)) {
    const root = parseXml(text, file);
    expectFormat(formatOfRoot(root.name), wanted, file);
    return xmlToJson(root);
  }
  // Counted before they are made. A brace within a string counts too, which errs on the safe side.
  for (let count = 0, at = 0; (at = text.indexOf("{", at) + 1) > 0;) checkElements(++count, file);
  const json = parseJson(text, file);
  expectFormat(formatOfJson(json), wanted, file);
  return json as RawObject;
}

/**
 * The tilesets and templates that a file needs. They are all fetched first, so that reading is synchronous, and a
 * failure is kept until the layer that suffers from it is known.
 */
export class Documents {
  private readonly loaded = new Map<string, { json: RawObject } | { error: unknown }>();
  private readonly sizes = new Map<string, ImageSize | undefined>();

  constructor(private readonly measure?: MeasureImage) {}

  /** Fetches what `json` names, and what that names in turn, each file once. */
  async gather(json: RawObject, file: string, fetchFile: FetchFile): Promise<this> {
    const seen = new Set<string>();
    let wave = referencesOf(json, file);
    while (wave.length > 0) {
      const fresh = wave.filter(([kind, path]) => !seen.has(kind + path) && seen.add(kind + path));
      if (seen.size > limits.referencedFiles) {
        fail("too-large", { file }, `it names more files than the limit of ${limits.referencedFiles}.`);
      }
      wave = (await Promise.all(fresh.map(([kind, path]) => this.load(kind, path, fetchFile)))).flat();
    }
    return this;
  }

  /** The size of a tileset's image, if it was measured. */
  sizeOf(image: string): ImageSize | undefined {
    return this.sizes.get(image);
  }

  /** The file at `path`, or an error that blames `place`. */
  get(kind: Kind, path: string, place: Place): Fields {
    if (path.endsWith(builtIn.path)) return new Fields(builtIn.json, `the ${kind}`, { file: path });
    const entry = this.loaded.get(kind + path) ?? { error: "it is a separate file, which was not loaded" };
    if ("json" in entry) return new Fields(entry.json, `the ${kind}`, { file: path });
    if (entry.error instanceof FormatError)
      fail(entry.error.code, place, `in the ${kind} ${entry.error.message}`);
    fail(`unresolved-${kind}`, place, missingFile(`the ${kind}`, path, messageOf(entry.error)));
  }

  private async load(kind: Reference[0], path: string, fetchFile: FetchFile): Promise<Reference[]> {
    if (kind === "image") {
      this.sizes.set(path, await this.measure?.(path));
      return [];
    }
    if (path.endsWith(builtIn.path)) return [];
    try {
      const json = parseDocument(await fetchFile(path), path, `tiled-${kind}`);
      this.loaded.set(kind + path, { json });
      return referencesOf(json, path);
    } catch (error) {
      this.loaded.set(kind + path, { error });
      return [];
    }
  }
}

function referencesOf(json: RawObject, file: string): Reference[] {
  const found: Reference[] = [];
  const queue = [json];
  for (const each of queue) {
    const { source, template, image, tileset, tilesets, layers, objects, object, objectgroup, tiles } = each;
    if (typeof image === "string" && image && "tilewidth" in each)
      found.push(["image", resolvePath(file, image)]);
    if (typeof source === "string" && source) found.push(["tileset", resolvePath(file, source)]);
    if (typeof template === "string" && template) found.push(["template", resolvePath(file, template)]);
    const tileList = isRecord(tiles) ? Object.values(tiles) : tiles;
    for (const child of [tileset, tilesets, layers, objects, object, objectgroup, tileList].flat()) {
      if (isRecord(child)) queue.push(child);
    }
  }
  return found;
}
