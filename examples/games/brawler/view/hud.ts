// Each surface reads the game on every shown frame, so it is right after a rewind or a load too.
import { Entity, Transform } from "reprise";
import { Abilities, Health } from "reprise/abilities";
import { GraphicsComponent } from "reprise/renderer";
import { RewindKey } from "reprise/rewind";
import { Anchor, UIProgressBar, UISurface } from "reprise/ui";
import { Stats } from "../fighter.js";
import { POTION_SECONDS } from "../hero.js";
import { type Match, WAVES } from "../match.js";
import { GOLD, GREEN, HEIGHT, INK, lettering, RED, TEAL, WIDTH } from "../stage.js";

const PALE = 0xc9c2ea;

const bar = (width: number, height: number, color: number) =>
  new UIProgressBar({
    width,
    height,
    fillBackground: { color, radius: height / 3 },
    trackBackground: { color: 0x3a3358, radius: height / 3 },
  });

class HeroCard extends UISurface {
  private readonly title = this.text("", lettering(14));
  private readonly health = this.addElement(bar(246, 14, RED));
  private readonly row = this.panel({ direction: "row", gap: 6 });
  private readonly dash = this.meter("DASH", TEAL);
  private readonly shot = this.meter("THROW", GOLD);
  private readonly potion = this.meter("POTION", GREEN);
  private readonly stats = this.text("", lettering(11, PALE));

  constructor(
    private readonly match: Match,
    private readonly seat: number,
  ) {
    super({
      anchor: seat === 0 ? Anchor.TopLeft : Anchor.TopRight,
      offset: { x: seat === 0 ? 10 : -10, y: 8 },
      padding: 7,
      gap: 2,
      background: { color: INK, alpha: 0.7, radius: 8 },
    });
  }

  update() {
    const hero = this.match.heroes[this.seat]!;
    const { hp, max } = hero.get(Health);
    const { power, armour, haste } = hero.get(Stats);
    const percent = (share: number) => `${Math.round(100 * share)}%`;
    this.title.setText(`P${this.seat + 1}  ·  ${hero.weapon.toUpperCase()}  ·  ${hp} / ${max}`);
    this.stats.setText(`Power ${percent(power)}  Haste ${percent(haste)}  Armour ${percent(armour)}`);
    this.health.value = hp / max;
    this.dash.value = hero.get(Abilities).cooldownRatio("dash");
    this.shot.value = hero.get(Abilities).cooldownRatio("throw");
    this.potion.value = 1 - hero.potionIn / POTION_SECONDS;
  }

  private meter(name: string, color: number) {
    const column = this.row.panel();
    column.text(name, lettering(10, color));
    return column.addElement(bar(78, 5, color));
  }
}

class Tally extends UISurface {
  private readonly line = this.text("", lettering(18, GOLD));

  constructor(private readonly match: Match) {
    super({ anchor: Anchor.TopCenter, offset: { x: 0, y: 12 } });
  }

  update() {
    const isRewinding = this.context.tryResolve(RewindKey)?.isRewinding;
    this.line.setText(isRewinding ? "«« REWIND" : `WAVE ${this.match.wave + 1} / ${WAVES.length}`);
  }
}

class Banner extends UISurface {
  private readonly wash = this.sibling(GraphicsComponent);
  private readonly headline = this.text("", lettering(52));
  private readonly hint = this.text("", lettering(18, TEAL));

  constructor(private readonly match: Match) {
    super({ anchor: Anchor.TopCenter, offset: { x: 0, y: 180 }, alignItems: "center" });
  }

  update() {
    const { state, wave } = this.match;
    const history = this.context.tryResolve(RewindKey);
    const messages = {
      ready: [
        wave === WAVES.length - 1 ? "THE WARLORD" : `WAVE ${wave + 1}`,
        wave > 0 ? "Power and haste rise" : "Hold the courtyard",
      ],
      fight: ["", ""],
      won: ["VICTORY", "The courtyard is yours"],
      lost: ["DEFEAT", history ? "Hold R to take that back" : "Once more"],
    };
    this.wash.visible = history?.isRewinding ?? false;
    const [headline = "", hint = ""] = this.wash.visible ? [] : messages[state];
    this.headline.setText(headline);
    this.hint.setText(hint);
  }
}

export class Hud extends Entity {
  static transient = true;

  setup({ match }: { match: Match }) {
    this.add(new Transform());
    this.add(new GraphicsComponent({ layer: "air", zIndex: 9, visible: false })).draw((g) => {
      g.rect(0, 0, WIDTH, HEIGHT).fill({ color: 0x6ab8ff, alpha: 0.16 });
      for (let y = 0; y < HEIGHT; y += 6) g.rect(0, y, WIDTH, 2);
      g.fill({ color: INK, alpha: 0.2 });
    });
    this.add(new Banner(match));
    this.spawnChild("tally").add(new Tally(match));
    for (const { seat } of match.heroes) this.spawnChild(`card${seat}`).add(new HeroCard(match, seat));
  }
}
