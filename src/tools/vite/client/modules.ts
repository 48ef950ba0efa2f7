// The game's own modules, as the plugin's transform announces them.
import { markOf, stateClasses } from "../../../core/internal.js";
import type { TypeFactory, Types } from "../../../history/save/index.js";
import { isOwner, isPlain } from "../../../history/save/internal.js";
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
  return () => void Object.defineProperty(target, key, get ? { get } : set ? { set } : { value });
}

export class Modules {
  private readonly byFile = new Map<string, Running>();
  /** What each module-level object held when its module had run. */
  readonly initial = new WeakMap<object, Readonly<Record<string, unknown>>>();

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
    const module = this.byFile.get(file)!;
    module.hasEnded = true;
    const objects = new Set(module.bindings.map(([, read]) => valueOf(read)));
    for (const object of objects) {
      if (!isPlain(object) || this.initial.has(object)) continue;
      const fields = Object.entries(Object.getOwnPropertyDescriptors(object))
        .filter(([, { enumerable }]) => enumerable)
        .map(([key, { value }]) => [key, value as unknown] as const);
      this.initial.set(object, Object.fromEntries(fields));
      for (const [, value] of fields) objects.add(value);
    }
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

  /** What a save may name, each as `name@file`. */
  types(): Types {
    const all = [...this.byFile]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([file, { bindings }]) =>
        bindings.map(([name, read]) => [`${name}@${file}`, valueOf(read)] as const),
      );
    const classes = new Set([...Object.values(stateClasses), ...all.map(([, value]) => value)]);
    const isNameable = (value: unknown): value is object => {
      if (typeof value === "function" || typeof value === "symbol") return true;
      if (typeof value !== "object" || value === null || isOwner(value)) return false;
      const mark = markOf(value);
      return mark ? mark.kind === "constant" : classes.has(value.constructor) || isPlain(value);
    };
    // A game that saves has said, in its own `types`, how to build the classes that take arguments.
    const factories = new Map<unknown, TypeFactory>();
    for (const [, value] of all) {
      for (const entry of isPlain(value) ? Object.values(this.initial.get(value) ?? {}) : []) {
        const { type, create } = (isPlain(entry) ? entry : {}) as Partial<TypeFactory>;
        if (typeof type === "function" && typeof create === "function")
          factories.set(type, entry as TypeFactory);
      }
    }
    return Object.fromEntries(
      all.flatMap(([name, value]) => (isNameable(value) ? [[name, factories.get(value) ?? value]] : [])),
    );
  }
}
