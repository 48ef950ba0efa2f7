import { engineClasses } from "../../../core/internal.js";
import type { Stage } from "../stage/stage.js";
import type { VisualView } from "../visuals/visual-view.js";
import { fitResolution, StyleView } from "./style-view.js";
import { TextVisual } from "./text-visual.js";

/** Shows a string in one style. */
export class TextComponent extends TextVisual {
  /** @internal */
  override _createView(stage: Stage): VisualView {
    const styles = new StyleView(this, stage);
    styles.refresh();
    const object = styles.create(this.content);
    const refresh = (): void => {
      if (styles.refresh()) object.style = styles.style;
      object.text = this.content;
      object.anchor.set(this._anchorX, this._anchorY);
      if (object instanceof stage.pixi.Text) fitResolution(object, styles.resolution, stage);
    };
    return { object, refresh, lazy: true, destroy: () => styles.destroy() };
  }
}

engineClasses({ TextComponent });
