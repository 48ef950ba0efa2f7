import { expect, it } from "vitest";
import { describeInBrowser } from "../support/browser.js";

describeInBrowser("languages and screen readers", ({ open }) => {
  const viewport = { width: 400, height: 300 };
  const until = (read) => expect.poll(read, { timeout: 120_000 });
  const boot = async (options) => {
    const page = await open("/tests/browser/ui.fixture.ts", { viewport, ...options });
    await page.evaluate(() => fixture.boot());
    return page;
  };

  it("starts the example in the browser's language, announces, changes language and remembers it", async () => {
    const page = await open("/examples/basics/42-languages/", { viewport, locale: "es-MX", draws: false });
    const button = (name) => page.getByRole("button", { name });
    await until(() => page.evaluate(() => document.activeElement.ariaLabel)).toBe("Encender un farol");
    await page.keyboard.press("Enter");
    await page.locator("[aria-live=polite] [lang=es]").getByText("3 faroles encendidos").waitFor();
    const left = async (name) => (await button(name).boundingBox()).x;
    expect(await left("Apagarlos")).toBeLessThan(await left("English"));

    await button("العربية").dispatchEvent("click");
    await until(async () => (await left("أطفئها")) - (await left("English"))).toBeGreaterThan(0);
    await page.reload();
    await button("أطفئها").waitFor();
  });

  it("draws right-to-left text in the browser's own order, whether plain, split or bitmap", async () => {
    const page = await boot();
    const differences = await page.evaluate(() => {
      const style = { fontFamily: "DejaVu Sans", fontSize: 28, wordWrap: true, wordWrapWidth: 380 };
      // How much ink each strip of eight columns has.
      const profileOf = (lit) =>
        Array.from({ length: 50 }, (_, strip) => {
          let ink = 0;
          for (let x = strip * 8; x < strip * 8 + 8; x++) for (let y = 0; y < 70; y++) ink += lit(x, y) / 255;
          return ink;
        });
      const native = (text, direction) => {
        const context = new OffscreenCanvas(400, 70).getContext("2d");
        Object.assign(context, { font: '28px "DejaVu Sans"', direction, textAlign: "left" });
        context.fillText(text, 0, 40);
        const { data } = context.getImageData(0, 0, 400, 70);
        return profileOf((x, y) => data[(y * 400 + x) * 4 + 3]);
      };
      const apart = (a, b) =>
        a.reduce((sum, ink, i) => sum + Math.abs(ink - b[i]), 0) / b.reduce((x, y) => x + y);
      const kinds = [gfx.TextComponent, gfx.SplitTextComponent];
      return ["שלום (עולם) 123 abc!", "السلام عليكم يا Ada (12)!"].flatMap((text) =>
        kinds.map((Kind) => {
          const entity = scene.spawn("text");
          entity.add(new core.Transform({ position: { x: 0, y: 14 } }));
          entity.add(new Kind({ text, style }));
          const { at } = capture();
          entity.destroy();
          step();
          const drawn = profileOf((x, y) => at(x, y) & 255);
          return apart(drawn, native(text, "rtl")) / apart(drawn, native(text, "ltr"));
        }),
      );
    });

    for (const share of differences) expect(share).toBeLessThan(0.4);
    const glyphs = await page.evaluate(() => {
      const text = scene.spawn("text").add(new gfx.TextComponent({ text: "سلام (12) אב!", bitmap: true }));
      return [...text.renderObject.text];
    });
    // From the left: meem alone, lam-alef joined to what comes before it, and an initial seen.
    expect(glyphs).toEqual([..."!\u05d1\u05d0 (12) \ufee1\ufefc\ufeb3"]);
  });

  it("mirrors controls with roles, names and values, and lets a reader work them", async () => {
    const page = await boot({ draws: false });
    await page.evaluate(() => {
      const hud = surface({ anchor: ui.Anchor.BottomRight });
      hud.addElement(new ui.UIProgressBar({ value: 0.25, ariaLabel: "Health" }));
      hud.text("<img src=x>");
      hud.text("Sparkle", {}, { ariaHidden: true });
      hud.button("Map", { onClick: note("map") });
      window.menu = surface({ focus: true, role: "dialog", ariaLabel: "Options" });
      menu.text("Options", {}, { role: "heading" });
      ui.attachTooltip(menu.button("Play", { onClick: note("play") }), scene, { content: "Starts the game" });
      menu.addElement(new ui.UICheckbox({ label: "Hints" }));
      const row = menu.panel({ direction: "row" });
      row.text("Volume");
      row.addElement(new ui.PixiSlider({ value: 40 }));
      menu.addElement(new ui.PixiSelect({ items: ["Low", "High"], ariaLabel: "Quality" }));
      menu.addElement(new ui.PixiRadioGroup({ items: ["Calm", "Brisk"], ariaLabel: "Pace" }));
      menu.addElement(new ui.PixiInput({ value: "abc", secure: true, ariaLabel: "Code" }));
      menu.button("Secret", { visible: false });
      step(2);
    });
    const role = (kind, name) => page.getByRole(kind, { name });
    const step = () => page.evaluate(() => step(2));
    const click = (kind, name) => role(kind, name).dispatchEvent("click").then(step);
    const press = (key) => page.keyboard.press(key).then(step);
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel);

    expect(await role("button", "Play").getAttribute("aria-description")).toBe("Starts the game");
    expect(await role("button", "Play").boundingBox()).toEqual(
      await page.evaluate(() => menu.root.children[1].bounds),
    );
    await press("Enter");
    await press("ArrowDown");
    expect(await focused()).toBe("Hints");
    await click("checkbox", "Hints");
    await role("slider", "Volume").focus();
    await press("ArrowRight");
    await click("combobox", "Quality");
    await click("option", "High");
    await click("radio", "Brisk");
    await click("button", "Map");

    expect(await page.locator("[data-reprise=accessibility] > :first-child").ariaSnapshot()).toBe(
      `- progressbar "Health"
- text: <img src=x>
- button "Map" [disabled]
- dialog "Options":
  - heading "Options" [level=2]
  - button "Play"
  - checkbox "Hints" [checked]
  - text: Volume
  - slider "Volume"
  - combobox "Quality": High
  - radiogroup "Pace":
    - radio "Calm"
    - radio "Brisk" [checked]
  - textbox "Code"`,
    );
    expect(await role("textbox", "Code").textContent()).toBe("•••");
    const values = page.locator("[aria-valuenow]");
    expect(await values.evaluateAll((all) => all.map((each) => each.ariaValueNow))).toEqual(["25", "45"]);
    expect(await page.evaluate(() => log)).toEqual(["play"]);

    await click("textbox", "Code");
    await page.keyboard.insertText("\ufdd0d");
    expect([await focused(), await page.evaluate(() => document.activeElement.tagName)]).toEqual([
      "Code",
      "INPUT",
    ]);
    await press("Enter");
    expect(await page.evaluate(() => [menu.root.children[6].value, document.activeElement.role])).toEqual([
      "abcd",
      "textbox",
    ]);

    await page.evaluate(() => void (menu.visible = false)).then(step);
    await role("button", "Map").focus();
    await press("Enter");
    expect([await role("dialog").count(), await page.evaluate(() => log)]).toEqual([0, ["play", "map"]]);
    await page.evaluate(() => engine.scenes.push(sceneOf())).then(step);
    expect(await role("button").count()).toBe(0);
    await page.evaluate(() => engine.destroy());
    expect(await page.locator("[data-reprise]").count()).toBe(0);
  });

  it("announces once however often a frame is simulated, and leaves the page's own focus alone", async () => {
    const page = await boot();
    const seen = await page.evaluate(() => {
      const field = document.body.appendChild(document.createElement("input"));
      field.focus();
      surface({ focus: true }).button("Play");
      step(2);
      class Crier extends core.Component {
        update() {
          ui.announce(this, "<b>Hear ye</b>");
        }
      }
      scene.spawn("crier").add(new Crier());
      step();
      resimulate();
      ui.announce(engine, "Now", { interrupt: true });
      const said = (urgency) => document.querySelector(`[aria-live=${urgency}]`).textContent;
      return [said("polite"), said("assertive"), document.activeElement === field];
    });

    expect(seen).toEqual(["<b>Hear ye</b>", "Now", true]);
  });
});
