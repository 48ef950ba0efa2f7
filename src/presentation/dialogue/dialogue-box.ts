import type { ServiceKey } from "../../core/index.js";
import { describeValue, devWarn, requirePositive } from "../../core/internal.js";
import { type Dialogue, DialogueKey, type DialogueLine } from "../../gameplay/dialogue/internal.js";
import type { TextStyle } from "../renderer/index.js";
import { StageKey } from "../renderer/internal.js";
import {
  Anchor,
  announce,
  type BackgroundOptions,
  touchTargetSize,
  UIButton,
  UIImage,
  UIPanel,
  type UIPanelProps,
  type UIScrollView,
  UISplitText,
  UISurface,
  type UIText,
} from "../ui/index.js";
import type { DialogueBoxOptions, Speaker } from "./box-options.js";
import { shownWords } from "./shown-words.js";
import { timesOf } from "./typewriter.js";

const ACCENT = 0xf2c56b;
const INK = 0x171a2b;
const PAPER = 0xf4f1e8;
const NARRATION = 0xb9c2e0;
const CLEAR = { color: 0, alpha: 0 };

interface Parts {
  readonly choices: UIScrollView;
  readonly card: UIButton;
  readonly plate: UIPanel;
  readonly name: UIText;
  readonly frame: UIPanel;
  readonly words: UISplitText;
  readonly prompt: UIPanel;
}

/**
 * Shows its scene's conversation, and works it from keys, a pad, the pointer and a screen reader. It draws all from
 * the runner's state, so it is right after a rewind or a load. `DialoguePlugin` adds one wherever it is needed.
 */
export class DialogueBox extends UISurface {
  private parts!: Parts;
  private em = 16;
  private screenHeight = 600;
  /** What is drawn now: the line with its speaker's name and portrait, and the choices. */
  private shownLine = "";
  private shownChoices = "";
  private announced = "";
  private times: { readonly of: object; readonly list: readonly number[] } | undefined = undefined;
  private typed = 0;
  private isTyping = false;
  private clock = 0;

  /** `key` is that of another `DialoguePlugin`. */
  constructor(
    private readonly options: DialogueBoxOptions = {},
    private readonly key: ServiceKey<Dialogue> = DialogueKey,
  ) {
    super({
      anchor: Anchor.Center,
      width: "100%",
      height: "100%",
      alignItems: "center",
      justifyContent: options.position === "top" ? "flex-start" : "flex-end",
      focus: { pointerFocus: "hover", ...(options.input && { input: options.input }) },
      role: "dialog",
      visible: false,
    });
    checkBoxOptions(options);
  }

  /** @internal */
  override onAdd(): void {
    super.onAdd();
    this.screenHeight = this.context.tryResolve(StageKey)?.viewport.virtual.height ?? 600;
    const { fontSize, bitmap, position } = this.options;
    const em = (this.em = fontSize ?? Math.max(8, Math.min(28, Math.round(this.screenHeight / 22))));
    const background = this.background();
    const still = { hoverBackground: background, pressBackground: background, focusBackground: background };
    const onClick = () => this.goOn();
    // A tap anywhere goes on, since a finger would cover the words.
    const whole = { position: "absolute", left: 0, top: 0, width: "100%", height: "100%" } as const;
    this.button("", { ...whole, background: CLEAR, focusable: false, ariaHidden: true, onClick });

    const column = this.panel({ width: "100%", maxWidth: 38 * em, padding: 0.75 * em, gap: 0.4 * em });
    const card = column.addElement(
      new UIButton({
        ...still,
        background,
        focusStyle: null,
        padding: 0.75 * em,
        margin: { top: position === "top" ? 0.6 * em : 0 },
        gap: 0.9 * em,
        minHeight: 6 * em,
        alignItems: "flex-start",
        justifyContent: "flex-start",
        ariaLabel: this.options.continueLabel ?? "Continue",
        onClick,
      }),
    );
    const choices = column.scrollView({ alignSelf: "flex-end", maxWidth: "70%", gap: Math.round(0.3 * em) });
    if (position !== "top") column.addElement(choices, 0);
    const inCard = (props: UIPanelProps) => card.addElement(new UIPanel(props));
    const frame = inCard({
      width: 4.5 * em,
      height: 4.5 * em,
      alignItems: "center",
      justifyContent: "center",
    });
    frame.update({ background: { color: 0xffffff, alpha: 0.07, radius: 0.35 * em } });
    const margin = { top: 0.3 * em, left: 0.1 * em, right: 0.6 * em };
    const words = card.addElement(
      new UISplitText({ bitmap, flexGrow: 1, flexShrink: 1, flexBasis: 0, margin }),
    );
    const plateRow = inCard({
      position: "absolute",
      left: 0.75 * em,
      right: 0.75 * em,
      top: -1.1 * em,
      direction: "row",
    });
    const plate = plateRow.panel({
      padding: { left: 0.7 * em, right: 0.7 * em, top: 0.15 * em, bottom: 0.15 * em },
    });
    const name = plate.text(
      "",
      this.style({ fontSize: Math.max(8, 0.85 * em), fontWeight: "bold", fill: INK }),
      { bitmap },
    );
    const corner = { position: "absolute", left: em, right: em, bottom: 0.9 * em } as const;
    const prompt = inCard({ ...corner, direction: "row", justifyContent: "flex-end" }).panel({
      width: 0.45 * em,
      height: 0.45 * em,
      transformOrigin: 0.5,
      rotation: Math.PI / 4,
      background: { color: this.options.accent ?? ACCENT, radius: 0.06 * em },
    });
    this.parts = { choices, card, plate, name, frame, words, prompt };
  }

  /** @internal */
  override update(dt: number): void {
    const dialogue = this.use(this.key);
    const { line, choices } = dialogue;
    this.visible = dialogue.scene === this.scene && (line !== undefined || choices.length > 0);
    if (!this.visible) return void (this.announced = this.shownChoices = "");
    const { card, prompt } = this.parts;
    card.visible = line !== undefined;
    this.isTyping = false;
    if (line) {
      this.showLine(dialogue, line);
      this.type(dialogue.elapsed, line);
    }
    this.showChoices(dialogue);
    prompt.visible = !this.isTyping && choices.length === 0 && line?.tags.auto === undefined;
    prompt.update({ alpha: 0.7 + 0.3 * Math.cos(4 * (this.clock += dt)) });
  }

  private goOn(): void {
    const requests = this.use(this.key).requests();
    if (this.isTyping) requests.reveal();
    else requests.advance();
  }

  private showLine(dialogue: Dialogue, line: DialogueLine): void {
    const { speakers = {}, accent = ACCENT } = this.options;
    const speaker: Speaker =
      (line.speaker && Object.hasOwn(speakers, line.speaker) && speakers[line.speaker]) || {};
    const name =
      typeof speaker.name === "function" ? speaker.name(dialogue) : (speaker.name ?? line.speaker ?? "");
    const text = shownWords(this, line);
    const mood = line.tags.portrait;
    const heard = `${dialogue.turn} ${text}`;
    if (heard !== this.announced && dialogue.elapsed < Infinity)
      announce(this, name ? `${name}: ${text}` : text, { interrupt: true });
    this.announced = heard;
    const look = JSON.stringify([line.speaker, name, mood, text]);
    if (look === this.shownLine) return;
    this.shownLine = look;

    const { plate, frame, words, card } = this.parts;
    plate.update({
      visible: name !== "",
      background: { color: speaker.color ?? accent, radius: 0.35 * this.em },
    });
    this.parts.name.setText(name);
    const named =
      mood !== undefined && Object.hasOwn(speaker.portraits ?? {}, mood)
        ? speaker.portraits![mood]
        : undefined;
    if (mood !== undefined && !named)
      devWarn(
        `DialogueBox: ${describeValue(line.speaker)} has no portrait ${describeValue(mood)}. Add it to that speaker's portraits.`,
      );
    const texture = named ?? speaker.portrait;
    frame.clear();
    frame.visible = texture !== undefined;
    if (texture !== undefined)
      frame.addElement(new UIImage({ texture, width: "100%", maxHeight: 4.5 * this.em }));
    words.update({
      children: text,
      style: this.style({ lineHeight: 1.35 * this.em, fill: line.speaker ? PAPER : NARRATION }),
    });
    card.update({ ariaDescription: text });
  }

  private type(elapsed: number, line: DialogueLine): void {
    const { charactersPerSecond: pace = 45 } = this.options;
    const perSecond = typeof pace === "function" ? pace() : pace;
    const { chars } = this.parts.words;
    if (this.times?.of !== chars) this.times = { of: chars, list: timesOf(chars.map((each) => each.text)) };
    const time = perSecond > 0 && perSecond < Infinity ? elapsed * perSecond : Infinity;
    let typed = 0;
    chars.forEach((character, index) => {
      const age = time - this.times!.list[index]!;
      character.visible = age >= 0;
      character.alpha = Math.max(0, Math.min(1, (age + 1) / 3));
      if (age >= 0) typed++;
    });
    this.isTyping = typed < chars.length;
    if (typed > this.typed && time < Infinity) this.options.onType?.(line);
    this.typed = typed;
  }

  private showChoices(dialogue: Dialogue): void {
    const { em } = this;
    const { choices: list, card } = this.parts;
    const texts = this.isTyping ? [] : dialogue.choices.map((choice) => shownWords(this, choice));
    const look = JSON.stringify([texts.length > 0 && dialogue.turn, texts]);
    if (look === this.shownChoices) return;
    this.shownChoices = look;
    list.clear();
    const maxHeight = Math.max(2.5 * em, this.screenHeight - 9 * em);
    const minHeight = touchTargetSize(this);
    const pitch = Math.max(2.4 * em, minHeight + 0.3 * em);
    // A finger's taller choices go two to a row before they scroll.
    const columns = minHeight > 0 && texts.length * pitch > maxHeight ? 2 : 1;
    list.update({
      visible: texts.length > 0,
      maxHeight,
      // Across the whole width, the last row would lie under the name plate.
      margin: { bottom: columns > 1 && this.options.position !== "top" ? 0.8 * em : 0 },
      ...(columns > 1
        ? { alignSelf: "stretch", maxWidth: "100%" }
        : { alignSelf: "flex-end", maxWidth: "70%" }),
      // A scrollbar's gutter would set the choices off from the edge of the box, so a short list has none.
      scrollbar: Math.ceil(texts.length / columns) * pitch > maxHeight,
    });
    let row: UIPanel | UIScrollView = list;
    card.update({ focusable: texts.length === 0 });
    const { accent = ACCENT, bitmap } = this.options;
    const background = this.background();
    const lit = { color: accent, alpha: 1, borderColor: accent, radius: 0.5 * em };
    const buttons = texts.map((text, index) => {
      // A pointer can rest on a choice that lacks the focus, whose pale words could not be read on the accent.
      const lookFor = (isFocused: boolean) => ({
        textStyle: this.style({ fill: isFocused ? INK : PAPER }),
        hoverBackground: isFocused ? lit : background,
      });
      if (columns > 1 && index % columns === 0)
        row = list.panel({ direction: "row", gap: Math.round(0.3 * em) });
      const button: UIButton = row.button(text, {
        background,
        focusBackground: lit,
        pressBackground: lit,
        bitmap,
        minWidth: 10 * em,
        minHeight,
        ...(columns > 1 && { flex: 1 }),
        justifyContent: "flex-start",
        padding: {
          left: 0.8 * em,
          right: 0.8 * em,
          top: Math.round(0.38 * em),
          bottom: Math.round(0.38 * em),
        },
        ...lookFor(false),
        onFocusChange: (isFocused) => button.update(lookFor(isFocused)),
        onClick: () => dialogue.requests().choose(index),
      });
      return button;
    });
    this.focusScope!.focus(buttons[0] ?? card);
  }

  private background(): BackgroundOptions {
    const { em } = this;
    const plain = {
      color: INK,
      alpha: 0.95,
      radius: 0.5 * em,
      borderColor: 0x565f8a,
      borderWidth: Math.max(1, em / 14),
    };
    return this.options.background ?? plain;
  }

  private style(style: TextStyle): TextStyle {
    // Dark text is on the accent, where the game's own colour may not show.
    return {
      fontSize: this.em,
      ...style,
      ...this.options.textStyle,
      ...(style.fill === INK && { fill: INK }),
    };
  }
}

/** Throws for options that no box could be drawn from. */
export function checkBoxOptions({ fontSize, charactersPerSecond: pace, position }: DialogueBoxOptions): void {
  if (fontSize !== undefined) requirePositive("DialogueBox", "fontSize", fontSize);
  if (pace !== undefined && pace !== Infinity && typeof pace !== "function")
    requirePositive("DialogueBox", "charactersPerSecond", pace);
  if (position !== undefined && position !== "top" && position !== "bottom")
    throw new TypeError(`DialogueBox: position must be "top" or "bottom", got ${describeValue(position)}.`);
}
