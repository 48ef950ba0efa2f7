// Replaces what the host would do differently on each run or machine: clocks, timers, chance, promises and maths.
import * as t from "@babel/types";
import { Aliases } from "./aliases.js";
import { isExports } from "./barrier.js";
import type { Analysis } from "./model.js";
import type { Output } from "./output.js";
import { assign, isCall, isMember, keyName, memberName, placed, property, type Call } from "./syntax.js";

const MATHS =
  "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow hypot cbrt".split(
    " ",
  );

/** The runtime's name for each. */
const REPLACED = new Map([
  ["setTimeout", "simSetTimeout"],
  ["setInterval", "simSetInterval"],
  ["clearTimeout", "simClearTimeout"],
  ["clearInterval", "simClearInterval"],
  ["queueMicrotask", "simQueueMicrotask"],
  ["Math.random", "simRandom"],
  ["Date.now", "simDateNow"],
  ["performance.now", "simPerformanceNow"],
  ...MATHS.map((name) => [`Math.${name}`, name] as const),
]);

const TAKES_THIS = new Set(["Math.random", "Date.now", "performance.now"]);
const PROMISE_STATIC = /^(resolve|reject|all|allSettled|race|any|withResolvers)$/;
const REFLECTION = /^(Object|Reflect)$/;
/** The members of those two that the runtime replaces. */
const REFLECTIVE =
  /^(assign|set|definePropert(y|ies)|deleteProperty|setPrototypeOf|freeze|seal|preventExtensions|construct)$/;

const isReflective = (name: string | undefined): boolean => REFLECTIVE.test(name ?? "");

const isSortWithComparator = ({ type, callee, arguments: args }: Call): boolean =>
  type === "CallExpression" &&
  /^(sort|toSorted)$/.test(memberName(callee) ?? "") &&
  args.length === 1 &&
  t.isExpression(args[0]);

export class Globals {
  /** A module that patches a global keeps the original, which must not lead back to the patch. */
  private readonly patched = new Set<string | undefined>();
  private readonly assignedMembers = new Set<string | undefined>();
  /** A bundler drops the unused exports of a namespace only while it sees each member that is read. */
  private readonly namespaces = new Set<string>();
  /** The callees that are left as they are written. */
  private readonly plainCallees = new Set<t.Node>();

  readonly aliases: Aliases;
  /** The names that it assigns on `globalThis`. */
  readonly assigned = new Set<string>();

  constructor(
    program: t.Program,
    private readonly analysis: Analysis,
    private readonly output: Output,
  ) {
    t.traverseFast(program, (node) => {
      if (node.type === "AssignmentExpression") {
        this.patched.add(this.nameOf(node.left));
        if (isMember(node.left) && !t.isThisExpression(node.left.object))
          this.assignedMembers.add(memberName(node.left));
      }
      if (t.isImportNamespaceSpecifier(node)) this.namespaces.add(node.local.name);
      const changed = t.isAssignmentExpression(node)
        ? node.left
        : t.isUpdateExpression(node) && node.argument;
      const name = changed && isMember(changed) && this.nameOf(changed);
      if (name && !name.includes(".")) this.assigned.add(name);
    });
    this.aliases = new Aliases(program, analysis, output, (node) => {
      const name = this.nameOf(node);
      return name && this.assigned.has(name) ? undefined : name;
    });
  }

  /** As in `Math.sin`, also for `globalThis.Math.sin`. */
  private nameOf(node: t.Node): string | undefined {
    if (node.type === "Identifier") return this.analysis.globals.has(node) ? node.name : undefined;
    if (!isMember(node)) return undefined;
    const object = this.nameOf(node.object);
    const name = object && memberName(node);
    return name && (/^(globalThis|window|self)$/.test(object) ? name : `${object}.${name}`);
  }

  /** Replaces a node that is read, before its children are visited. `context` is as for {@link Aliases.guard}. */
  replace(node: t.Node, context: t.Expression[]): t.Node {
    const { output } = this;
    if (isCall(node)) {
      const name = this.nameOf(node.callee) ?? "";
      const replacement = REPLACED.get(name);
      if (replacement) node.callee = placed(output.runtime(replacement), node.callee);
      const { callee } = node;
      if (t.isMemberExpression(callee) && !t.isSuper(callee.object) && isSortWithComparator(node)) {
        const method = t.stringLiteral(memberName(callee)!);
        return placed(output.call("sortWith", callee.object, method, ...node.arguments), node);
      }
      // A `set` of fewer arguments is a collection's.
      const isCollection =
        memberName(callee) === "set" && node.arguments.length < 3 && name !== "Reflect.set";
      if (isReflective(memberName(callee)) && (isCollection || isExports(node.arguments[0], this.analysis)))
        this.plainCallees.add(callee);
      if (TAKES_THIS.has(name)) node.arguments = context;
      else if (replacement && name.startsWith("Math."))
        node.arguments = node.arguments.map((value) =>
          t.isExpression(value) ? t.unaryExpression("+", value) : value,
        );
      else if (isMember(callee) && PROMISE_STATIC.test(memberName(callee) ?? "")) {
        if (this.nameOf(callee.object) === "Promise")
          callee.object = output.constant(output.call("promiseClass"));
        else if (this.isAlias(callee.object)) callee.object = output.call("asPromises", callee.object);
      } else if (
        memberName(node.callee) === "bind" &&
        t.isMemberExpression(node.callee) &&
        !t.isSuper(node.callee.object)
      )
        return placed(output.call("bind", node.callee.object, ...node.arguments), node);
    } else if (t.isVariableDeclarator(node)) node.init &&= this.sourceFor(node.id, node.init);
    else if (t.isAssignmentPattern(node) || t.isAssignmentExpression(node)) {
      node.right = this.sourceFor(node.left, node.right);
    } else if (node.type === "Identifier" || isMember(node)) {
      const name = this.nameOf(node);
      if (name && REPLACED.has(name) && !this.patched.has(name)) return placed(this.value(name), node);
      if (isMember(node) && !t.isPrivateName(node.property) && !this.plainCallees.has(node))
        node.object = this.followAlias(node.object as t.Expression, [memberName(node)]);
    }
    return node;
  }

  /** Replaces `**` and `**=`, after their children. */
  replacePower(node: t.Node): t.Node {
    const { output, analysis } = this;
    if (t.isBinaryExpression(node, { operator: "**" }))
      return placed(output.call("power", node.left as t.Expression, node.right), node);
    if (!t.isAssignmentExpression(node, { operator: "**=" })) return node;
    const { left } = node;
    const again = { ...left } as t.Expression;
    const use = analysis.uses.get(left);
    if (use) analysis.uses.set(again, { ...use, role: "read" });
    if (isMember(left) && isMember(again)) {
      if (t.isSuper(left.object)) return node;
      left.object = assign((again.object = output.temporary()), left.object);
      if (left.computed)
        left.property = assign((again.property = output.temporary()), left.property as t.Expression);
    }
    node.operator = "=";
    node.right = output.call("power", again, node.right);
    return node;
  }

  /** What a pattern is to take its members from. */
  private sourceFor(pattern: t.Node, source: t.Expression): t.Expression {
    if (!t.isObjectPattern(pattern)) return source;
    const names = pattern.properties.map((entry) =>
      t.isObjectProperty(entry) ? keyName(entry.key, entry.computed) : undefined,
    );
    if (!names.every((name) => name !== undefined)) return source;
    const reads = names.map((name) => t.memberExpression(source, t.stringLiteral(name), true));
    // Each read is then replaced as any other is.
    return reads.some((read) => REPLACED.has(this.nameOf(read) ?? ""))
      ? t.objectExpression(names.map((name, at) => property(name, reads[at]!)))
      : this.followAlias(source, names);
  }

  /** Whether a variable may hold a global. */
  private isAlias(holder: t.Node): holder is t.Identifier {
    return t.isIdentifier(holder) && !this.namespaces.has(holder.name) && this.aliases.mayBeGlobal(holder);
  }

  /** Wraps what these members are read from, if it may be a global that has a replacement for one of them. */
  private followAlias(holder: t.Expression, names: readonly (string | undefined)[]): t.Expression {
    const global = this.nameOf(holder);
    if (global === "Math" && names.includes(undefined)) return this.output.call("asMaths", holder);
    const isReflection =
      REFLECTION.test(global ?? memberName(holder) ?? "") && !/^Optional/.test(holder.type);
    if (
      names.some(isReflective)
        ? isReflection || this.isAlias(holder)
        : isReflection && names.includes(undefined)
    )
      return this.output.call("asReflection", holder);
    if (global || holder.type === "ThisExpression" || /^(Optional|Super)/.test(holder.type)) return holder;
    if (t.isIdentifier(holder) && this.namespaces.has(holder.name)) return holder;
    const replaced = names.filter((name) => !this.assignedMembers.has(name));
    if (replaced.includes("now")) return this.output.call("asClock", holder);
    return replaced.some((name) => REPLACED.has(`Math.${name}`))
      ? this.output.call("asMaths", holder)
      : holder;
  }

  /** A replacement that may be stored, so a save must be able to name it. */
  private value(name: string): t.Expression {
    this.output.importedValues.set(name, this.output.runtime(REPLACED.get(name)!));
    return this.output.runtime(REPLACED.get(name)!);
  }
}
