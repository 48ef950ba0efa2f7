import { readAseprite, type AsepriteSheet } from "../aseprite/index.js";
import { readAtlasPacks, type Atlas } from "../atlas/index.js";
import { detectFormat } from "../detect.js";
import type { FetchFile } from "../references.js";

/** Reads an Aseprite sheet or a TexturePacker atlas with its related packs, whichever the content is. */
export async function readSpriteSheet(
  bytes: Uint8Array,
  file: string,
  fetchFile: FetchFile,
): Promise<AsepriteSheet | Atlas> {
  if (detectFormat(bytes, file) === "aseprite") return readAseprite(bytes, file);
  return readAtlasPacks(bytes, file, fetchFile);
}
