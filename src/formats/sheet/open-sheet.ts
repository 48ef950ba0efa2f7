import { messageOf } from "../../core/internal.js";
import { readAseprite } from "../aseprite/index.js";
import { readAtlasPacks } from "../atlas/index.js";
import { detectFormat } from "../detect.js";
import { diagnose, fail, quote } from "../format-error.js";
import { measureImage } from "../image.js";
import { isMissing, missingFile, type FetchFile } from "../references.js";
import { clipToPage, strayFrames, type SheetPage, type SpriteSheet } from "../sprite-sheet.js";

/** A sheet whose pages have the paths and sizes of the images found, and whose frames lie inside those. */
export interface OpenSheet extends SpriteSheet {
  /** A page has either the `bytes` of its image or `paint`. */
  pages: (SheetPage & { bytes?: Uint8Array })[];
}

/** Reads a sheet of any kind with its related packs and its images. `images` replace those that it names. */
export async function openSpriteSheet(
  bytes: Uint8Array,
  file: string,
  fetchFile: FetchFile,
  images?: readonly string[],
): Promise<OpenSheet> {
  const isAseprite = detectFormat(bytes, file) === "aseprite";
  const sheet = isAseprite ? readAseprite(bytes, file) : await readAtlasPacks(bytes, file, fetchFile);
  const named = sheet.pages.filter((page) => !page.paint).length;
  if (images && images.length !== named) {
    const cause = `it has ${named} image files, and was given ${images.length}. Give one for each, in order.`;
    fail("invalid-value", { file }, cause);
  }
  const pages = await Promise.all(
    sheet.pages.map((page, index) => {
      const given = images && { image: images[index]!, otherImages: [] };
      return page.paint ? page : openPage({ ...page, ...given }, file, fetchFile);
    }),
  );
  const renamed = sheet.pages.flatMap(({ image }, index) => {
    if (images || pages[index]!.image === image) return [];
    const cause = `the image ${quote(image)} is missing, so ${quote(pages[index]!.image)} is used. Correct the name in the file.`;
    return diagnose("warning", "missing-file", { file }, cause);
  });
  const warnings = [...sheet.warnings, ...renamed, ...strayFrames(sheet.frames, pages, file)];
  return {
    pages,
    frames: sheet.frames.map((frame) => clipToPage(frame, pages)),
    animations: sheet.animations,
    slices: sheet.slices.map((slice) => ({
      ...slice,
      picture: slice.picture && clipToPage(slice.picture, pages),
    })),
    warnings: [...new Map(warnings.map((warning) => [warning.message, warning])).values()],
  };
}

async function openPage(page: SheetPage, file: string, fetchFile: FetchFile): Promise<OpenSheet["pages"][0]> {
  let reason: string | undefined;
  for (const image of [page.image, ...page.otherImages]) {
    let bytes: Uint8Array;
    try {
      bytes = await fetchFile(image);
    } catch (error) {
      // A request that failed says nothing of the file, and is no reason to show another.
      if (!isMissing(error)) throw error;
      reason ??= messageOf(error);
      continue;
    }
    const { width, height } = await measureImage(bytes, image);
    return { ...page, image, width, height, bytes };
  }
  fail("missing-file", { file }, missingFile("the image", page.image, reason!));
}
