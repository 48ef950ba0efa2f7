import { Scene, SceneManagerKey, Transform } from "reprise";
import { SoundComponent } from "reprise/audio";
import { DialogueKey } from "reprise/dialogue";
import { I18nKey } from "reprise/i18n";
import { InputManagerKey } from "reprise/input";
import { SpriteComponent, texture } from "reprise/renderer";
import { Anchor, PixiInput, PixiSlider, touchTargetSize, UIImage, UISurface } from "reprise/ui";
import { FONT, ICONS, t, THEME } from "../assets.js";
import { progress } from "../progress.js";
import { ShellKey } from "./shell.js";
import { button, GOLD, heightFor, keyOf, LETTERING, MUTED, Overlay, SHADED, WELL } from "./style.js";

const BACKDROP = texture("title.png");
const LOGO = texture("logo.png");
const OUTLINE = { color: GOLD, width: 1, radius: 2 };
const DEFAULT_NAME = "Robin";

export class Title extends Scene {
  static readonly transient = true;
  readonly name = "title";
  readonly preload = [BACKDROP, LOGO, FONT, THEME];
  private savedHero?: string;

  async load() {
    this.savedHero = await this.use(ShellKey).savedHero();
  }

  onEnter() {
    const scenes = this.use(SceneManagerKey);
    const backdrop = this.spawn("backdrop");
    backdrop.add(new Transform());
    backdrop.add(new SpriteComponent({ texture: BACKDROP, layer: this.ui, zIndex: -1 }));
    backdrop.add(new SoundComponent({ alias: THEME, channel: "music", loop: true, playOnAdd: true }));

    const menu = this.spawn("menu").add(
      new UISurface({
        anchor: Anchor.TopCenter,
        offset: { x: 0, y: 34 },
        gap: 4,
        alignItems: "center",
        focus: { pointerFocus: "hover" },
      }),
    );
    menu.addElement(new UIImage({ texture: LOGO, ariaLabel: "Emberwell" }));
    const size = { minWidth: 110, ...heightFor(this) };
    menu.text(t("motto"), { ...SHADED, fill: 0xffe6c4 }, { margin: { bottom: 26 } });
    // A finger's taller buttons only fit side by side.
    const list = menu.panel({
      direction: touchTargetSize(this) > 0 ? "row" : "column",
      alignItems: "center",
      gap: 4,
    });
    if (this.savedHero !== undefined)
      button(list, t("menu.continue", { name: this.savedHero }), () => this.use(ShellKey).load(), size);
    button(list, t("menu.new"), () => scenes.push(new Naming()), size);
    button(list, t("settings.title"), () => scenes.push(new Settings()), size);
  }
}

class Naming extends Overlay {
  readonly name = "naming";

  onEnter() {
    let name = "";
    const menu = this.window(t("menu.name"), 150);
    const onChange = (typed: string) => (name = typed.trim());
    menu.addElement(
      new PixiInput({
        bg: WELL,
        height: Math.max(20, touchTargetSize(this)),
        align: "center",
        textStyle: LETTERING,
        placeholder: DEFAULT_NAME,
        maxLength: 12,
        focusStyle: OUTLINE,
        onChange,
      }),
    );
    button(menu, t("menu.begin"), () => this.use(ShellKey).begin(name || DEFAULT_NAME), heightFor(this));
    button(menu, t("menu.back"), () => this.close(), heightFor(this));
  }
}

/** The inventory, and the way to a save, the settings and the title. */
export class Pause extends Overlay {
  readonly name = "pause";

  onEnter() {
    const isForFingers = touchTargetSize(this) > 0;
    const menu = this.window(t("bag.title", { name: progress.name }), isForFingers ? 340 : 280);
    const list = menu.panel({ gap: 3, margin: { top: 3, bottom: 5 } });
    const row = (icon: keyof typeof ICONS, label: string, note = "") => {
      const line = list.panel({ direction: "row", gap: 5, alignItems: "center" });
      line.addElement(new UIImage({ texture: ICONS[icon] }));
      line.text(label, {}, { flexGrow: 1 });
      line.text(note, { fill: MUTED });
    };
    row("gold", t("bag.gold", { count: progress.gold }));
    for (const [item, count] of progress.bag)
      row(item, t(`item.${item}`) + (count > 1 ? ` ×${count}` : ""), t(`use.${item}`));

    const [input, shell] = [this.use(InputManagerKey), this.use(ShellKey)];
    // The room shows them again when it goes on.
    input.setTouchControlsVisible(false);
    const size = { flex: 1, ...heightFor(this) };
    const first = menu.panel({ direction: "row", gap: 3 });
    // Under a full bag there is room for only one row of a finger's taller buttons.
    const second = isForFingers ? first : menu.panel({ direction: "row", gap: 3 });
    button(first, t("menu.resume"), () => this.close(), size);
    if (this.use(DialogueKey).line)
      button(first, t("menu.skip"), () => this.close().then(() => input.command("skip")), size);
    button(second, t("menu.save"), () => this.close().then(shell.save), size);
    button(second, t("settings.title"), () => this.use(SceneManagerKey).push(new Settings()), size);
    button(second, t("menu.quit"), shell.showTitle, size);
  }
}

const REBINDABLE = ["up", "attack", "down", "talk", "left", "drink", "right", "rewind"] as const;

class Settings extends Overlay {
  readonly name = "settings";

  onEnter() {
    const [i18n, input, { settings }] = [this.use(I18nKey), this.use(InputManagerKey), this.use(ShellKey)];
    const menu = this.window(t("settings.title"), 280);
    const size = { flex: 1, ...heightFor(this) };
    // A finger has no keys to choose, and needs their room.
    const hasKeys = input.local.device !== "touch";
    if (!hasKeys) menu.root.update({ gap: 2 });
    const row = (label: string) => {
      const line = menu.panel({ direction: "row", alignItems: "center", gap: 3, ...heightFor(this) });
      line.text(label, { fill: MUTED }, { width: 66 });
      return line;
    };

    for (const channel of ["music", "sfx"] as const) {
      const setVolume = (percent: number) => settings.set({ [channel]: percent / 100 });
      const skins = { bg: WELL, fill: { color: 0xe8952e, radius: 2 }, slider: { color: GOLD, radius: 2 } };
      const value = Math.round(settings.get()[channel] * 100);
      row(t(`settings.${channel}`)).addElement(
        new PixiSlider({
          ...skins,
          flex: 1,
          height: heightFor(this).minHeight,
          focusStyle: OUTLINE,
          value,
          onUpdate: setVolume,
          onChange: setVolume,
        }),
      );
    }
    const languages = row(t("settings.language"));
    for (const locale of i18n.locales)
      button(languages, i18n.nameOf(locale), () => settings.set({ locale }), size);

    const grid = menu.panel({
      direction: "row",
      visible: hasKeys,
      flexWrap: "wrap",
      justifyContent: "space-between",
      gap: 3,
      margin: { top: 4, bottom: 4 },
    });
    const keys = REBINDABLE.map((action) => {
      const cell = grid.panel({ direction: "row", alignItems: "center", width: 127 });
      cell.text(t(`action.${action}`), { fill: MUTED }, { width: 69 });
      const rebind = async () => {
        key.setText("...");
        const code = await input.listenForNextKey();
        if (code && !["Escape", "MouseLeft"].includes(code))
          input.rebind(action, code, { slot: 0, conflict: "replace" });
        keepKeys();
      };
      const key = button(cell, keyOf(input, action), rebind, {
        flex: 1,
        ariaDescription: t(`action.${action}`),
      });
      return { action, key };
    });
    function keepKeys() {
      settings.set({ bindings: input.saveBindings() });
      for (const { action, key } of keys) key.setText(keyOf(input, action));
    }

    const buttons = menu.panel({ direction: "row", gap: 3 });
    const reset = () => {
      input.resetBindings();
      keepKeys();
    };
    button(buttons, t("settings.reset"), reset, { ...size, visible: hasKeys });
    button(buttons, t("menu.back"), () => this.close(), size);
  }
}
