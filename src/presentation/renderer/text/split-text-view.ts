import type { Container } from "pixi.js";
import type { Vec2Like } from "../../../core/index.js";
import type { Stage } from "../stage/stage.js";
import type { VisualView } from "../visuals/visual-view.js";
import type { SplitTextComponent } from "./split-text-component.js";
import { StyleView } from "./style-view.js";
import { charactersOf, type TextSegment, wordsOf } from "./text-segment.js";

/** A segment's Pixi object, and the box that the layout gave it within its parent. */
interface Piece {
  readonly node: Container;
  x: number;
  y: number;
  width: number;
  height: number;
}

export class SplitTextView implements VisualView {
  readonly object: Container;
  private readonly styles: StyleView;
  private laidOut: readonly TextSegment[] | undefined;
  private resolution = 0;
  private chars: Piece[] = [];
  private words: Piece[] = [];
  private lines: Piece[] = [];
  private width = 0;
  private height = 0;

  constructor(
    private readonly visual: SplitTextComponent,
    private readonly stage: Stage,
  ) {
    this.object = new stage.pixi.Container();
    this.styles = new StyleView(visual, stage, { wordWrap: false, align: "left" });
  }

  refresh(): void {
    const { visual, styles } = this;
    if (styles.refresh() || this.laidOut !== visual.lines || this.resolution !== styles.resolution)
      this.layOut();
    pose(this.chars, visual.chars, visual.charAnchor);
    pose(this.words, visual.words, visual.wordAnchor);
    pose(this.lines, visual.lines, visual.lineAnchor);
    this.object.pivot.set(visual._anchorX * this.width, visual._anchorY * this.height);
  }

  destroy(): void {
    this.styles.destroy();
  }

  private layOut(): void {
    const { styles } = this;
    this.laidOut = this.visual.lines;
    this.resolution = styles.resolution;
    for (const child of this.object.removeChildren()) child.destroy({ children: true });
    [this.chars, this.words, this.lines] = [[], [], []];

    const probe = styles.create("||");
    const bars = probe.width;
    const rowHeight = styles.style.lineHeight || probe.height;
    // From one row to the next, which takes in `leading` and leaves out a stroke or a shadow.
    const oneRow = probe.height;
    probe.text = "||\n||";
    const pitch = probe.height - oneRow;
    // Measured between two bars, so that spaces count and a stroke or a shadow does not.
    const advance = (text: string): number => {
      probe.text = `|${text}|`;
      return probe.width - bars;
    };
    const { wordWrap, wordWrapWidth = 100, breakWords, align = "left" } = styles.options;
    const limit = wordWrap ? wordWrapWidth : Infinity;
    // What `align` moves together: whole words, and the characters of a broken one.
    const rows: { pieces: Piece[]; width: number; line: Piece }[] = [];

    this.height = 0;
    for (const { text } of this.laidOut) {
      const line = this.piece(this.lines, this.object, 0, rows.length * pitch, 0, rowHeight);
      let row = { pieces: [] as Piece[], width: 0, line };
      rows.push(row);
      const nextRow = (): void => {
        rows.push((row = { pieces: [], width: 0, line }));
        line.height += pitch;
      };
      const put = (piece: Piece): void => {
        row.pieces.push(piece);
        row.width = piece.x + piece.width;
        line.width = Math.max(line.width, row.width);
      };
      for (const { gap, word } of wordsOf(text)) {
        const width = advance(word);
        const breaks = breakWords && width > limit;
        let x = breaks ? 0 : row.width + advance(gap);
        if (row.pieces.length > 0 && x + width > limit) {
          nextRow();
          x = 0;
        }
        const top = line.height - rowHeight;
        const piece = this.piece(this.words, line.node, x, top, breaks ? limit : width, rowHeight);
        if (!breaks) put(piece);
        let prefix = "";
        for (const char of charactersOf(word)) {
          if (breaks && prefix !== "" && advance(prefix + char) > limit) {
            nextRow();
            piece.height += pitch;
            prefix = "";
          }
          // Placed by where it ends, which takes in its kerning against the one before.
          const own = advance(char);
          const node = piece.node.addChild(styles.create(char));
          const y = piece.height - rowHeight;
          this.chars.push({ node, x: advance((prefix += char)) - own, y, width: own, height: rowHeight });
          if (breaks) put(this.chars.at(-1)!);
        }
      }
      this.height = line.y + line.height;
    }
    probe.destroy();

    const share = align === "center" ? 0.5 : align === "right" ? 1 : 0;
    this.width = Math.max(0, ...this.lines.map((line) => line.width));
    for (const line of this.lines) line.x = (this.width - line.width) * share;
    for (const row of rows) for (const piece of row.pieces) piece.x += (row.line.width - row.width) * share;
  }

  private piece(
    list: Piece[],
    parent: Container,
    x: number,
    y: number,
    width: number,
    height: number,
  ): Piece {
    const piece = { node: parent.addChild(new this.stage.pixi.Container()), x, y, width, height };
    list.push(piece);
    return piece;
  }
}

function pose(pieces: readonly Piece[], segments: readonly TextSegment[], anchor: number | Vec2Like): void {
  const anchorX = typeof anchor === "number" ? anchor : anchor.x;
  const anchorY = typeof anchor === "number" ? anchor : anchor.y;
  for (let i = 0; i < pieces.length; i++) {
    const { node, x, y, width, height } = pieces[i]!;
    const segment = segments[i]!;
    node.pivot.set(anchorX * width, anchorY * height);
    node.position.set(x + anchorX * width + segment.x, y + anchorY * height + segment.y);
    node.scale.set(segment.scale.x, segment.scale.y);
    node.rotation = segment.rotation;
    node.alpha = segment.alpha;
    node.tint = segment.tint;
    node.visible = segment.visible;
  }
}
