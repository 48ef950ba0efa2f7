import type { Scope, SourceCode } from "eslint";
import {
  fieldGiven,
  gameRule,
  isClass,
  isFunction,
  isTransient,
  keyName,
  outward,
  platformName,
  transientMark,
  variableOf,
  type Node,
} from "./game-code.js";

/** Methods that have finished with their callback when they return. */
const CALLS_AT_ONCE = new Set(
  `forEach map flatMap filter reduce reduceRight some every find findIndex findLast findLastIndex
   sort toSorted from replace replaceAll draw`.split(/\s+/),
);

const WEAK = ["WeakMap", "WeakSet"];

/** Whether a function can still run after the one around it has returned. */
function outlives(source: SourceCode, node: Node): boolean {
  const parent = node.parent!;
  if (parent.type === "CallExpression") {
    const { callee } = parent;
    if (callee === node) return false;
    return (
      callee.type !== "MemberExpression" || !CALLS_AT_ONCE.has(keyName(callee.property, callee.computed))
    );
  }
  const name = nameOf(source, node);
  if (!name || name.scope.block.type === "Program") return true;
  // A local function that is only ever called, by the function that declares it or by itself.
  return name.references.some(({ identifier, init, from }) => {
    const use = (identifier as Node).parent!;
    const isCall = use.type === "CallExpression" && use.callee === identifier;
    const caller = from.variableScope;
    return !init && !(isCall && (caller === name.scope.variableScope || caller.block === node));
  });
}

/** The variable that holds a function. */
function nameOf(source: SourceCode, node: Node): Scope.Variable | undefined {
  const holder = node.type === "FunctionDeclaration" ? node : node.parent!;
  if (holder !== node && holder.type !== "VariableDeclarator") return undefined;
  return source.getDeclaredVariables(holder)[0];
}

/** Whether a simulated class contains this code, or uses the top-level declaration that does. */
function playReaches(source: SourceCode, node: Node, viaExports: boolean, seen = new Set<Node>()): boolean {
  if (isTransient(source, node)) return false;
  const chain = outward(node);
  if (chain.some(isClass)) return true;
  if (viaExports && chain.some((each) => each.type.startsWith("Export"))) return true;
  const top = chain.findLast(({ type }) => type === "FunctionDeclaration" || type === "VariableDeclarator");
  if (!top || seen.has(top)) return false;
  seen.add(top);
  const uses = source.getDeclaredVariables(top)[0]?.references ?? [];
  return uses.some(({ identifier }) => playReaches(source, identifier as Node, viaExports, seen));
}

/** Whether an expression is a class of this file: its name, or `this` in a static method. */
function isClassItself(source: SourceCode, node: Node): boolean {
  if (node.type === "Identifier") return variableOf(source, node)?.defs[0]?.type === "ClassName";
  if (node.type !== "ThisExpression") return false;
  const method = outward(node).find((each) => isFunction(each) && each.type !== "ArrowFunctionExpression");
  return method?.parent?.type === "MethodDefinition" && method.parent.static;
}

export const noHiddenState = gameRule("Keep what changes in a field", (report, source) => ({
  VariableDeclaration(declaration) {
    if (declaration.kind === "const") return;
    for (const variable of source.getDeclaredVariables(declaration)) {
      const home = variable.scope.variableScope.block as Node;
      const inModule = home.type === "Program";
      for (const reference of variable.references) {
        if (!reference.isWrite()) continue;
        const write = reference.identifier as Node;
        const chain = outward(write);
        const inside = chain.slice(0, chain.indexOf(home));
        const isLater = (each: Node) =>
          each.type === "PropertyDefinition" ? !each.static : isFunction(each) && outlives(source, each);
        if (!inside.some(isLater) || !playReaches(source, write, inModule)) continue;
        const kind = inModule ? "module-level" : "captured";
        report(
          write,
          `A rewind does not restore the ${kind} variable "${variable.name}". Use a field of a component.`,
        );
      }
    }
  },
  "AssignmentExpression, UpdateExpression"(node: Node) {
    const target = (
      node.type === "AssignmentExpression" ? node.left : "argument" in node && node.argument
    ) as Node;
    if (target.type !== "MemberExpression" || !outward(node).some(isFunction)) return;
    if (!isClassItself(source, target.object as Node) || !playReaches(source, node, true)) return;
    // A #private one has its own rule.
    if (target.property.type === "PrivateIdentifier") return;
    report(
      target,
      `A rewind does not restore the static field ${source.getText(target)}. Use a field of a component.`,
    );
  },
  NewExpression(node) {
    const name = platformName(source, node.callee as Node);
    if (!WEAK.includes(name)) return;
    const key = fieldGiven(node);
    const owner = outward(node).find(isClass);
    if (key !== undefined && owner) {
      const mark = transientMark(owner);
      const listed = mark?.type === "ArrayExpression" ? mark.elements : [];
      if (listed.some((each) => each?.type === "Literal" && each.value === key)) return;
    } else {
      const isInModule = node.parent.type === "VariableDeclarator" && !outward(node).some(isFunction);
      if (!isInModule || !playReaches(source, node, false)) return;
    }
    report(
      node,
      `A rewind cannot see into a ${name}. Use a ${name.slice(4)} in a field, or list a cache in static transient.`,
    );
  },
}));

export const noPrivateFields = gameRule("Keep fields where a checkpoint can see them", (report) => ({
  PropertyDefinition(field) {
    if (field.key.type !== "PrivateIdentifier") return;
    const { name } = field.key;
    report(
      field.key as Node,
      `A rewind does not restore #${name}. Use an ordinary field, or TypeScript's "private ${name}".`,
    );
  },
}));
