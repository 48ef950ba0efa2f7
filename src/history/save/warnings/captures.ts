// No checksum sees into a closure. In development a load reads the hooks' text for the usual ways in which one of
// them comes back with other values than it had.
import { Entity, Scene } from "../../../core/index.js";
import { engineClassName, markOf } from "../../../core/internal.js";
import { contentsOf, isOwner, type Owner } from "../game/contents.js";
import type { ObjectTable } from "../game/object-table.js";
import { ownLineageOf, sourceOf } from "../game/type-table.js";
import { isGroup, itemsIn, scopeAt, split, usesIn, type Item, type Scope, type Use } from "./source-scan.js";
import { Reading, Rehearsed } from "./stale-reads.js";

/** A place in a class's text, and the method's variables that the code there uses. */
interface Site {
  readonly where: string;
  readonly scope: Scope;
  readonly uses: ReadonlyMap<string, Use>;
}

// By class, then by a closure's text. They are derived from code, so they are not state.
const sitesOfClasses = new WeakMap<object, Map<string, Site | undefined>>();

function gameLineageOf(owner: Owner) {
  return ownLineageOf(owner.constructor).filter((type) => engineClassName(type) === undefined);
}

function locate(owner: Owner, text: string): Site | undefined {
  const type = gameLineageOf(owner).find((each) => sourceOf(each).includes(text));
  const scope = type && scopeAt(sourceOf(type), sourceOf(type).indexOf(text));
  if (!scope) return undefined;
  const uses = usesIn(itemsIn(text));
  for (const name of uses.keys()) {
    const init = scope.bindings.get(name)?.init;
    if (!scope.bindings.has(name)) uses.delete(name);
    // To capture a local function is to capture what that does.
    else if (init?.includes("=>"))
      for (const [inner, use] of usesIn(init)) if (!uses.has(inner)) uses.set(inner, use);
  }
  return { where: `${type.name}.${scope.method}`, scope, uses };
}

function siteOf(owner: Owner, text: string): Site | undefined {
  const sites = sitesOfClasses.get(owner.constructor) ?? new Map<string, Site | undefined>();
  sitesOfClasses.set(owner.constructor, sites);
  if (!sites.has(text)) sites.set(text, locate(owner, text));
  return sites.get(text);
}

/** A statement that puts something in a field of the scene, where a load does not look for another hook's work. */
const LEAVES_WITH_SCENE = /^(?:this \. )?scene \. \S+ (?:=|\. (?:push|unshift|set|add)) /;

/** Whether a variable holds a new object or collection that the method keeps in none of its own fields. */
function isKeptToItself({ bindings, before, rest }: Scope, name: string, isInPlay: boolean): boolean {
  const { init: [first, second] = [], path } = bindings.get(name)!;
  const isNew =
    isGroup(first, "{") || isGroup(first, "[") || (first === "new" && /^(?:Map|Set)$/.test(String(second)));
  if (!isNew || path.length > 0) return false;
  const statements = split([...before, ";", ...rest], ";").filter(
    (items) => !isInPlay || !LEAVES_WITH_SCENE.test(items.join(" ")),
  );
  return (
    usesIn(
      statements.flatMap((items) => [...items, ";"]),
      false,
    ).get(name)?.bare === 1
  );
}

function* warningsOfClosure(game: Rehearsed, self: Owner, { where, scope, uses }: Site): Generator<string> {
  const reading = new Reading(game, self, scope);
  for (const [name, { writes, changes }] of uses) {
    const subject = `a function made in ${where}`;
    if (writes || (changes && isKeptToItself(scope, name, !(game.startOf(self) instanceof Scene)))) {
      yield `${subject} changes "${name}", which none of its fields holds, so a load starts it over. Keep it in a field.`;
      continue;
    }
    const stale = reading.staleIn(name);
    if (stale === undefined) continue;
    yield scope.method === "constructor" && stale.startsWith("the constructor")
      ? `${subject} depends on ${stale}, and a load passes no arguments. Read it from a field, or make the entry in types { type, create(saved) }.`
      : `${subject} captures "${name}", which comes from ${stale}, and a load may not find that as it was. Keep "${name}" in a field, and read the field in the function.`;
  }
}

/** A load writes the saved fields into whatever the hook left, so picking another row of a table would overwrite it. */
function* warningsOfPicks(game: Rehearsed, self: Owner): Generator<string> {
  const { table } = game;
  for (const type of gameLineageOf(self)) {
    for (const [text, field, list] of sourceOf(type).matchAll(
      /\bthis\.([\w$]+)\s*=\s*(?!this\b)([\w$.]+)\[/g,
    )) {
      const index = table.referenceAt(table.indexOf(self), field!);
      if (table.objects[index]?.origin?.from !== "hook" || table.fixed.has(index)) continue;
      const site = siteOf(self, text);
      if (!site || !/^(?:setup|onAdd|onEnable)$/.test(site.scope.method) || site.scope.bindings.has(list!))
        continue;
      const key = site.scope.rest.find((item: Item) => isGroup(item, "["))!;
      const stale = new Reading(game, self, site.scope).staleInExpression([key]);
      if (stale === undefined) continue;
      const name = list!.split(".").at(-1)!;
      yield `${site.where} picks from ${name} by ${stale}, so a load may pick another entry and write the saved one over it. Add ${name} to types.`;
    }
  }
}

/** What the hooks that have just run again may have got wrong. Call it before the file is written into their work. */
export function findCaptures(table: ObjectTable): Set<string> {
  const game = new Rehearsed(table);
  const warnings = new Set<string>();
  const add = (found: Iterable<string>): void => void [...found].forEach((each) => warnings.add(each));
  table.objects.forEach(({ origin, kind, spare }, index) => {
    const thing = table.live[index];
    if (spare || thing === undefined) return;
    if (isOwner(thing) && !(game.startOf(thing) instanceof Scene)) add(warningsOfPicks(game, thing));
    const owner = origin?.from === "hook" ? table.live[origin.owner ?? -1] : undefined;
    if (kind !== "code" || !isOwner(owner)) return;
    const isDefinition = typeof thing === "object" && markOf(thing)?.kind === "constant";
    for (const code of isDefinition ? contentsOf(thing).values() : [thing]) {
      if (typeof code !== "function") continue;
      for (const self of owner instanceof Entity ? [owner, ...owner._components] : [owner]) {
        const site = siteOf(self, sourceOf(code));
        if (site) add(warningsOfClosure(game, self, site));
      }
    }
  });
  return warnings;
}
