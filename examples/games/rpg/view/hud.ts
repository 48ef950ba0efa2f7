// Each part reads the game on every shown frame, so it is right after a rewind or a load too.
import { Component, Entity, SceneTimeKey, Transform } from "reprise";
import { DialogueKey } from "reprise/dialogue";
import { InputManagerKey } from "reprise/input";
import { AnimatedSpriteComponent } from "reprise/renderer";
import { RewindKey } from "reprise/rewind";
import { Anchor, touchTargetSize, UIImage, UIProgressBar, UISurface } from "reprise/ui";
import { ICONS, SPRITES, t } from "../assets.js";
import { heroOf } from "../hero.js";
import { King } from "../king.js";
import { count, type Item, maxHearts, progress, WARES } from "../progress.js";
import type { Room } from "../room.js";
import { ShellKey } from "./shell.js";
import { button, FRAME, GOLD, MUTED, promptOf, SHADED } from "./style.js";

const PLATE = {
  background: { color: 0x1a1430, alpha: 0.6, radius: 3 },
  padding: { left: 4, right: 4, top: 2, bottom: 2 },
};

class Status extends UISurface {
  private top = this.panel({ direction: "row", role: "img" });
  private hearts = Array.from({ length: 7 }, () =>
    this.top.addElement(new UIImage({ texture: ICONS.heart })),
  );
  private bottom = this.panel({ direction: "row", gap: 5 });
  private slots = (["gold", "potion", "key", "ember"] as const).map((item) => {
    const slot = this.bottom.panel({ direction: "row", gap: 2, alignItems: "center" });
    slot.addElement(new UIImage({ texture: ICONS[item], ariaLabel: t(`item.${item}`) }));
    return { item, slot, number: slot.text("") };
  });

  update() {
    this.top.update({ ariaLabel: t("hearts", { count: progress.hearts }) });
    this.hearts.forEach((heart, i) =>
      heart.update({
        texture: i < progress.hearts ? ICONS.heart : ICONS.emptyHeart,
        visible: i < maxHearts(),
      }),
    );
    for (const { item, slot, number } of this.slots) {
      const amount = item === "gold" ? progress.gold : count(item);
      slot.visible = item === "gold" || amount > 0;
      number.visible = item === "gold" || item === "potion";
      number.setText(String(amount));
    }
  }
}

class Goal extends UISurface {
  private words = this.panel({ ...PLATE, alignItems: "flex-end" });
  private heading = this.words.text("", { fill: GOLD });
  private task = this.words.text("", {}, { role: "status" });
  private menu = button(this, "II", () => this.use(ShellKey).pause(), {
    ...PLATE,
    width: 22,
    ariaLabel: t("menu.open"),
  });

  update() {
    const { place, canPause } = this.scene as Room;
    const { device } = this.use(InputManagerKey).local;
    this.heading.setText(t(`place.${place}`));
    this.task.setText(t(`goal.${count("ember") > 0 ? "return" : progress.quest}`));
    // For a finger or the mouse, an on-screen button lies over this one.
    this.menu.update({ disabled: !canPause, alpha: device === "touch" || device === "mouse" ? 0 : 1 });
  }
}

/** The boss's health, or else the keys when a game begins. */
class Footer extends UISurface {
  private label = this.text("");
  private bar = this.addElement(
    new UIProgressBar({
      width: 160,
      height: 5,
      fillBackground: { color: 0xf0435a },
      trackBackground: { color: 0x3a2f55 },
    }),
  );

  update() {
    const king = this.scene.findEntities().find((entity) => entity instanceof King);
    const isFighting = king !== undefined && king.phase > 0 && king.health > 0;
    const isNew = !(this.scene as Room).cameByDoor && this.use(SceneTimeKey).elapsed < 15;
    this.visible = isFighting || (isNew && heroOf(this.scene).canAct);
    this.bar.update({ visible: isFighting, value: isFighting ? king.health / king.kind.health : 0 });
    const key = (action: string) => promptOf(this.use(InputManagerKey), action);
    const keys = { attack: key("attack"), talk: key("talk"), drink: key("drink"), rewind: key("rewind") };
    const walk = this.use(InputManagerKey).local.device === "mouse" ? t("mouseWalk") : "";
    if (this.visible) this.label.setText(isFighting ? t("king") : walk + t("keys", keys));
  }
}

class Shop extends UISurface {
  private wares: { item: Item; price: number; limit: number; buy: ReturnType<typeof button> }[] = [];
  private readonly leave: ReturnType<typeof button>;

  constructor() {
    const focus = {
      pointerFocus: "hover",
      input: { confirm: "talk" },
      onCancel: () => this.send("leave"),
    } as const;
    super({
      anchor: Anchor.Center,
      width: 270,
      gap: 4,
      padding: 8,
      background: FRAME,
      role: "dialog",
      focus,
    });
    this.text(t("shop.title"), { fill: GOLD }, { alignSelf: "center" });
    for (const ware of WARES) {
      const row = this.panel({ direction: "row", gap: 6, alignItems: "center" });
      row.addElement(new UIImage({ texture: ICONS[ware.item], width: 22 }));
      const words = row.panel({ flexGrow: 1 });
      words.text(t(`item.${ware.item}`));
      words.text(t(`use.${ware.item}`), { fill: MUTED });
      const props = { width: 72, ariaDescription: t(`item.${ware.item}`) };
      this.wares.push({ ...ware, buy: button(row, "", () => this.send("buy", ware.item), props) });
    }
    this.leave = button(this, t("shop.leave"), () => this.send("leave"));
  }

  private send(command: string, item?: Item) {
    this.use(InputManagerKey).command(command, item);
  }

  update() {
    this.visible = this.scene.findByKey("counter") !== undefined;
    if (!this.visible) return;
    for (const { item, price, limit, buy } of this.wares) {
      buy.setText(count(item) < limit ? t("bag.gold", { count: price }) : t("shop.gone"));
      buy.setDisabled(count(item) >= limit || progress.gold < price);
    }
    // Four of a finger's buttons have to fit.
    const minHeight = Math.min(42, touchTargetSize(this.scene));
    for (const each of [this.leave, ...this.wares.map(({ buy }) => buy)]) each.update({ minHeight });
  }
}

class Rewinding extends UISurface {
  onAdd() {
    super.onAdd();
    this.text(t("rewinding"), { ...SHADED, fontSize: 20, lineHeight: 24, fill: 0x6ff5e0 }, { margin: 40 });
  }

  update() {
    this.visible = this.context.tryResolve(RewindKey)?.isRewinding ?? false;
  }
}

/** A bubble over whoever the talk key would turn to. */
class Prompt extends Component {
  update() {
    const hero = heroOf(this.scene);
    const listener = hero.canAct ? hero.listener : undefined;
    this.entity.get(AnimatedSpriteComponent).visible = listener !== undefined;
    if (listener) this.entity.get(Transform).setPosition(listener.position.x, listener.position.y - 20);
    // The on-screen controls make way for a conversation, unless a finger is rewinding through it.
    const input = this.use(InputManagerKey);
    const isTalking = this.use(DialogueKey).isRunning && !input.local.isPressed("rewind");
    input.setTouchControlsVisible(isTalking ? (this.scene as Room).canPause && ["pause"] : true);
  }
}

/** Only seen, so it is transient: no checkpoint or save holds it. */
export class Hud extends Entity {
  static transient = true;

  setup() {
    this.add(new Transform());
    const source = { atlas: SPRITES, animation: "prompt" };
    this.add(new AnimatedSpriteComponent({ source, anchor: { x: 0.5, y: 1 }, layer: "air" })).play();
    this.add(new Prompt());

    const wash = {
      width: "100%",
      height: "100%",
      alignItems: "center",
      background: { color: 0x3a68b8, alpha: 0.3 },
    } as const;
    this.add(new Rewinding({ ...wash, consumeInput: false }));
    this.add(new Status({ ...PLATE, offset: { x: 4, y: 4 }, gap: 1 }));
    this.add(new Goal({ anchor: Anchor.TopRight, offset: { x: -4, y: 4 }, direction: "row", gap: 2 }));
    this.add(
      new Footer({ ...PLATE, anchor: Anchor.BottomCenter, offset: { x: 0, y: -4 }, alignItems: "center" }),
    );
    this.add(new Shop());
  }
}
