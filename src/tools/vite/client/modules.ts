// The game's own modules, as the plugin's transform announces them.
import { isPlainObject, markOf, touch } from "../../../core/internal.js";
import type { Types } from "../../../history/save/index.js";
import { isFactory } from "../../../history/save/internal.js";
import type { Outline, Part } from "../messages.js";

/** What a module says of itself as it starts to run. */
export interface Announcement {
  readonly url: string;
  readonly bindings: readonly (readonly [name: string, read: () => unknown])[];
  /** Runs code in the module's scope. */
  readonly evaluate: (code: string) => unknown;
  /** An {@link Outline} as URI-encoded JSON, in which no later transform finds anything to rewrite. */
  readonly outline: string;
}

interface Running extends Omit<Announcement, "outline"> {
  outline: Outline;
  hasEnded: boolean;
}

function valueOf(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    // The module is still waiting above the declaration.
    return undefined;
  }
}

/** Compiles a part, and returns what puts it in place. */
function compile({ evaluate }: Running, { binding, holder, code }: Part): () => void {
  if (!holder) return evaluate(`() => { ${binding} = (${code}); }`) as () => void;
  const target = evaluate(holder === "class" ? binding : `${binding}.prototype`) as object;
  // The literal's prototype is what `super` means in the method.
  const literal = Object.setPrototypeOf(evaluate(`({ ${code} })`), Object.getPrototypeOf(target)) as object;
  const [key, { value, get, set }] = Object.entries(Object.getOwnPropertyDescriptors(literal))[0]!;
  return () => void Object.defineProperty(touch(target), key, get ? { get } : set ? { set } : { value });
}

export class Modules {
  private readonly byFile = new Map<string, Running>();

  /** The files that have begun to run and not ended: they are waiting, or they threw. */
  get unfinished(): string[] {
    return [...this.byFile].flatMap(([file, { hasEnded }]) => (hasEnded ? [] : file));
  }

  /** The address of each file. */
  get urls(): Record<string, string> {
    return Object.fromEntries([...this.byFile].map(([file, { url }]) => [file, url]));
  }

  begin(file: string, announcement: Announcement): void {
    const outline = JSON.parse(decodeURIComponent(announcement.outline)) as Outline;
    this.byFile.set(file, { ...announcement, outline, hasEnded: false });
  }

  end(file: string): void {
    this.byFile.get(file)!.hasEnded = true;
  }

  /** Swaps the edited parts into a running module. False, with nothing changed, if the edit goes beyond those. */
  patch(file: string, outline: Outline): boolean {
    const module = this.byFile.get(file);
    if (!module?.hasEnded || module.outline.frame !== outline.frame) return false;
    const edited = outline.parts.filter(({ code }, at) => code !== module.outline.parts[at]!.code);
    try {
      for (const install of edited.map((part) => compile(module, part))) install();
    } catch {
      // As under a content security policy that forbids eval.
      return false;
    }
    module.outline = outline;
    return true;
  }

  /** The `{ type, create }` entries of the game's own `types`, which say how to build classes that take arguments. */
  factories(): Types {
    const isPlain = (value: unknown): value is Record<string, unknown> =>
      !markOf(value as object) && isPlainObject(value);
    const tables = [...this.byFile.values()].flatMap(({ bindings }) =>
      bindings.map(([, read]) => valueOf(read)),
    );
    return Object.fromEntries(
      tables
        .filter(isPlain)
        .flatMap((table) =>
          Object.entries(Object.getOwnPropertyDescriptors(table)).flatMap(([name, { value }]) =>
            isPlain(value) && isFactory(value) ? [[name, value]] : [],
          ),
        ),
    );
  }
}
