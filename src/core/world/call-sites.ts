// V8 remembers four classes at one call site. With a fifth it inlines none, and looks the method up on every call.
// A game has dozens of component classes, so the few that come in numbers are called from sites of their own.
// Every site does the same: nothing here is state.
import type { Component } from "./component.js";

/** The site of every class that has none of its own. */
export const SHARED_SITE = 0;
/** A site's number fits in this many bits. */
export const SITE_BITS = 2;
const CLASSES_PER_SITE = 4;
const MOST_CLASSES = 3 * CLASSES_PER_SITE;
/** How many of its components a pass must list before a class gets a site. */
const NUMEROUS = 64;

/** The classes that have a site for one method. Sites are code, so every engine in the process shares them. */
const newSeating = () => ({ byClass: new WeakMap<object, number>(), classes: 0 });
const UPDATE = newSeating();
const FIXED_UPDATE = newSeating();

/** The call sites of one pass, for each place of an entity list. */
export class CallSites {
  /** The sites of a place's first four calls, from the low bits up. Its later calls use the shared one. */
  byPlace = new Uint8Array(0);
  private readonly seating;
  private readonly counts = new Map<object, number>();

  constructor(fixed: boolean) {
    this.seating = fixed ? FIXED_UPDATE : UPDATE;
  }

  /** Takes in the calls that have just been listed at a place. */
  choose(calls: readonly (Component | Component[] | null | undefined)[], place: number): void {
    if (place >= this.byPlace.length) {
      const grown = new Uint8Array(2 * calls.length);
      grown.set(this.byPlace);
      this.byPlace = grown;
    }
    const { classes } = this.seating;
    this.byPlace[place] = this.sitesOf(calls[place]!);
    // A class has got a site, so its earlier components move there too.
    if (this.seating.classes !== classes)
      calls.forEach((each, i) => each && (this.byPlace[i] = this.sitesOf(each)));
  }

  private sitesOf(calls: Component | Component[]): number {
    if (!Array.isArray(calls)) return this.siteOf(calls.constructor);
    return calls.reduceRight((later, each) => (later << SITE_BITS) | this.siteOf(each.constructor), 0);
  }

  private siteOf(type: object): number {
    const { seating, counts } = this;
    let site = seating.byClass.get(type);
    if (site !== undefined || seating.classes === MOST_CLASSES) return site ?? SHARED_SITE;
    const count = (counts.get(type) ?? 0) + 1;
    counts.set(type, count);
    if (count < NUMEROUS) return SHARED_SITE;
    seating.byClass.set(type, (site = 1 + Math.floor(seating.classes++ / CLASSES_PER_SITE)));
    return site;
  }
}

type Site = (component: Component, fixed: boolean, dt: number) => unknown;

// Written out, since functions that are made from one text share what V8 learns of them.
const shared: Site = (component, fixed, dt) => (fixed ? component.fixedUpdate?.(dt) : component.update?.(dt));
const first: Site = (component, fixed, dt) => (fixed ? component.fixedUpdate?.(dt) : component.update?.(dt));
const second: Site = (component, fixed, dt) => (fixed ? component.fixedUpdate?.(dt) : component.update?.(dt));
const third: Site = (component, fixed, dt) => (fixed ? component.fixedUpdate?.(dt) : component.update?.(dt));

/** Calls a component's `fixedUpdate`, or else its `update`, if it has one. */
export function callFrom(site: number, component: Component, fixed: boolean, dt: number): unknown {
  if (site === 1) return first(component, fixed, dt);
  if (site === 2) return second(component, fixed, dt);
  return site === 3 ? third(component, fixed, dt) : shared(component, fixed, dt);
}
