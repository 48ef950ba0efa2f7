// Lists a game file's sites: the statements that build things, and the initializers of fields.
import type { NodePath } from "@babel/traverse";
import * as t from "@babel/types";
import { digest, hashOf, outlineOf } from "./hash.js";
import type { Analysis } from "./model.js";
import { callName, CodeNames, pathName, rowName, UniqueNames } from "./names.js";
import type { Output } from "./output.js";
import { isWritten, regionOf, thisProvider } from "./places.js";
import { SiteLoops } from "./site-loops.js";
import {
  assign,
  childrenOf,
  isCall,
  isMember,
  keyName,
  list,
  member,
  memberName,
  nothing,
  number,
  property,
  text,
  type Call,
} from "./syntax.js";
import { describeWrite } from "./writes.js";

const HOOKS = new Set(["init", "onEnter", "setup", "onAdd", "onEnable"]);
const ADDERS = new Set(
  "spawn spawnChild add on once listen listenScene listenBus subscribe slot run register stateMachine".split(
    " ",
  ),
);

export interface Sites {
  readonly rows: t.Expression[];
  /** By class, the names of its fields. */
  readonly fields: Map<string, Set<string>>;
  /** See `CompiledModule.written`. */
  readonly written: Set<string>;
  /** What sets `position` before an expression runs. */
  readonly marks: Map<t.Node, t.Expression[]>;
}

/** The calls and `new`s of an expression, outermost first, without those of the functions in it. */
function callsIn(node: t.Node): (Call | t.NewExpression)[] {
  if (t.isFunction(node) || t.isClass(node)) return [];
  const inner = childrenOf(node).flatMap(callsIn);
  return isCall(node) || t.isNewExpression(node) ? [node, ...inner] : inner;
}

/** The outermost functions of an expression. */
const functionsIn = (node: t.Node): t.Node[] =>
  t.isFunction(node) ? [node] : childrenOf(node).flatMap(functionsIn);

const adds = (call: t.Node): boolean =>
  isCall(call) &&
  (ADDERS.has(memberName(call.callee) ?? "") || /(^|\.)spawnObjects$/.test(pathName(call.callee) ?? ""));

const fieldOf = (node: t.Node): string | undefined =>
  isMember(node) && t.isThisExpression(node.object) ? memberName(node) : undefined;

/** The method or field that runs an expression itself, or in an inline `forEach`. */
function runnerOf(path: NodePath): NodePath | null {
  const outer = path.findParent((up) => up.isFunction() || up.parent.type === "ClassBody");
  const isInline =
    outer?.listKey === "arguments" && isCall(outer.parent) && memberName(outer.parent.callee) === "forEach";
  return isInline ? runnerOf(outer) : outer;
}

class SiteFinder implements Sites {
  readonly rows: t.Expression[] = [];
  readonly fields = new Map<string, Set<string>>();
  readonly written = new Set<string>();
  readonly marks = new Map<t.Node, t.Expression[]>();
  private readonly names = new CodeNames();
  private readonly ids = new UniqueNames();
  private readonly loops: SiteLoops;

  constructor(
    program: NodePath<t.Program>,
    private readonly moduleId: string,
    private readonly analysis: Analysis,
    private readonly output: Output,
  ) {
    this.loops = new SiteLoops(program.node, HOOKS);
    program.traverse({
      "Function|Class": (path: NodePath) => {
        this.names.of(path);
        if (path.isClass())
          this.fields.set(this.className(path), this.fields.get(this.className(path)) ?? new Set());
      },
      "ClassProperty|ClassPrivateProperty": (path: NodePath) => {
        const { key, computed, static: isStatic } = path.node as t.ClassProperty;
        if (!isStatic) this.addField(path, keyName(key, computed));
      },
      Expression: (path) => {
        if (fieldOf(path.node) && isWritten(path)) this.addField(thisProvider(path), fieldOf(path.node));
        const write = describeWrite(path, (type) => this.className(type));
        if (write) this.written.add(write);
        this.consider(path);
      },
    });
  }

  private className(type: NodePath): string {
    return this.names.of(type).replace(/^.*\/|#\d+$/g, "");
  }

  private addField(entry: NodePath, name: string | undefined): void {
    if (
      name !== undefined &&
      entry.parent?.type === "ClassBody" &&
      !(entry.node as t.ClassMethod).static &&
      !entry.isStaticBlock()
    ) {
      const type = entry.parentPath!.parentPath!;
      this.fields.get(this.className(type))!.add(name);
      // A class that a function makes is known by its id, when the engine looks for its own names among these.
      const id = this.names.of(type);
      if (name.startsWith("_")) this.fields.set(id, (this.fields.get(id) ?? new Set<string>()).add(name));
    }
  }

  private consider(path: NodePath<t.Expression>): void {
    const { node, parent, key } = path;
    const isInitializer =
      key === "value" && (t.isClassProperty(parent) || t.isClassPrivateProperty(parent)) && !parent.static;
    const isWhole =
      (t.isStatement(parent) && !t.isDeclaration(parent) && key !== "left") ||
      (key === "init" && t.isVariableDeclarator(parent)) ||
      (key === "body" && t.isFunction(parent));
    if (!(isInitializer || isWhole) || this.analysis.kept.has(regionOf(path))) return;
    const runner = runnerOf(path);
    const method =
      t.isClassMethod(runner?.node) || t.isObjectMethod(runner?.node)
        ? keyName(runner.node.key, runner.node.computed)
        : undefined;
    const isConstructing = isInitializer || method === "constructor";
    const isHook = HOOKS.has(method ?? "");
    const assigned = t.isAssignmentExpression(node, { operator: "=" }) ? node : undefined;
    const field = isInitializer
      ? keyName(parent.key, "computed" in parent && parent.computed)
      : assigned && fieldOf(assigned.left);
    const calls = callsIn(node);
    const adder = calls.find(adds);
    if (isConstructing || isHook ? field === undefined && calls.length === 0 : !adder) return;

    const type = path.findParent((up) => up.isClass());
    const holder = field ?? pathName(t.isVariableDeclarator(parent) ? parent.id : assigned?.left);
    const call = adder ?? calls[0];
    const row = call?.arguments.map((value) => rowName(value, ["key"])).find(Boolean);
    const what = [holder, call && callName(call) + (row ? `[${row}]` : "")].filter(Boolean).join("=");
    // TypeScript may move an initializer into the constructor, so both have one label.
    const label =
      isConstructing && field !== undefined && type
        ? `${this.names.of(type)}.${field}`
        : [runner && this.names.of(runner), what].filter(Boolean).join("/");
    const name = this.ids.take(label);
    const literals: t.ObjectProperty[] = [];
    this.collect(
      assigned && !isInitializer ? assigned.right : node,
      holder ?? "",
      new UniqueNames(),
      literals,
    );
    const loop = isConstructing ? undefined : this.loops.of(path, !adder);
    const rest = [
      type ? text(this.className(type)) : nothing(),
      field === undefined ? nothing() : text(field),
      ...(loop ? [text(loop)] : []),
    ];
    const hash = [digest(outlineOf(node)), ...functionsIn(node).map(hashOf)].join(".");
    this.rows.push(list([text(name), text(hash), t.objectExpression(literals), ...rest]));

    const set = (which: string, value: t.Expression): t.Expression =>
      assign(member(this.output.runtime("position"), which), value);
    const site = text(`${this.moduleId}:${name}`);
    if (isHook) this.marks.set(node, [set("hookSite", site), set("callSite", nothing())]);
    else if (!isConstructing) this.marks.set(node, [set("callSite", site)]);
  }

  /** A copy of an expression that can be evaluated at the top level, if it is constant. */
  private constant(node: t.Node): t.Expression | undefined {
    if (
      /^(Numeric|String|Boolean|Null|BigInt)Literal$/.test(node.type) ||
      (t.isTemplateLiteral(node) && node.expressions.length === 0)
    )
      return t.cloneNode(node as t.Expression);
    if (node.type === "Identifier") {
      const variable = this.analysis.uses.get(node)?.variable;
      const isConstant = variable
        ? variable.isModuleLevel && !variable.isAssigned
        : /^(undefined|NaN|Infinity|Math|Number)$/.test(node.name);
      return isConstant ? t.identifier(node.name) : undefined;
    }
    if (node.type === "MemberExpression" && !t.isPrivateName(node.property)) {
      const [object, key] = [
        this.constant(node.object),
        node.computed ? this.constant(node.property) : node.property,
      ];
      return object && key && t.memberExpression(object, key, node.computed);
    }
    if (node.type === "UnaryExpression" && node.operator !== "delete") {
      const operand = this.constant(node.argument);
      return operand && t.unaryExpression(node.operator, operand);
    }
    if (node.type !== "BinaryExpression") return undefined;
    const [left, right] = [this.constant(node.left), this.constant(node.right)];
    return (
      left &&
      right &&
      (node.operator === "**"
        ? this.output.call("power", left, right)
        : t.binaryExpression(node.operator, left, right))
    );
  }

  private collect(
    node: t.Node | null,
    name: string,
    names: UniqueNames,
    found: t.ObjectProperty[],
    isKey = false,
  ): void {
    const under = (...parts: (string | number | undefined)[]): string =>
      [name, ...parts].filter((part) => part !== "" && part !== undefined).join(".");
    const value = node && this.constant(node);
    if (value) return void found.push(property(names.take(name), t.arrowFunctionExpression([], value)));
    if (isKey) found.push(property(names.take(name), number(0)));
    if (node?.type === "ObjectExpression") {
      for (const entry of node.properties) {
        const key = entry.type === "SpreadElement" ? undefined : keyName(entry.key, entry.computed);
        if (key !== undefined)
          this.collect(t.isObjectProperty(entry) ? entry.value : entry, under(key), names, found, true);
      }
    } else if (node?.type === "ArrayExpression")
      node.elements.forEach((item, i) => this.collect(item, under(i), names, found));
    else if (isCall(node) || node?.type === "NewExpression") {
      const type = node.type === "NewExpression" ? pathName(node.callee) : undefined;
      if (isMember(node.callee) && isCall(node.callee.object))
        this.collect(node.callee.object, name, names, found);
      node.arguments.forEach((item, i) =>
        this.collect(
          item,
          under(type, t.isObjectExpression(item) || t.isNewExpression(item) ? undefined : i),
          names,
          found,
        ),
      );
    }
  }
}

export const findSites = (...args: ConstructorParameters<typeof SiteFinder>): Sites =>
  new SiteFinder(...args);
