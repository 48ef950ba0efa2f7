import { type EngineContext, Scene, SceneManagerKey } from "../../core/index.js";
import { InputManagerKey } from "../../gameplay/input/index.js";
import type { TextStyle } from "../renderer/index.js";
import { StageKey } from "../renderer/internal.js";
import type { UIButtonProps } from "./elements/ui-button.js";
import { refuse } from "./prop-checks.js";
import { Anchor, UISurface, type UISurfaceOptions } from "./surface.js";
import { theme } from "./theme.js";
import { touchTargetSize } from "./touch-target.js";

/** How a {@link MenuScene} looks. Its sizes follow the `fontSize` of `textStyle`. */
export interface MenuStyle {
  /** The style of the choices, which lies under `titleStyle`. Its `fontSize` is 16 by default. */
  readonly textStyle?: TextStyle;
  /** Twice as large as the choices by default. */
  readonly titleStyle?: TextStyle;
  /** Draws the words from a bitmap font. */
  readonly bitmap?: boolean;
  /** Laid over the options of the window, such as its `background` and `anchor`. */
  readonly window?: UISurfaceOptions;
  /** Laid over the props of each button. */
  readonly button?: UIButtonProps;
  /** How far the scenes below are darkened, from 0 to 1. Default 0.6. */
  readonly shade?: number;
}

/** Options of {@link MenuScene}. */
export interface MenuOptions extends MenuStyle {
  /** The scene's name. Default `"menu"`. */
  readonly name?: string;
  /** The heading, if there is one. */
  readonly title?: string;
  /** Each button's label, and what it does once the menu has closed. The first has the focus. */
  readonly choices: Readonly<Record<string, () => unknown>>;
  /** Whether cancelling closes it with no choice made. Default true. */
  readonly cancellable?: boolean;
  /** An input action that closes it too. */
  readonly action?: string;
}

function checkChoices(call: string, choices: MenuOptions["choices"]): void {
  const entries = Object.entries(choices ?? {});
  if (entries.length === 0)
    refuse(`${call}: choices`, "an object of at least one label and its function", choices);
  for (const [label, choose] of entries)
    if (typeof choose !== "function") refuse(`${call}: the choice "${label}"`, "a function", choose);
}

/**
 * A list of choices over the paused game, for keys, a pad, the mouse and a finger. It is transient, so no save or
 * replay holds it. The on-screen controls are hidden while it is open.
 */
export class MenuScene extends Scene {
  /** It is not simulation state, so no checkpoint, checksum or save holds it. */
  static readonly transient = true;
  readonly name: string;
  override readonly transparentBelow: boolean = true;
  private isClosing = false;
  private readonly cleanups: (() => void)[] = [];

  constructor(private readonly options: MenuOptions) {
    super();
    checkChoices("MenuScene", options?.choices);
    this.name = options.name ?? "menu";
  }

  override onEnter(): void {
    const { action, shade = 0.6 } = this.options;
    const input = this.context.tryResolve(InputManagerKey);
    this.isClosing = false;
    if (input) this.cleanups.push(input._hideTouchControls());
    if (input && action !== undefined)
      this.cleanups.push(input.local.onAction(action, () => void this.close()));
    const background = { color: 0x0b0914, alpha: shade };
    this.spawn("shade").add(new UISurface({ width: "100%", height: "100%", background }));
    this.spawn("window").add(this.build(input?.local.device === "touch"));
  }

  override onExit(): void {
    for (const cleanup of this.cleanups.splice(0)) cleanup();
  }

  /** Closes the menu, and then calls `next`. Does nothing while it is closing already, or under another scene. */
  async close(next?: () => unknown): Promise<void> {
    const scenes = this.use(SceneManagerKey);
    if (this.isClosing || scenes.active !== this) return;
    this.isClosing = true;
    await scenes.pop();
    await next?.();
  }

  private build(isForFingers: boolean): UISurface {
    const {
      title,
      choices,
      cancellable = true,
      textStyle,
      titleStyle,
      bitmap,
      window,
      button,
    } = this.options;
    const em = Number(textStyle?.fontSize ?? 16);
    const gap = Math.round(em * (isForFingers ? 0.4 : 0.2));
    const surface = new UISurface({
      anchor: Anchor.Center,
      gap,
      padding: em,
      background: { color: theme.surface, radius: em / 2, borderColor: theme.border, borderWidth: 1 },
      role: "dialog",
      ariaLabel: title,
      focus: { pointerFocus: "hover", onCancel: () => void (cancellable && this.close()) },
      ...window,
    });
    if (title !== undefined) {
      const props = { bitmap, alignSelf: "center", margin: { bottom: 0.4 * em }, role: "heading" } as const;
      surface.text(title, { ...textStyle, fontSize: 2 * em, ...titleStyle }, props);
    }
    // A finger needs taller buttons, of which a long list fits only in two columns.
    const entries = Object.entries(choices);
    const columns = isForFingers && entries.length > 2 ? 2 : 1;
    const screenHeight = this.context.tryResolve(StageKey)?.viewport.visibleRect.height ?? Infinity;
    const titleHeight = title === undefined ? 0 : 1.25 * Number(titleStyle?.fontSize ?? 2 * em) + 0.4 * em;
    const room = (screenHeight - 2 * em - titleHeight) / Math.ceil(entries.length / columns) - gap;
    const usual = Math.round(em * (isForFingers ? 3.2 : 1.7));
    const height = Math.max(usual, Math.min(touchTargetSize(this), Math.floor(room)));
    for (let first = 0; first < entries.length; first += columns) {
      const row = surface.panel({ direction: "row", gap });
      for (const [label, choose] of entries.slice(first, first + columns)) {
        row.button(label, {
          textStyle: { ...textStyle, fontSize: em },
          bitmap,
          flexGrow: 1,
          minWidth: 12 * em,
          height,
          padding: { left: em / 2, right: em / 2 },
          background: { color: theme.track, radius: theme.radius },
          focusBackground: { color: theme.accent },
          ...button,
          onClick: () => void this.close(choose),
        });
      }
    }
    return surface;
  }
}

/**
 * Opens a {@link MenuScene} named `"pause"` when the player presses `action`, `"pause"` by default, and closes it at
 * the next press. It does not open over a transient scene, such as a title. Returns the function that stops it.
 */
export function offerPauseMenu(
  engine: { readonly context: EngineContext },
  options: MenuOptions,
): () => void {
  checkChoices("offerPauseMenu", options?.choices);
  const { action = "pause" } = options;
  const scenes = engine.context.resolve(SceneManagerKey);
  const { local } = engine.context.resolve(InputManagerKey);
  if (!local.hasAction(action)) refuse("offerPauseMenu: action", "one of InputPlugin's actions", action);
  let isOpening = false;
  return local.onAction(action, () => {
    if (isOpening || scenes.isTransitioning || !scenes.active || scenes.active._isTransient) return;
    isOpening = true;
    void scenes.push(new MenuScene({ name: "pause", ...options, action })).finally(() => (isOpening = false));
  });
}
