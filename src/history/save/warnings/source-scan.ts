// Reads just enough of a class's text to tell which variables a closure captures, and how each was declared.
// It is no parser: only warnings depend on it.

/** What lies between two brackets. */
export interface Group {
  readonly open: string;
  readonly items: Item[];
}
export type Item = string | Group;

/** A variable that is in scope at some place in a class. */
export interface Binding {
  /** What it was set to. A parameter has none. */
  readonly init: readonly Item[] | undefined;
  /** The keys that destructuring followed. A parameter's begin with its position. */
  readonly path: readonly string[];
  /** Whether it is a parameter of the method itself. */
  readonly isArgument: boolean;
}

export interface Scope {
  readonly method: string;
  readonly bindings: ReadonlyMap<string, Binding>;
  /** The method's text from this place on. */
  readonly rest: readonly Item[];
  /** The method's text up to this place, a level of brackets at a time. */
  readonly before: readonly Item[];
}

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|(["'`])(?:\\[^]|(?!\1)[^\\])*\1|[\w$]+|=>|\.\.\.|\?\.(?!\d)|\+\+|--|(?:[-+*/%<>]|\|\|?|&&?|\?\?|[=!]=?)=|\S/g;
const WRITE = /^(?:\+\+|--|(?:[-+*/%]|\|\|?|&&?|\?\?)?=)$/;
const DECLARES = new Set<unknown>(["const", "let", "var"]);
const NOT_FUNCTIONS = new Set<unknown>(["if", "for", "while", "switch"]);
const OPERATORS = new Set<unknown>("new typeof void await in of instanceof function async".split(" "));

export const isName = (item: Item | undefined): item is string =>
  typeof item === "string" && /^[A-Za-z_$]/.test(item);
export const isGroup = (item: Item | undefined, open: string): item is Group =>
  typeof item === "object" && item.open === open;
export const isDot = (item: Item | undefined): boolean => item === "." || item === "?.";

/** The brackets that are still open where the text ends, outermost first. It stops after `depth` spare closers. */
function parse(text: string, depth = 0): Group[] {
  const stack: Group[] = [{ open: "", items: [] }];
  for (const [token] of text.matchAll(TOKEN)) {
    const { items } = stack.at(-1)!;
    if (/^\/[/*]/.test(token)) continue;
    if (token.startsWith("`")) {
      items.push({
        open: "(",
        items: [...token.matchAll(/\$\{([^}]*)/g)].flatMap(([, code]) => [...itemsIn(code!), "+"]),
      });
    } else if ("([{".includes(token)) {
      stack.push({ open: token, items: [] });
      items.push(stack.at(-1)!);
    } else if (!")]}".includes(token)) items.push(token);
    else if (stack.length > 1) stack.pop();
    else if (--depth > 0) items.push(";");
    else break;
  }
  return stack;
}

export const itemsIn = (text: string): Item[] => parse(text)[0]!.items;

export function split(items: readonly Item[], by: string): Item[][] {
  const parts: Item[][] = [[]];
  for (const item of items) void (item === by ? parts.push([]) : parts.at(-1)!.push(item));
  return parts;
}

function* namesOf(pattern: Item | undefined, path: string[] = []): Generator<[string, string[]]> {
  if (isName(pattern)) yield [pattern, path];
  if (typeof pattern !== "object") return;
  for (const [at, [first, second, third]] of split(pattern.items, ",").entries()) {
    if (first === "...") yield* namesOf(second, path);
    else if (pattern.open !== "{") yield* namesOf(first, [...path, String(at)]);
    else yield* namesOf(second === ":" ? third : first, [...path, String(first)]);
  }
}

/** Whether a statement with no semicolon ends before this item. */
function breaksBefore(items: readonly Item[], at: number): boolean {
  const [last, item] = [items[at - 1]!, items[at]];
  const endsValue = typeof last === "object" || (/^[\w$"'`]/.test(last) && !OPERATORS.has(last));
  return endsValue && isName(item) && !OPERATORS.has(item);
}

function declare(items: readonly Item[], into: Map<string, Binding>): void {
  for (let at = 0; at < items.length; at++) {
    if (!DECLARES.has(items[at])) continue;
    do {
      const pattern = items[++at];
      const from = (at += 1) + 1;
      if (items[at] === "=" || items[at] === "of") {
        do at++;
        while (
          at < items.length &&
          items[at] !== "," &&
          items[at] !== ";" &&
          (at === from || !breaksBefore(items, at))
        );
      }
      const init = items.slice(from, at);
      for (const [name, path] of namesOf(pattern)) into.set(name, { init, path, isArgument: false });
    } while (items[at] === ",");
    at--;
  }
}

/** The variables of the method of a class that lies around an offset in its text. */
export function scopeAt(source: string, offset: number): Scope | undefined {
  const [, body, ...blocks] = parse(source.slice(0, offset));
  if (!body || blocks[0]?.open !== "{" || !isName(body.items.at(-3))) return undefined;
  const bindings = new Map<string, Binding>();
  let outer = body;
  for (const block of blocks) {
    const [keyword, head] = [outer.items.at(-3), outer.items.at(-2)];
    const parameters = head === "=>" ? keyword : NOT_FUNCTIONS.has(keyword) ? undefined : head;
    if (block.open === "{" && keyword === "for" && isGroup(head, "(")) declare(head.items, bindings);
    else if (block.open === "{" && (head === "=>" || isGroup(parameters, "("))) {
      for (const [name, path] of namesOf(parameters))
        bindings.set(name, { init: undefined, path, isArgument: outer === body });
    }
    declare(block.items, bindings);
    outer = block;
  }
  const rest = parse(source.slice(offset), blocks.length)[0]!.items;
  return { method: body.items.at(-3) as string, bindings, rest, before: blocks[0].items };
}

/** How some code uses a variable that it does not declare. */
export interface Use {
  /** It assigns to the variable. */
  writes: boolean;
  /** It changes the object in the variable. */
  changes: boolean;
  /** How often it stands alone, with no field after it. */
  bare: number;
}

const MUTATORS = new Set<unknown>("push pop shift unshift splice set add delete clear".split(" "));

/** Every variable that some code mentions. With `onlyFree`, less those that it declares anywhere. */
export function usesIn(code: readonly Item[], onlyFree = true): Map<string, Use> {
  const uses = new Map<string, Use>();
  const own = new Map<string, Binding>();
  const isWrite = (item: Item | undefined): boolean => typeof item === "string" && WRITE.test(item);
  const visit = (items: readonly Item[]): void => {
    declare(items, own);
    for (const [at, item] of items.entries()) {
      const [last, next] = [items[at - 1], items[at + 1]];
      const isHead = next === "=>" || (isGroup(next, "{") && isGroup(item, "(") && !NOT_FUNCTIONS.has(last));
      if (isHead)
        for (const [name, path] of namesOf(item)) own.set(name, { init: [], path, isArgument: false });
      if (typeof item === "object") visit(item.items);
      if (!isName(item) || isDot(last) || (next === ":" && (last === undefined || last === ","))) continue;
      const use = uses.get(item) ?? { writes: false, changes: false, bare: 0 };
      uses.set(item, use);
      let end = at + 1;
      while (isDot(items[end]) || isGroup(items[end], "[")) end += isDot(items[end]) ? 2 : 1;
      const isWritten = isWrite(items[end]) || last === "++" || last === "--";
      if (end > at + 1)
        use.changes ||= isWritten || (isGroup(items[end], "(") && MUTATORS.has(items[end - 1]));
      else [use.writes, use.bare] = [use.writes || isWritten, use.bare + 1];
    }
  };
  visit(code);
  if (onlyFree) for (const name of own.keys()) uses.delete(name);
  return uses;
}
