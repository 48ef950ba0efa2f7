import { Scene, SceneManagerKey } from "reprise";
import type { DialogueBoxOptions } from "reprise/dialogue";
import type { InputManager } from "reprise/input";
import { texture } from "reprise/renderer";
import { Anchor, touchTargetSize, type UIButtonProps, type UIPanel, UISurface } from "reprise/ui";
import { t } from "../assets.js";

export const GOLD = 0xffd04a;
export const MUTED = 0xb8b0d6;
const INK = 0x1a1430;

export const LETTERING = {
  fontFamily: ["Emberwell", "sans-serif"],
  fontSize: 10,
  lineHeight: 12,
  fill: 0xffffff,
};
/** For words that lie straight on the picture. */
export const SHADED = {
  dropShadow: { color: INK, distance: Math.SQRT2, angle: Math.PI / 4, blur: 0, alpha: 1 },
};
export const FRAME = { color: INK, alpha: 0.94, radius: 3, borderColor: 0xc4854a, borderWidth: 1 };
export const WELL = { color: 0x3a2f55, radius: 2 };

export function button(
  parent: UIPanel | UISurface,
  label: string,
  onClick: () => unknown,
  props?: UIButtonProps,
) {
  return parent.button(label, {
    padding: { left: 6, right: 6, top: 2, bottom: 2 },
    textStyle: LETTERING,
    background: WELL,
    focusBackground: { color: 0xb8503f, radius: 2, borderColor: GOLD, borderWidth: 1 },
    onClick,
    ...props,
  });
}

/** A finger needs a taller button. */
export const heightFor = (scene: Scene) => ({ minHeight: Math.max(18, touchTargetSize(scene)) });

/** The first key of an action, as the player has bound it. */
export const keyOf = (input: InputManager, action: string) => {
  const code = input.getBindings(action)[0] ?? "-";
  return code === "Space" ? t("settings.space") : code.replace(/^(Key|Digit|Arrow|Gamepad)/, "");
};

/** What to press for an action on the device in the player's hand. */
export function promptOf(input: InputManager, action: string) {
  const prompt = input.local.getPrompt(action) ?? "-";
  if (prompt === "Right click") return t("settings.rightClick");
  return prompt === "Space" ? t("settings.space") : prompt;
}

/** A window over the game. It is transient, so no save or replay holds it. */
export abstract class Overlay extends Scene {
  static readonly transient = true;
  readonly transparentBelow = true;

  protected close() {
    return this.use(SceneManagerKey).pop();
  }

  protected window(heading: string, width: number, onCancel: () => unknown = () => this.close()) {
    this.spawn("shade").add(
      new UISurface({ width: "100%", height: "100%", background: { color: INK, alpha: 0.55 } }),
    );
    const focus = { pointerFocus: "hover", onCancel } as const;
    const surface = new UISurface({
      anchor: Anchor.Center,
      width,
      gap: 3,
      padding: 8,
      background: FRAME,
      role: "dialog",
      ariaLabel: heading,
      focus,
    });
    this.spawn("window").add(surface).text(heading, { fill: GOLD }, { alignSelf: "center", role: "heading" });
    return surface;
  }
}

const portrait = (name: string) => texture(`portraits/${name}.png`);

export const dialogueBox: DialogueBoxOptions = {
  fontSize: 10,
  textStyle: LETTERING,
  background: FRAME,
  accent: GOLD,
  input: { confirm: "talk" },
  continueLabel: t("menu.next"),
  speakers: {
    Hero: { name: (dialogue) => dialogue.get<string>("hero"), color: 0xff8a6b, portrait: portrait("hero") },
    Maren: { color: 0xd6a8ff, portrait: portrait("elder") },
    Tobi: { color: GOLD, portrait: portrait("trader") },
    Pip: { color: 0xff9cc0, portrait: portrait("child") },
    King: { name: t("king"), color: 0x6ff5e0, portrait: portrait("king") },
  },
};
