// Compares the build that wrote a save with this one.
import {
  compiledModules,
  engineCodes,
  type Code,
  type CompiledModule,
  type Site,
} from "../../../core/internal.js";
import { STATE_LAYOUT } from "../../rewind/internal.js";
import type { SavedBuild, SavedCode, SavedSite } from "../format/save-data.js";
import { modulesLike } from "../names/content-names.js";
import { codesLabelled, describeSite, labelOf, tokenOf } from "./build-facts.js";

/** Where a statement or a function went: to a place, away, or somewhere that cannot be told. */
type Fate = number | "gone" | "unclear";

/** A statement's hash, apart from the functions in it. */
const outlineOf = (hash: string): string => hash.replace(/\..*/, "");

/**
 * Pairs the items of two builds that have one label: first those that are unchanged, then those that alone have their
 * outline, then the rest in order.
 */
function align(old: readonly string[], now: readonly string[]): Fate[] {
  const free = new Set(now.keys());
  const fates = old.map((hash): Fate | undefined => {
    const at = [...free].find((each) => now[each] === hash);
    return at !== undefined && free.delete(at) ? at : undefined;
  });
  for (const [place, hash] of old.entries()) {
    const isLike = (other: string): boolean => outlineOf(other) === outlineOf(hash);
    const found = [...free].filter((at) => isLike(now[at]!));
    const rivals = old.filter((other, at) => fates[at] === undefined && isLike(other));
    if (fates[place] === undefined && found.length === 1 && rivals.length === 1)
      free.delete((fates[place] = found[0]!));
  }
  const rest = [...free];
  const isEven = rest.length === fates.filter((fate) => fate === undefined).length;
  return fates.map((fate) => fate ?? (isEven ? rest.shift()! : rest.length === 0 ? "gone" : "unclear"));
}

/** A statement that both builds have, with other constants in it. */
export interface Edit {
  readonly site: SavedSite;
  readonly old: Readonly<Record<string, string>>;
  readonly now: Readonly<Record<string, string>>;
  /** What the texts of `now` stand for. */
  readonly values: Site["literals"];
}

const labelOfSite = (id: string): string => id.slice(id.indexOf(":") + 1).replace(/#\d+$/, "");

function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

export class BuildDiff {
  /** Whether the engine and every module that both builds have run are the same. */
  readonly isSame: boolean;
  readonly edits: Edit[] = [];
  /** The statements of this build that the other lacks, and those of which that cannot be told. */
  readonly added = new Map<string, SavedSite>();
  readonly isSameEngine: boolean;
  private readonly sites = new Map(
    [...compiledModules.values()].flatMap(({ sites }) => sites.map((site) => [site.id, site])),
  );
  private readonly unclear = new Set<string>();
  private readonly fates = new Map<string, string | undefined>();
  private readonly sitesNow = new Map<string, string>();
  private readonly removed = new Map<string, boolean>();
  private readonly oldFields = new Map<string, readonly string[]>();
  private readonly newFields = new Map<string, readonly string[]>();

  /** `renames` gives the present name of each class that had another. */
  constructor(
    private readonly build: SavedBuild,
    private readonly renames: ReadonlyMap<string, string>,
  ) {
    const saved = Object.entries(build.modules);
    const isMissing = ([id]: (typeof saved)[number]): boolean => !compiledModules.has(id);
    const isNew = (module: CompiledModule): boolean => !Object.hasOwn(build.modules, module.id);
    this.isSameEngine = build.layout === STATE_LAYOUT;
    this.isSame =
      this.isSameEngine &&
      saved.every(([id, { hash }]) => (compiledModules.get(id)?.hash ?? hash) === hash) &&
      !(saved.some(isMissing) && [...compiledModules.values()].some(isNew));
    const present = [...compiledModules.values()];
    for (const [, { fields = {} }] of saved)
      for (const [name, names] of Object.entries(fields))
        this.addFields(this.oldFields, renames.get(name) ?? name, names);
    for (const { fields } of present)
      for (const [name, names] of Object.entries(fields)) this.addFields(this.newFields, name, names);

    const old = groupBy(
      saved.flatMap(([, { sites = [] }]) => sites),
      (site) => this.renamed(labelOfSite(site.id)),
    );
    const now = groupBy(
      present.sort((a, b) => (a.id < b.id ? -1 : 1)).flatMap(({ sites }) => sites.map(describeSite)),
      (site) => labelOfSite(site.id),
    );
    for (const label of new Set([...old.keys(), ...now.keys()]))
      this.pair(old.get(label) ?? [], now.get(label) ?? []);
  }

  /** Whether what a hook made at these sites is new to this build. */
  isAdded(site: string | undefined): boolean {
    return !!site && this.added.size > 0 && site.split("\n").some((id) => this.added.has(id));
  }

  /** Whether one of these sites of this build is new, or has other constants than it had. */
  isEdited(site: string | undefined): boolean {
    return (
      this.isAdded(site) || (!!site && this.edits.some((edit) => site.split("\n").includes(edit.site.id)))
    );
  }

  /** Whether these sites of this build may run once for each of a map's objects or shapes. */
  mayLoopOverMap(site: string): boolean {
    const loops = site.split("\n").map((id) => this.sites.get(id)?.loop);
    return loops.includes("list") || (loops.includes("below") && !loops.includes("other"));
  }

  /** Whether it cannot be told which statement of one build is which of the other. */
  isUnclear(site: string | undefined): boolean {
    return !!site && site.split("\n").some((id) => this.unclear.has(id));
  }

  /** Whether the statement that made something in the saved game is gone. */
  isRemoved(site: string | undefined): boolean {
    if (!site) return false;
    const isGone = (id: string): boolean => this.fates.has(id) && !this.fates.get(id);
    return (
      this.removed.get(site) ??
      this.removed.set(site, !this.isUnclear(site) && site.split("\n").some(isGone)).get(site)!
    );
  }

  /** A saved thing's sites under their ids in this build. */
  siteNow(site: string | undefined): string | undefined {
    if (site === undefined) return undefined;
    let now = this.sitesNow.get(site);
    if (now === undefined)
      this.sitesNow.set(site, (now = site.replace(/.+/g, (id) => this.fates.get(id) ?? id)));
    return now;
  }

  /** Whether these classes, a class and its bases, have gained a field or lost it. `undefined` if they were not compiled. */
  fieldFate(classes: readonly string[], key: string): "added" | "removed" | "kept" | undefined {
    if (!classes.some((name) => this.oldFields.has(name) || this.newFields.has(name))) return undefined;
    const has = (table: typeof this.oldFields): boolean =>
      classes.some((name) => table.get(name)?.includes(key));
    const [had, hasNow] = [has(this.oldFields), has(this.newFields)];
    return had === hasNow ? "kept" : had ? "removed" : "added";
  }

  isDeclared(classes: readonly string[], key: string): boolean {
    return classes.some((name) => this.newFields.get(name)?.includes(key));
  }

  /** Whether this build sets a field of these classes otherwise than the other did. */
  isFieldEdited(classes: readonly string[], key: string): boolean {
    const sites = [...this.edits.map(({ site }) => site), ...this.added.values()];
    return sites.some(
      ({ id, class: name, field }) =>
        field === key && classes.includes(name!) && !id.includes("/", id.indexOf(":")),
    );
  }

  /** The constants that this build's source gives a field of these classes. */
  literalsOf(classes: readonly string[], key: string): string[] {
    const sites = [...this.sites.values()].filter(
      (site) => site.field === key && classes.includes(site.class!),
    );
    return sites.map(({ literals }) => tokenOf(literals[key]));
  }

  /** Whether a statement of this build works out the value that it gives a key of this name. */
  isVarying(key: string): boolean {
    return [...this.sites.values()].some(({ literals }) =>
      Object.keys(literals).some(
        (path) => literals[path] === undefined && path.replace(/#\d+$/, "").endsWith(`.${key}`),
      ),
    );
  }

  /** Whether the game's code assigns a property of this name on something other than `this`. */
  isAssigned(key: string): boolean {
    const isOfKey = (path: string): boolean => path.endsWith(`.${key}`) && !/^@[^.]*\.[^.]*$/.test(path);
    return [...compiledModules.values()].some(({ written }) => written.some(isOfKey));
  }

  /** A class that is new to this build, and so like one that is gone that it may be the same under another name. */
  classLike(gone: string): string | undefined {
    const fields = this.oldFields.get(gone) ?? [];
    const labelsOf = (sites: Iterable<{ id: string }>, type: string): string =>
      [...sites].flatMap(({ id }) => labelOfSite(id).split(`${type}.`).slice(1)).join();
    const labels = labelsOf(
      Object.values(this.build.modules).flatMap(({ sites = [] }) => sites),
      gone,
    );
    const isLike = (name: string, own: readonly string[]): boolean =>
      fields.length > 0
        ? fields.every((field) => own.includes(field))
        : labels !== "" && labels === labelsOf(this.sites.values(), name);
    return [...this.newFields].find(([name, own]) => !this.oldFields.has(name) && isLike(name, own))?.[0];
  }

  /** This build's version of a saved function. */
  codeOf(saved: SavedCode): Code | undefined {
    if (saved.module === "reprise") return engineCodes.get(saved.id);
    const own = compiledModules.get(saved.module);
    const same =
      own?.hash === this.build.modules[saved.module]?.hash && own?.codes.find(({ id }) => id === saved.id);
    if (same) return same;
    const others = modulesLike(saved.module).map(({ module }) => module);
    const label = this.renamed(labelOf(saved.id));
    const hosts =
      own && codesLabelled(own, label).length > 0
        ? [own]
        : others.filter((each) => codesLabelled(each, label).length > 0);
    if (hosts.length === 1) {
      const now = codesLabelled(hosts[0]!, label);
      const peers = saved.peers ?? [`*${saved.hash}`];
      const fates = align(
        peers.map((hash) => hash.replace("*", "")),
        now.map(({ hash }) => hash),
      );
      const fate = fates[peers.findIndex((hash) => hash.startsWith("*"))];
      if (typeof fate === "number") return now[fate];
      if (fate === "gone") return undefined;
    }
    // What it is written in may have been renamed.
    const isTwin = ({ hash, captures }: Code): boolean =>
      hash === saved.hash && captures.join() === saved.captures.join();
    const twins = [own?.codes ?? [], others.flatMap(({ codes }) => codes)].map((codes) =>
      codes.filter(isTwin),
    );
    return twins.find((found) => found.length > 0)?.[0];
  }

  private renamed(label: string): string {
    return this.renames.size === 0
      ? label
      : label.replace(/[\w$]+/g, (name) => this.renames.get(name) ?? name);
  }

  private addFields(table: Map<string, readonly string[]>, name: string, names: readonly string[]): void {
    table.set(name, [...(table.get(name) ?? []), ...names]);
  }

  private pair(old: readonly SavedSite[], now: readonly SavedSite[]): void {
    // A module that has not run here says nothing of its statements.
    const isUnknown = ({ id }: SavedSite): boolean =>
      this.isSame && !compiledModules.has(id.slice(0, id.indexOf(":")));
    const known = old.filter((site) => !isUnknown(site));
    const fates = align(
      known.map(({ hash }) => hash),
      now.map(({ hash }) => hash),
    );
    known.forEach((site, at) => {
      const fate = fates[at]!;
      const later = typeof fate === "number" ? now[fate]! : undefined;
      this.fates.set(site.id, later?.id);
      if (fate === "unclear") this.unclear.add(site.id);
      const [before, after] = [site.literals ?? {}, later?.literals ?? {}];
      const values = later && this.sites.get(later.id)!.literals;
      // In one build, what a table holds differs only by a setting, which is no update.
      const differs = (path: string): boolean =>
        before[path] !== after[path] && (!this.isSame || path in values!);
      if (
        later &&
        (outlineOf(later.hash) !== outlineOf(site.hash) || Object.keys({ ...before, ...after }).some(differs))
      )
        this.edits.push({ site: later, old: before, now: after, values: values! });
    });
    now.forEach((site, at) => {
      if (fates.includes(at) || this.isSame) return;
      if (fates.includes("unclear")) this.unclear.add(site.id);
      else this.added.set(site.id, site);
    });
  }
}
