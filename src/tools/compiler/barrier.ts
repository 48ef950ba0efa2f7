// The write barrier: whatever is about to be changed goes through `touch`.
import * as t from "@babel/types";
import type { Analysis } from "./model.js";
import { pathName } from "./names.js";
import type { Output } from "./output.js";
import {
  assign,
  childrenOf,
  isCall,
  isMember,
  keyName,
  member,
  memberName,
  placed,
  sequence,
  suspends,
  unchain,
  type Call,
} from "./syntax.js";

const DATE_PARTS = "FullYear Month Date Hours Minutes Seconds Milliseconds".split(" ");

export const MUTATORS = new Set([
  ..."push pop shift unshift splice sort reverse fill copyWithin set add delete clear setTime setYear".split(
    " ",
  ),
  ...DATE_PARTS.flatMap((part) => [`set${part}`, `setUTC${part}`]),
  ..."Int8 Uint8 Int16 Uint16 Int32 Uint32 Float32 Float64 BigInt64 BigUint64"
    .split(" ")
    .map((type) => `set${type}`),
]);

/** What a mutator is called where it is kept to be borrowed, as in `splice.call(list)` or `nativeReverse.call(list)`. */
const BORROWED = new RegExp(`(${[...MUTATORS].join("|")})$`, "i");

type Member = t.MemberExpression | t.OptionalMemberExpression;

function runsCode(node: t.Node): boolean {
  if (t.isFunction(node) || t.isClass(node)) return false;
  return isCall(node) || t.isAwaitExpression(node) || childrenOf(node).some(runsCode);
}

/** Whether a method's key is a mutator's, or is chosen among such as in `flags[isOn ? "add" : "delete"]`. */
function namesMutator(key: t.Node, isComputed: boolean): boolean {
  if (!t.isConditionalExpression(key)) return MUTATORS.has(keyName(key, isComputed) ?? "");
  return namesMutator(key.consequent, true) || namesMutator(key.alternate, true);
}

/** Bundlers and Node find a CommonJS module's exports by the shape of what is done to these. */
export function isExports(node: t.Node | undefined, { globals }: Analysis): boolean {
  if (!node) return false;
  const root = isMember(node) ? node.object : node;
  return globals.has(root) && /^(exports|module|module\.exports)$/.test(pathName(node) ?? "");
}

/** Where an expression stands. */
export interface Place {
  /** Directly in a constructor or an instance field, where `this` is new. */
  readonly isConstructing: boolean;
  readonly isKept: boolean;
}

export class Barrier {
  constructor(
    private readonly analysis: Analysis,
    private readonly output: Output,
  ) {}

  /** Guards a node whose children have been guarded. */
  guard(node: t.Node, place: Place): t.Node {
    if (node.type === "AssignmentExpression" || node.type === "UpdateExpression") {
      const isUpdate = node.type === "UpdateExpression";
      if (!isUpdate) this.guardValue(node, place);
      if (this.isModuleVariable(isUpdate ? node.argument : node.left) && (place.isKept || !suspends(node)))
        return placed(sequence(this.output.touch(this.output.scope()), node), node);
      if (isUpdate) node.argument = this.target(node.argument, place);
      else node.left = this.target(node.left, place);
    } else if (t.isForXStatement(node)) node.left = this.target(node.left, place);
    else if (t.isUnaryExpression(node, { operator: "delete" }) && isMember(node.argument)) {
      if (!this.isInChain(node.argument)) node.argument = this.target(node.argument, place);
      else {
        const remove = (end: t.Expression): t.Expression =>
          t.unaryExpression("delete", this.target(end, place));
        return unchain(node.argument, this.output.temporary, remove, t.booleanLiteral(true));
      }
    } else if (isCall(node)) this.guardCall(node, place);
    return node;
  }

  /** Whether a chain must be written as conditionals, since a call of `touch` or `bind` would cut it in two. */
  splitsChain(chain: t.Node): boolean {
    for (let link = chain; t.isOptionalCallExpression(link) || t.isOptionalMemberExpression(link);) {
      if (isCall(link) && MUTATORS.has(memberName(link.callee) ?? "") && this.isInChain(link.callee))
        return true;
      if (isCall(link) && memberName(link.callee) === "bind") return true;
      link = isCall(link) ? link.callee : link.object;
    }
    return false;
  }

  private guardValue(node: t.AssignmentExpression, place: Place): void {
    const { left, right } = node;
    if (place.isKept || !runsCode(right)) return;
    if (isMember(left)) node.right = this.announceAgain(left, right, [right]);
    else if (this.isModuleVariable(left))
      node.right = this.output.call("touchThen", this.output.scope(), right);
  }

  /**
   * What is worked out after a write was announced may run a simulation, which closes that write. So the last of those
   * values announces it once more, if the holder is reached from a module's variable or there is an `await`.
   */
  private announceAgain(target: Member, last: t.Expression, values: readonly t.Node[]): t.Expression {
    const { object } = target;
    let root: t.Node = object;
    // A call of one argument may be the runtime's, which gives that argument back.
    while (isMember(root) || (isCall(root) && root.arguments.length === 1))
      root = isMember(root) ? root.object : root.arguments[0]!;
    const isAtRisk = this.analysis.uses.get(root)?.variable.isModuleLevel || values.some(suspends);
    if (!isAtRisk || t.isSuper(object) || isExports(object, this.analysis)) return last;
    const holder = this.output.temporary();
    target.object = assign(holder, object);
    return this.output.call("touchThen", t.cloneNode(holder), last);
  }

  private isInChain(node: t.Node): boolean {
    return t.isOptionalMemberExpression(node) && /^Optional/.test(node.object.type);
  }

  private guardCall(call: Call, place: Place): void {
    const { callee, arguments: args } = call;
    if (!isMember(callee)) return;
    const { object } = callee;
    const isBorrowed =
      /^(call|apply)$/.test(memberName(callee) ?? "") &&
      (t.isIdentifier(object) ? BORROWED.test(object.name) : MUTATORS.has(memberName(object) ?? ""));
    if (isBorrowed && t.isExpression(args[0]) && !isExports(args[0], this.analysis))
      args[0] = this.output.touch(args[0]);
    else if (namesMutator(callee.property, callee.computed) && !this.isInChain(callee)) {
      const last = args.at(-1);
      if (!place.isKept && args.some(runsCode)) {
        if (t.isSpreadElement(last)) last.argument = this.announceAgain(callee, last.argument, args);
        else if (t.isExpression(last)) args[args.length - 1] = this.announceAgain(callee, last, args);
      }
      this.target(callee, place);
    }
  }

  private isModuleVariable(node: t.Node): node is t.Identifier {
    const variable = this.analysis.uses.get(node)?.variable;
    return !!variable?.isModuleLevel && variable.kind !== "const";
  }

  private target<T extends t.Node>(target: T, place: Place): T {
    const node: t.Node = target;
    if (isMember(node)) {
      const { object } = node;
      const isNew = place.isConstructing && object.type === "ThisExpression";
      if (!isNew && !t.isSuper(object) && !isExports(object, this.analysis))
        node.object = this.output.touch(object);
    } else if (this.isModuleVariable(target) && !place.isKept)
      return placed(member(this.output.touch(this.output.scope()), target.name), node) as T;
    else if (node.type === "ArrayPattern")
      node.elements = node.elements.map((item) => item && this.target(item, place));
    else if (node.type === "ObjectPattern") for (const entry of node.properties) this.target(entry, place);
    else if (node.type === "ObjectProperty") node.value = this.target(node.value, place);
    else if (node.type === "AssignmentPattern") node.left = this.target(node.left, place);
    else if (node.type === "RestElement") node.argument = this.target(node.argument, place);
    return target;
  }
}
