import type { Container, Mesh, Texture } from "pixi.js";
import type { Pixi } from "../../renderer/internal.js";
import type { Placement } from "../data/tiles.js";
import type { AtlasTile, TileAtlas } from "./tile-atlas.js";

/** One tile to draw. */
export interface Stamp {
  readonly gid: number;
  readonly alpha: number;
  place(tile: AtlasTile): Placement;
}

interface Run {
  readonly page: Texture;
  readonly alpha: number;
  readonly positions: number[];
  readonly uvs: number[];
}

/** Some tiles as meshes: one for each run of them that shares a page and an alpha. */
export class TileChunk {
  readonly object: Container;
  private stamps: readonly Stamp[] | undefined;
  /** The span of the scene's time in which no animation of its tiles changes frame. */
  private fromMs = 0;
  private untilMs = 0;

  constructor(
    private readonly pixi: Pixi,
    private readonly atlas: TileAtlas,
    private readonly collect: () => readonly Stamp[],
  ) {
    this.object = new pixi.Container();
  }

  invalidate(): void {
    this.stamps = undefined;
  }

  show(timeMs: number): void {
    if (this.stamps && timeMs >= this.fromMs && timeMs < this.untilMs) return;
    this.fromMs = -Infinity;
    this.untilMs = Infinity;
    const runs: Run[] = [];
    for (const stamp of (this.stamps ??= this.collect())) {
      const tile = this.frameOf(stamp.gid, timeMs);
      if (!tile) continue;
      const { page, x, y, width, height } = tile;
      let run = runs.at(-1);
      if (run?.page !== page || run.alpha !== stamp.alpha)
        runs.push((run = { page, alpha: stamp.alpha, positions: [], uvs: [] }));
      const place = stamp.place(tile);
      for (let corner = 0; corner < 4; corner++) {
        const across = corner % 3 ? width : 0;
        const down = corner > 1 ? height : 0;
        const point = place(across, down);
        run.positions.push(point.x, point.y);
        run.uvs.push((x + across) / page.width, (y + down) / page.height);
      }
    }
    this.dropMeshes(runs.length);
    runs.forEach((run, index) => this.fill(run, index));
  }

  destroy(): void {
    this.dropMeshes(0);
    this.object.destroy();
  }

  private frameOf(gid: number, timeMs: number): AtlasTile | undefined {
    const tile = this.atlas.tile(gid);
    const frames = tile?.data?.animation;
    const loopMs = frames?.reduce((sum, frame) => sum + frame.durationMs, 0);
    if (!loopMs) return tile;
    let startMs = Math.floor(timeMs / loopMs) * loopMs;
    for (const { tileId, durationMs } of frames!) {
      if (timeMs < startMs + durationMs) {
        this.fromMs = Math.max(this.fromMs, startMs);
        this.untilMs = Math.min(this.untilMs, startMs + durationMs);
        return this.atlas.tile(tile!.tileset.firstGid + tileId);
      }
      startMs += durationMs;
    }
    return tile;
  }

  private fill({ page, alpha, ...run }: Run, index: number): void {
    const positions = Float32Array.from(run.positions);
    const uvs = Float32Array.from(run.uvs);
    let mesh = this.object.children[index] as Mesh | undefined;
    if (mesh?.texture === page && mesh.geometry.positions.length === positions.length) {
      Object.assign(mesh.geometry, { positions, uvs });
    } else {
      if (mesh) destroyMesh(mesh);
      const indices = new Uint32Array((positions.length / 8) * 6);
      for (let i = 0; i < indices.length; i++) indices[i] = Math.floor(i / 6) * 4 + QUAD[i % 6]!;
      const geometry = new this.pixi.MeshGeometry({ positions, uvs, indices });
      // Pixi decides by size otherwise, and its two ways may round a shared corner differently.
      geometry.batchMode = "batch";
      mesh = this.object.addChildAt(new this.pixi.Mesh({ geometry, texture: page }), index);
    }
    mesh.alpha = alpha;
  }

  private dropMeshes(keep: number): void {
    for (const mesh of this.object.children.slice(keep)) destroyMesh(mesh as Mesh);
  }
}

const QUAD = [0, 1, 2, 0, 2, 3];

function destroyMesh(mesh: Mesh): void {
  const { geometry } = mesh;
  mesh.destroy();
  geometry.destroy(true);
}
