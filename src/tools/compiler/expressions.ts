// The first pass. It rewrites single expressions, and moves nothing.
import * as t from "@babel/types";
import { Barrier, type Place } from "./barrier.js";
import { Globals } from "./globals.js";
import { isHoistedMock } from "./kept.js";
import type { Analysis } from "./model.js";
import type { Output } from "./output.js";
import { isCallee, mapChildren, placed, sequence, unchain } from "./syntax.js";

interface Context extends Place {
  /** The offset from which `this` may be read, where it is being constructed. */
  readonly hasThisFrom: number;
  /** Whether the innermost class extends another. */
  readonly isDerived: boolean;
}

function contextIn(node: t.Node, key: string, outer: Context): Context {
  if (t.isClass(node) && key === "body") return { ...outer, isDerived: !!node.superClass };
  const isMember = t.isClassProperty(node) || t.isClassPrivateProperty(node);
  if (key === "key" || !(isMember || t.isFunction(node) || t.isStaticBlock(node))) return outer;
  const isConstructor = t.isClassMethod(node, { kind: "constructor" });
  let hasThisFrom = isMember && !node.static ? 0 : Infinity;
  if (isConstructor) {
    // Only a `super()` that always runs gives a derived class its `this`.
    const call = node.body.body.find(
      (line) =>
        t.isExpressionStatement(line) &&
        t.isCallExpression(line.expression) &&
        t.isSuper(line.expression.callee),
    );
    hasThisFrom = outer.isDerived ? (call?.end ?? Infinity) : node.body.start!;
  }
  return { ...outer, isConstructing: isConstructor, hasThisFrom };
}

/** Whether a child is assigned, deleted or only asked for its type. */
function isUnread(node: t.Node, key: string, isPart: boolean): boolean {
  if (node.type === "UnaryExpression") return node.operator === "typeof" || node.operator === "delete";
  if (node.type === "ObjectProperty") return isPart && key === "value";
  if (key === "left") return node.type !== "BinaryExpression" && node.type !== "LogicalExpression";
  return (
    key !== "right" &&
    ["UpdateExpression", "ArrayPattern", "ObjectPattern", "RestElement"].includes(node.type)
  );
}

/** `marks` gives what must run just before an expression. */
export function rewriteExpressions(
  program: t.Program,
  analysis: Analysis,
  output: Output,
  marks: Map<t.Node, t.Expression[]>,
): void {
  const barrier = new Barrier(analysis, output);
  const globals = new Globals(program, analysis, output);

  function visit(original: t.Node, outer: Context, isTarget: boolean, mayUnchain: boolean): t.Node {
    // In a `with`, any name may be a property.
    if (original.type === "WithStatement" || isHoistedMock(original)) return original;
    const context = analysis.kept.has(original) ? { ...outer, isKept: true } : outer;
    let node: t.Node = original;
    if (mayUnchain && barrier.splitsChain(node)) node = unchain(node as t.Expression, output.temporary);
    const self = context.hasThisFrom <= original.start! ? [t.thisExpression()] : [];
    if (!isTarget) node = globals.replace(node, self);
    const parent = node;
    mapChildren(parent, (child, key) =>
      visit(
        child,
        contextIn(parent, key, context),
        isUnread(parent, key, isTarget),
        !isCallee(parent, key) || t.isOptionalCallExpression(child),
      ),
    );
    node = globals.replacePower(node);
    node = globals.aliases.guard(barrier.guard(node, context), self);
    const mark = marks.get(original);
    return mark ? placed(sequence(...mark, node as t.Expression), original) : node;
  }

  visit(
    program,
    { isConstructing: false, isKept: false, isDerived: false, hasThisFrom: Infinity },
    false,
    true,
  );
  const names = [...globals.assigned].map((name) => t.stringLiteral(name));
  if (names.length > 0)
    program.body.unshift(t.expressionStatement(output.call("declareGlobals", output.module(), ...names)));
}
