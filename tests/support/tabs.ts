// A tab that has run the engine before loads it at a third of the cost, since it still has the compiled scripts. So
// tabs pass from test to test, with a new document and empty storage each time.

/** Run in a page, it leaves the renderer's own code as it is, and spares the GPU that the CPU would have to emulate. */
function skipDrawCalls() {
  for (const name of ["clear", "drawArrays", "drawElements", "drawElementsInstanced", "blitFramebuffer"])
    WebGL2RenderingContext.prototype[name] = () => {};
}

/** Calls `hear` with the arguments of each call of a method. */
function watch(object, name, hear) {
  const method = object[name];
  object[name] = (...args) => (hear(...args), method.apply(object, args));
}

/** A page in a context of its own. */
class Tab {
  /** Whether a test has done something to it that cannot be undone. */
  isSpent = false;
  pressed = new Set();

  constructor(page, kind, devtools) {
    Object.assign(this, { page, kind, devtools, context: page.context() });
    const spend = () => (this.isSpent = true);
    for (const name of ["addInitScript", "emulateMedia", "close"]) watch(page, name, spend);
    for (const name of ["newCDPSession", "newPage", "grantPermissions", "setOffline"])
      watch(this.context, name, spend);
    watch(page.mouse, "down", spend);
    watch(page.keyboard, "down", (key) => this.pressed.add(key));
    this.ownKeys = Object.keys(page);
    this.ownEvents = page.eventNames();
  }

  async reset(blank) {
    const { page } = this;
    for (const key of Object.keys(page)) if (!this.ownKeys.includes(key) && key[0] !== "_") delete page[key];
    for (const event of page.eventNames())
      if (!this.ownEvents.includes(event)) page.removeAllListeners(event);
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.goto(blank);
    for (const key of this.pressed) await page.keyboard.up(key);
    this.pressed.clear();
    await page.mouse.move(0, 0);
    await page.evaluate("sessionStorage.clear()");
    await this.devtools.send("Storage.clearDataForOrigin", {
      origin: new URL(blank).origin,
      storageTypes: "all",
    });
  }
}

/** The tabs of one browser. With `blank`, the address of an empty page on their server, they are used again. */
export class Tabs {
  idle = [];

  constructor(browser, blank) {
    Object.assign(this, { browser, blank });
  }

  /** Takes Playwright's options for a context, and `draws`. */
  async take({ viewport, draws, ...options }) {
    const kind = JSON.stringify([draws, options]);
    const at = this.idle.findLastIndex((tab) => tab.kind === kind);
    if (at >= 0) {
      const [tab] = this.idle.splice(at, 1);
      await tab.page.setViewportSize(viewport);
      return tab;
    }
    const context = await this.browser.newContext({ viewport, ...options });
    if (!draws) await context.addInitScript(skipDrawCalls);
    const page = await context.newPage();
    return new Tab(page, kind, this.blank && (await context.newCDPSession(page)));
  }

  async giveBack(tab) {
    if (!this.blank || tab.isSpent) return tab.context.close();
    await tab.reset(this.blank);
    this.idle.push(tab);
  }
}
