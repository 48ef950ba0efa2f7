import type { Fields } from "../fields.js";
import { fail, FormatError, quote, type Place } from "../format-error.js";
import { resolvePath } from "../references.js";
import type { Documents } from "./documents.js";
import { gidBits } from "./gid.js";
import type { TileLookup } from "./objects.js";
import type { TiledChunk, TiledMapTileset, TiledTileset } from "./tiled-map.js";
import { hasTile, readTileset } from "./tileset.js";

/** The ids kept free for a tileset that does not say how many tiles it has. */
const unknownSpan = 1 << 20;

/** A tileset that the map lists. If it cannot be read, `tileset` is absent. */
interface Listing {
  firstGid: number;
  reference: Fields;
  tileset?: TiledMapTileset;
  isBlamed?: boolean;
}

/** The tilesets of one map, and the check that each gid is in one of them. */
export class TilesetTable implements TileLookup {
  readonly tilesets: TiledMapTileset[];
  private readonly listings: Listing[];
  private readonly knownIds = new Set([0]);
  private readonly ofTemplates = new Map<string, TiledMapTileset>();

  constructor(
    references: Fields[],
    private readonly documents: Documents,
  ) {
    this.listings = references
      .map((reference) => this.list(reference))
      .sort((a, b) => a.firstGid - b.firstGid);
    this.tilesets = this.listings.flatMap((listing) => listing.tileset ?? []);
  }

  /** For each tileset that cannot be read, and that no layer has been blamed for, a function that throws why. */
  unreported(): (() => void)[] {
    return this.listings
      .filter((listing) => !listing.tileset && !listing.isBlamed)
      .map((listing) => () => this.read(listing.reference, listing.reference.place));
  }

  /** Throws at the first cell whose tile is in no tileset. */
  checkCells({ x, y, width, gids }: TiledChunk, place: Place): void {
    let previous = 0;
    for (let index = 0; index < gids.length; index++) {
      const id = gids[index]! & gidBits.id;
      if (id === previous || this.knownIds.has(id)) continue;
      this.find(id, `the cell at ${x + (index % width)}, ${y + Math.floor(index / width)}`, place);
      if (this.knownIds.size < unknownSpan) this.knownIds.add(id);
      previous = id;
    }
  }

  locate(gid: number, template: Fields | undefined, user: Fields): { gid: number; tileset: TiledMapTileset } {
    const id = gid & gidBits.id;
    if (!template) return { gid, tileset: this.find(id, user.what, user.place) };
    const reference = template.child("tileset");
    const tileset = template.has("tileset") ? this.adopt(reference, user.place) : undefined;
    const localId = id - reference.size("firstgid", 1);
    if (!tileset || localId < 0 || !hasTile(tileset, localId)) {
      const cause = `the template ${quote(template.place.file)} of ${user.what} has the tile id ${id}, which is in no tileset. Give it another tile in Tiled.`;
      fail("unknown-tile", user.place, cause);
    }
    return { gid: gid - id + tileset.firstGid + localId, tileset };
  }

  private list(reference: Fields): Listing {
    const firstGid = reference.size("firstgid", 1);
    try {
      return { firstGid, reference, tileset: { ...this.read(reference, reference.place), firstGid } };
    } catch (error) {
      if (error instanceof FormatError) return { firstGid, reference };
      throw error;
    }
  }

  private read(reference: Fields, blamed: Place): TiledTileset {
    const source = sourceOf(reference);
    if (source === undefined) return readTileset(reference, this.documents);
    return { ...readTileset(this.documents.get("tileset", source, blamed), this.documents), source };
  }

  private find(id: number, user: string, place: Place): TiledMapTileset {
    const listing = this.listings.findLast((candidate) => candidate.firstGid <= id);
    if (listing && !listing.tileset) {
      listing.isBlamed = true;
      // Reading it again throws again, now with the layer that needs it.
      this.read(listing.reference, place);
    }
    const tileset = listing?.tileset;
    if (tileset && hasTile(tileset, id - tileset.firstGid)) return tileset;
    const nearest = tileset
      ? ` (the nearest, ${quote(tileset.name)}, starts at ${tileset.firstGid} and has ${tileset.tileCount} tiles)`
      : "";
    const cause = `${user} has the tile id ${id}, which is in no tileset${nearest}. Replace the tile, or restore its tileset.`;
    fail("unknown-tile", place, cause);
  }

  /** A template numbers tiles by its own tileset, which the map need not list. */
  private adopt(reference: Fields, blamed: Place): TiledMapTileset {
    const key = sourceOf(reference) ?? reference.place.file;
    let tileset = this.ofTemplates.get(key) ?? this.tilesets.find((listed) => listed.source === key);
    if (!tileset) {
      const last = this.tilesets.at(-1);
      tileset = { ...this.read(reference, blamed), firstGid: last ? last.firstGid + idSpan(last) : 1 };
      this.tilesets.push(tileset);
    }
    this.ofTemplates.set(key, tileset);
    return tileset;
  }
}

function sourceOf(reference: Fields): string | undefined {
  const source = reference.optionalText("source");
  return source && resolvePath(reference.place.file, source);
}

function idSpan(tileset: TiledTileset): number {
  const count = tileset.tileCount || unknownSpan;
  return Object.values(tileset.tiles).reduce((span, tile) => Math.max(span, tile.id + 1), count);
}
