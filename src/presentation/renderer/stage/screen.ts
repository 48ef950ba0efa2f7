/** What `lockOrientation` can hold the screen to. */
export type OrientationLock = OrientationType | "any" | "natural" | "landscape" | "portrait";

/** Which fullscreen API the browser has. An iPhone has none. */
export type FullscreenSupport = "standard" | "webkit" | "none";

type Prefixed = {
  webkitRequestFullscreen?(): void;
  webkitExitFullscreen?(): void;
  webkitFullscreenElement?: Element | null;
};

/** Told once of each change. */
export interface ScreenListener {
  fullscreen(active: boolean): void;
  orientation(type: OrientationType): void;
}

/** Fullscreen and orientation, across the prefixed and missing forms of their APIs. */
export class Screen {
  private readonly listening = new AbortController();

  constructor(
    private readonly element: () => HTMLElement,
    listener: ScreenListener,
  ) {
    let fullscreen = this.isFullscreen;
    let orientation = this.orientation;
    // A browser may send both the standard and the old event for one change.
    const check = (): void => {
      if (fullscreen !== this.isFullscreen) listener.fullscreen((fullscreen = this.isFullscreen));
      if (orientation !== this.orientation) listener.orientation((orientation = this.orientation));
    };
    const options = { signal: this.listening.signal };
    document.addEventListener("fullscreenchange", check, options);
    document.addEventListener("webkitfullscreenchange", check, options);
    window.addEventListener("orientationchange", check, options);
    screen.orientation?.addEventListener("change", check, options);
  }

  get support(): FullscreenSupport {
    const element = this.element() as Partial<HTMLElement> & Prefixed;
    if (element.requestFullscreen) return document.fullscreenEnabled ? "standard" : "none";
    return element.webkitRequestFullscreen ? "webkit" : "none";
  }

  get isFullscreen(): boolean {
    return (document.fullscreenElement ?? (document as Prefixed).webkitFullscreenElement) === this.element();
  }

  get orientation(): OrientationType {
    return screen.orientation?.type ?? (innerWidth >= innerHeight ? "landscape-primary" : "portrait-primary");
  }

  async requestFullscreen(): Promise<void> {
    if (this.support === "none") {
      throw new Error("requestFullscreen: this page may not go fullscreen. Check fullscreenSupport first.");
    }
    if (this.support === "standard") await this.element().requestFullscreen();
    else (this.element() as Prefixed).webkitRequestFullscreen?.();
  }

  async exitFullscreen(): Promise<void> {
    if (!this.isFullscreen) return;
    if (this.support === "standard") await document.exitFullscreen();
    else (document as Prefixed).webkitExitFullscreen?.();
  }

  async lockOrientation(lock: OrientationLock): Promise<void> {
    const orientation = screen.orientation as { lock?(lock: string): Promise<void> } | undefined;
    if (!orientation?.lock) throw new Error("lockOrientation: this browser cannot lock the orientation.");
    await orientation.lock(lock);
  }

  unlockOrientation(): void {
    try {
      screen.orientation?.unlock();
    } catch {
      // Desktop browsers throw here, and have no lock to undo.
    }
  }

  destroy(): void {
    this.listening.abort();
  }
}
