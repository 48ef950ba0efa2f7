// A global may be reached under any name. So what is constructed, called or read from goes through a check of its
// identity, unless the source shows that it is something else.
import * as t from "@babel/types";
import type { Analysis, Variable } from "./model.js";
import type { Output } from "./output.js";
import { childrenOf, isMember, keyName, memberName, placed } from "./syntax.js";

const REPLACED_CLASSES = /^(Date|Promise|Proxy|WeakMap|WeakSet|EventTarget|AbortController)$/;

const isCode = (node: t.Node | null | undefined): boolean => t.isFunction(node) || t.isClass(node);

/** As in `this.clocks.wall`. */
const isPath = (node: t.Node): boolean =>
  t.isIdentifier(node) ||
  t.isThisExpression(node) ||
  (t.isMemberExpression(node) && !node.computed && isPath(node.object));

/** The name of the field that a node gives a value, unless that is a function written in place. */
function fieldGivenBy(node: t.Node): string | undefined {
  if (t.isAssignmentExpression(node)) return isCode(node.right) ? undefined : memberName(node.left);
  const isField = t.isObjectProperty(node) || t.isClassProperty(node) || t.isClassPrivateProperty(node);
  return isField && !isCode(node.value) ? keyName(node.key, "computed" in node && node.computed) : undefined;
}

export class Aliases {
  /** The variables that are declared as a function or a class. */
  private readonly declared = new Set<Variable | undefined>();
  private readonly engineImports = new Set<string>();
  private readonly fields = new Set<string | undefined>();
  /** Whether the module reads `Date` as a value, and so may have put it in one of its fields. */
  private passesDate = false;

  /** `globalName` gives the name of a global of the host's, as in `Math.sin`. */
  constructor(
    program: t.Program,
    private readonly analysis: Analysis,
    private readonly output: Output,
    private readonly globalName: (node: t.Node) => string | undefined,
  ) {
    // An edit that needs a new import of the runtime cannot be swapped into a running module.
    for (const name of ["asClass", "isDate", "dateText"]) output.runtime(name);
    t.traverseFast(program, (node) => {
      const name = t.isVariableDeclarator(node)
        ? isCode(node.init) && node.id
        : isCode(node) && "id" in node && node.id;
      if (name) this.declared.add(analysis.uses.get(name)?.variable);
      if (t.isImportDeclaration(node) && /^reprise(\/|$)/.test(node.source.value))
        for (const { local } of node.specifiers) this.engineImports.add(local.name);
      this.fields.add(fieldGivenBy(node));
      const used = isMember(node) ? node.object : "callee" in node ? node.callee : undefined;
      if (!t.isBinaryExpression(node))
        this.passesDate ||= childrenOf(node).some((child) => child !== used && globalName(child) === "Date");
    });
  }

  /** Whether the source leaves open that a value is one of the host's classes, or `Object` or `Reflect`. */
  mayBeGlobal(node: t.Node): boolean {
    const variable = this.analysis.uses.get(node)?.variable;
    if (!variable) return !isCode(node) && !t.isSuper(node) && this.globalName(node) === undefined;
    if (variable.isImported) return !this.engineImports.has(variable.name);
    return variable.isAssigned || !(variable.kind === "self" || this.declared.has(variable));
  }

  /** Guards a node whose children have been rewritten. `context` is the `this` of a constructor, if it may be passed. */
  guard(node: t.Node, context: t.Expression[]): t.Node {
    const { output } = this;
    if (t.isClass(node) && node.superClass && this.mayBeReplaced(node.superClass))
      node.superClass = output.call("asBase", node.superClass);
    else if (t.isNewExpression(node) && this.mayBeReplaced(node.callee))
      node.callee = placed(
        output.call(
          "asClass",
          node.callee as t.Expression,
          ...(node.arguments.some((value) => t.isExpression(value)) ? [] : context),
        ),
        node.callee,
      );
    else if (t.isCallExpression(node) && this.mayCallDate(node)) {
      const test = output.call("isDate", this.readAgain(node.callee as t.Expression));
      return placed(t.conditionalExpression(test, output.call("dateText", ...context), node), node);
    }
    return node;
  }

  private mayBeReplaced(type: t.Node): boolean {
    return this.mayBeGlobal(type) || REPLACED_CLASSES.test(this.globalName(type) ?? "");
  }

  private mayCallDate({ callee, arguments: args }: t.CallExpression): boolean {
    if (this.globalName(callee) === "Date") return true;
    if (args.length > 0 || !isPath(callee) || !this.mayBeGlobal(callee)) return false;
    if (!t.isMemberExpression(callee)) return this.analysis.uses.has(callee);
    return memberName(callee) === "Date" || (this.passesDate && this.fields.has(memberName(callee)));
  }

  private readAgain(path: t.Expression): t.Expression {
    const again = { ...path };
    const use = this.analysis.uses.get(path);
    if (use) this.analysis.uses.set(again, use);
    if (t.isMemberExpression(again)) again.object = this.readAgain(again.object as t.Expression);
    return again;
  }
}
