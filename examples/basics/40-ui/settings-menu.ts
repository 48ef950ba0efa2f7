import { Scene, SceneManagerKey } from "reprise";
import {
  Anchor,
  PixiFancyButton,
  PixiInput,
  PixiProgressBar,
  PixiRadioGroup,
  PixiSelect,
  PixiSlider,
  UICheckbox,
  type UIElement,
  UISurface,
} from "reprise/ui";

const MUTED = { fill: 0xa5aec9, fontSize: 14 };
const TUNES = [
  "Morning dew",
  "Slime waltz",
  "Cave echoes",
  "The long way round the mountain",
  "Lanterns",
  "Thin ice",
  "Last stand",
  "Homeward",
  "Credits",
];

/** An overlay with one of each control. Tab, the arrows, Enter, Escape and a gamepad all work it. */
export class SettingsMenu extends Scene {
  static readonly transient = true;
  readonly name = "settings";
  override readonly transparentBelow = true;

  override onEnter(): void {
    const close = (): void => void this.use(SceneManagerKey).pop();
    this.spawn("shade").add(
      new UISurface({ width: "100%", height: "100%", background: { color: 0, alpha: 0.55 } }),
    );
    const menu = this.spawn("menu").add(
      new UISurface({
        anchor: Anchor.Center,
        width: 620,
        padding: 24,
        gap: 20,
        background: { color: 0x1b1f2b, radius: 14, borderColor: 0x343b52 },
        focus: { onCancel: close },
      }),
    );
    menu.text("Settings", { fontSize: 26, fontWeight: "bold" });
    const columns = menu.panel({ direction: "row", gap: 28 });
    const form = columns.panel({ flex: 3, gap: 16 });
    const jukebox = columns.panel({ flex: 2, gap: 8 });
    const footer = menu.panel({ direction: "row", alignItems: "center", gap: 10 });
    const status = footer.text("Nothing changed yet.", MUTED, { flex: 1, truncate: "ellipsis" });
    const report = (what: string, value: unknown): void => status.setText(`${what}: ${String(value)}`);

    const row = (label: string, control: UIElement): void => {
      const line = form.panel({ direction: "row", alignItems: "center" });
      line.text(label, MUTED, { width: 84 });
      line.addElement(control).update({ flex: 1 });
    };
    const level = new PixiProgressBar({ value: 60, fill: { color: 0x5fd38d, radius: 6 } });
    row(
      "Name",
      new PixiInput({ placeholder: "Your name", maxLength: 24, onChange: (name) => report("Name", name) }),
    );
    row(
      "Quality",
      new PixiSelect({
        items: ["Low", "Medium", "High"],
        selected: 1,
        onSelect: (_, name) => report("Quality", name),
      }),
    );
    row(
      "Volume",
      new PixiSlider({
        value: 60,
        onUpdate: (value) => level.update({ value }),
        onChange: (value) => report("Volume", value),
      }),
    );
    row("Level", level);
    row(
      "Pace",
      new PixiRadioGroup({
        items: ["Calm", "Brisk"],
        type: "horizontal",
        elementsMargin: 20,
        onChange: (_, name) => report("Pace", name),
      }),
    );
    row(
      "Effects",
      new UICheckbox({ label: "Shake the screen", checked: true, onChange: (on) => report("Shake", on) }),
    );

    jukebox.text("Jukebox", MUTED);
    const list = jukebox.scrollView({ height: 190, gap: 6 });
    for (const tune of TUNES)
      list.button(tune, { background: { radius: 6 }, onClick: () => report("Playing", tune) });

    footer.button("Delete save", { disabled: true });
    footer.addElement(new PixiFancyButton({ text: "Done", onClick: close }));
  }
}
