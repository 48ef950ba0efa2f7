import { requireNonNegative } from "../diagnostics/checks.js";
import { SceneManagerKey } from "../services/keys.js";
import type { SceneRun } from "./scene-run.js";
import { Scene } from "./scene.js";
import type { AnySceneTransition } from "./transition.js";

interface Attempt {
  readonly run: SceneRun;
  readonly target: Scene;
  phase: "loading" | "loaded" | "done" | "leaving" | "failed";
  ratio: number;
  shownSeconds: number;
  continued: boolean;
}

/** A screen that loads another scene's assets, reports how far it is, and then gives way to that scene. */
export abstract class LoadingScene<Data = unknown> extends Scene<Data> {
  /** How long loading takes differs from run to run, so this scene is no part of the simulation. */
  static readonly transient: boolean | readonly string[] = true;

  readonly name: string = "loading";
  /** The scene to load, or a function that makes it. The function runs once, however often loading is tried. */
  abstract readonly target: Scene | (() => Scene);
  /** The fewest seconds that the screen shows for, counted in frames from `startLoading`. */
  readonly minDuration: number = 0;
  /** Plays as the target takes over. Default: the target's own. */
  readonly transition?: AnySceneTransition | null;
  /** When false, the target waits for `continue()`. */
  readonly autoContinue: boolean = true;

  private _attempt: Attempt | undefined = undefined;

  /** Runs when the target fails to load or to enter. Call `startLoading()` to try again. Default: `engine.onError`. */
  onLoadError?(error: Error): void;

  /** How much of the target's `preload` has arrived, from 0 to 1. */
  get progress(): number {
    return this._current?.ratio ?? 0;
  }

  /** Begins to load. Call it from `onEnter`, and again after a failure. At other times it does nothing. */
  startLoading(): void {
    const scenes = this.use(SceneManagerKey);
    const earlier = this._current;
    const run = this._run!;
    if (run.ended || (earlier && earlier.phase !== "failed")) return;
    requireNonNegative(`Scene "${this.name}"`, "minDuration", this.minDuration);
    const target = earlier?.target ?? (typeof this.target === "function" ? this.target() : this.target);
    const attempt: Attempt = { run, target, phase: "loading", ratio: 0, shownSeconds: 0, continued: false };
    this._attempt = attempt;
    if (!earlier) {
      run.afterEnd = () => scenes._forget(target);
      this.systems.add({ postFrame: (dt) => this._advance(dt) });
    }
    const report = (ratio: number): void => {
      attempt.ratio = ratio;
      this._kernel!.bus.emit("scene:loading:progress", { scene: this, ratio });
    };
    scenes
      .preload(target, report)
      .then(() => {
        attempt.phase = "loaded";
        this._advance(0);
      })
      .catch((error: unknown) => this._fail(attempt, error));
  }

  /** Lets the target take over once it has loaded. For `autoContinue = false`. */
  continue(): void {
    const attempt = this._current;
    if (attempt) attempt.continued = true;
    this._advance(0);
  }

  private get _current(): Attempt | undefined {
    return this._attempt?.run === this._run ? this._attempt : undefined;
  }

  private _advance(dt: number): void {
    const attempt = this._current;
    if (!attempt || attempt.run.ended) return;
    attempt.shownSeconds += dt;
    if (attempt.phase === "loaded" && attempt.shownSeconds + 1e-9 >= this.minDuration) {
      attempt.phase = "done";
      this._kernel!.bus.emit("scene:loading:done", { scene: this });
    }
    const scenes = this.use(SceneManagerKey);
    // Under an overlay it waits, or the overlay would be what is replaced.
    if (attempt.phase !== "done" || !(this.autoContinue || attempt.continued) || scenes.active !== this)
      return;
    attempt.phase = "leaving";
    scenes._replaceTop(this, attempt.target, { transition: this.transition }).then(
      () => (attempt.phase = "done"),
      (error: unknown) => this._fail(attempt, error),
    );
  }

  private _fail(attempt: Attempt, cause: unknown): void {
    const { run } = attempt;
    // Nobody waits for a load whose screen has gone, and a target that entered has reported for itself.
    if (run.ended) return;
    attempt.phase = "failed";
    const error = cause instanceof Error ? cause : new Error(String(cause), { cause });
    const info = { kind: "Loading", scene: this.name };
    if (!this.onLoadError) return run.reports.report(error, info);
    // Not as a lifecycle hook: going back to a menu from here is what a game should do.
    (async () => this.onLoadError!(error))().catch((thrown: unknown) => run.reports.report(thrown, info));
  }
}
