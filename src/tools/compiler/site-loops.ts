// Tells a loop that may run over a map's objects or shapes from one that cannot, such as one that spawns three bats.
import type { NodePath } from "@babel/traverse";
import * as t from "@babel/types";
import type { Site } from "../../core/internal.js";
import { childrenOf, isCall, isMember, keyName, memberName } from "./syntax.js";

/** The methods of a tilemap that hand out a list. */
const LISTERS = ["getCollisionShapes", "getObjects", "getObjectGroups", "getAllObjects", "forEachObject"];
const ITERATORS = new Set(["forEach", "map", "flatMap", "filter", "reduce", "from", "forEachObject"]);

const mentions = (node: t.Node, names: ReadonlySet<string>): boolean =>
  (isMember(node) && names.has(memberName(node) ?? "")) ||
  childrenOf(node).some((child) => mentions(child, names));

/** What decides how often a loop, or an inline callback such as that of `forEach`, runs its body. */
function sourcesOf({ node, parent, listKey }: NodePath): t.Node[] | undefined {
  if (t.isForXStatement(node)) return [node.right];
  if (t.isForStatement(node)) return [node.init, node.test].filter((part) => !!part);
  if (t.isWhile(node)) return [node.test];
  if (!t.isFunction(node) || listKey !== "arguments" || !isCall(parent)) return undefined;
  if (!ITERATORS.has(memberName(parent.callee) ?? "")) return undefined;
  return [parent.callee, ...parent.arguments.filter((argument) => argument !== node)];
}

/** An empty array, `Set` or `Map`, which other statements fill. */
const isEmptyCollection = (node: t.Node | null | undefined): boolean =>
  (t.isArrayExpression(node) && node.elements.length === 0) ||
  (t.isNewExpression(node) && node.arguments.length === 0);

export class SiteLoops {
  /** `LISTERS`, and the fields and methods of this file that use one. */
  private readonly listers = new Set(LISTERS);

  constructor(
    program: t.Program,
    private readonly hooks: ReadonlySet<string>,
  ) {
    for (let known = 0; known < this.listers.size;) {
      known = this.listers.size;
      t.traverseFast(program, (node) => {
        const name = t.isAssignmentExpression(node)
          ? memberName(node.left)
          : (t.isMethod(node) || t.isClassProperty(node)) && keyName(node.key, node.computed);
        if (name && !hooks.has(name) && mentions(node, this.listers)) this.listers.add(name);
      });
    }
  }

  /** A statement's `Site.loop`. `isHelperCall` says that whatever it spawns is spawned by a function that it calls. */
  of(statement: NodePath, isHelperCall: boolean): Site["loop"] {
    let loop: Site["loop"];
    for (let up = statement.parentPath; up; up = up.parentPath) {
      const { scope } = up;
      const sources = sourcesOf(up);
      if (sources?.some((source) => this.mayList(source, scope, new Set()))) return "list";
      if (sources) loop = "other";
      else if (up.isFunction()) break;
    }
    return (
      loop ?? (isHelperCall && this.mayList(statement.node, statement.scope, new Set()) ? "below" : undefined)
    );
  }

  /** Whether a value may come of a map's list. What this file does not show may. */
  private mayList(node: t.Node, scope: NodePath["scope"], seen: Set<unknown>): boolean {
    if (isMember(node))
      return this.listers.has(memberName(node) ?? "") || this.mayList(node.object, scope, seen);
    if (isCall(node) && t.isIdentifier(node.callee) && scope.getBinding(node.callee.name)?.kind === "module")
      return true;
    if (!t.isIdentifier(node)) {
      // In `i < count`, a parameter is a number and no list.
      const isCount = (child: t.Node): boolean =>
        t.isBinaryExpression(node) && t.isIdentifier(child) && scope.getBinding(child.name)?.kind === "param";
      return childrenOf(node).some((child) => !isCount(child) && this.mayList(child, scope, seen));
    }
    const binding = scope.getBinding(node.name);
    if (!binding || seen.has(binding)) return false;
    seen.add(binding);
    const { path, kind, constantViolations } = binding;
    const owner = binding.scope.path;
    if (kind === "param") {
      const isHook =
        t.isMethod(owner.node) && this.hooks.has(keyName(owner.node.key, owner.node.computed) ?? "");
      return sourcesOf(owner)?.some((source) => this.mayList(source, owner.scope, seen)) ?? !isHook;
    }
    if (path.isFunctionDeclaration()) return mentions(path.node, this.listers);
    if (!path.isVariableDeclarator()) return false;
    if (!owner.isProgram() && isEmptyCollection(path.node.init)) return true;
    const loop = path.parentPath.parent;
    const sources = [t.isForXStatement(loop) ? loop.right : path.node.init];
    return [...sources, ...constantViolations.map((write) => write.node)].some(
      (source) => !!source && this.mayList(source, path.scope, seen),
    );
  }
}
