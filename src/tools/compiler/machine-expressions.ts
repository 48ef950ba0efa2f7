// Takes apart the expressions of a script's body that hold an `await` or a `yield`, keeping their order.
import * as t from "@babel/types";
import { is, type Control } from "./machine-control.js";
import type { Machine } from "./machine.js";
import type { Analysis } from "./model.js";
import type { Output } from "./output.js";
import {
  assign,
  id,
  invoke,
  isNullish,
  keyName,
  list,
  member,
  memberName,
  not,
  nothing,
  number,
  placed,
  suspends,
  text,
  unbound,
  unchain,
} from "./syntax.js";

export type ScriptKind = "async" | "generator" | "asyncGenerator";

const STAND_INS = ["asClass", "asBase", "asReflection", "asPromises"];

/** One operand of an expression, and how to hold its value while a later one is suspended. */
interface Operand {
  readonly node: t.Expression;
  readonly put: (value: t.Expression) => void;
  readonly hold?: (value: t.Expression) => t.Expression;
}

export class Expressions {
  constructor(
    private readonly machine: Machine,
    private readonly control: Control,
    private readonly kind: ScriptKind,
    private readonly analysis: Analysis,
    private readonly output: Output,
  ) {}

  private describe(origin: t.Node): string {
    return this.analysis.points.get(origin) ?? ",,";
  }

  private resumed(origin: t.Node): t.Expression {
    const { how, sent } = this.machine;
    this.machine.emit(placed(assign(sent, placed(this.output.call("resumed", how, sent), origin)), origin));
    return sent;
  }

  await(value: t.Expression, origin: t.Node): t.Expression {
    this.machine.pause(
      this.describe(origin),
      origin,
      this.kind === "async" ? value : list([value, t.booleanLiteral(true)]),
    );
    return this.resumed(origin);
  }

  private yield(node: t.YieldExpression): t.Expression {
    const value = node.argument ? this.explode(node.argument) : nothing();
    if (this.kind === "generator")
      this.machine.pause(
        this.describe(node),
        node,
        value,
        node.delegate ? this.cursorOver(value) : undefined,
      );
    else if (node.delegate) return this.delegateAsync(value, node);
    else this.machine.pause(this.describe(node), node, list([this.await(value, node)]));
    return this.resumed(node);
  }

  /** The result of `keys()` and its kind is the host's iterator, so the cursor is made from the collection itself. */
  cursorOver(source: t.Expression): t.Expression {
    if (t.isSequenceExpression(source)) {
      this.machine.emit(...source.expressions.slice(0, -1));
      return this.cursorOver(source.expressions.at(-1)!);
    }
    const callee = t.isCallExpression(source) && source.arguments.length === 0 ? source.callee : undefined;
    const view = t.isMemberExpression(callee) && memberName(callee);
    if (view !== "keys" && view !== "values" && view !== "entries")
      return this.output.call("iterate", source);
    return this.output.call("iterateBy", (callee as t.MemberExpression).object as t.Expression, text(view));
  }

  /** `yield*` in an async generator. */
  private delegateAsync(source: t.Expression, origin: t.Node): t.Expression {
    const { machine, output } = this;
    const cursor = machine.temporary(output.call("iterateAsync", source));
    const [how, value, step] = [
      machine.temporary(text("next")),
      machine.temporary(nothing()),
      machine.temporary(),
    ];
    const [answered, closing, closed, end] = [
      machine.label(),
      machine.label(),
      machine.label(),
      machine.label(),
    ];
    const answer = (): t.Expression =>
      output.call("checked", this.await(t.memberExpression(step, number(0), true), origin));
    machine.repeating(() => {
      const start = machine.mark();
      machine.emit(
        assign(
          step,
          t.conditionalExpression(
            is(how, "next"),
            list([invoke(cursor, "request", value)]),
            invoke(cursor, "send", how, value),
          ),
        ),
      );
      machine.jumpIf(member(step, "length"), answered);
      machine.jumpIf(is(how, "throw"), closing);
      machine.emit(output.call("resumed", how, this.await(value, origin)));
      machine.mark(closing);
      machine.jumpIf(not(member(assign(step, invoke(cursor, "send", text("return"))), "length")), closed);
      machine.emit(answer());
      machine.mark(closed);
      machine.emit(
        t.throwStatement(
          t.newExpression(id("TypeError"), [text("The iterator does not provide a 'throw' method")]),
        ),
      );
      machine.mark(answered);
      machine.jumpIf(member(assign(step, answer()), "done"), end);
      machine.pause(this.describe(origin), origin, list([member(step, "value")]));
      machine.emit(assign(how, machine.how), assign(value, machine.sent), machine.jump(start));
    });
    machine.mark(end);
    return machine.temporary(
      output.call(
        "resumed",
        t.conditionalExpression(is(how, "return"), how, text("next")),
        member(step, "value"),
      ),
    );
  }

  /** Keeps a value across a suspension. What `isCalled` is a function or its object, which can be looked up late. */
  hold(value: t.Expression, isCalled = false): t.Expression {
    const { output, analysis, machine } = this;
    // The write comes after the suspension, and so must the barrier.
    // A stand-in for a global is no state, so it too is asked for late.
    if (output.isCallOf(value, "touch", ...STAND_INS)) {
      const original = value.arguments[0] as t.Expression;
      return {
        ...value,
        arguments: [
          this.hold(original, isCalled || output.isCallOf(value, "touch") || analysis.globals.has(original)),
        ],
      };
    }
    if (output.constants.has(value) || /^(Numeric|String|Boolean|Null|BigInt)Literal$/.test(value.type))
      return value;
    if (value.type === "Identifier" && value !== machine.sent && !output.temporaries.has(value.name)) {
      const variable = analysis.uses.get(value)?.variable;
      const isForeign = variable ? variable.isImported : analysis.globals.has(value);
      if (isForeign ? isCalled : !variable?.isAssigned && variable?.kind !== "var") return value;
    }
    return machine.temporary(value);
  }

  /** Runs the operands in order, holding those that come before the last to suspend. */
  private inOrder(operands: Operand[]): void {
    const last = operands.findLastIndex(({ node }) => suspends(node));
    operands.slice(0, last + 1).forEach(({ node, put, hold = (value) => this.hold(value) }, i) => {
      const value = this.explode(node);
      put(i < last ? hold(value) : value);
    });
  }

  private operand<K extends string>(holder: Record<K, unknown>, key: K, hold?: Operand["hold"]): Operand {
    return { node: holder[key] as t.Expression, put: (value) => (holder[key] = value), hold };
  }

  private items(items: (t.Node | null)[]): Operand[] {
    return items.flatMap((item, i) => {
      if (item?.type === "SpreadElement")
        return this.operand(item, "argument", (value) => this.hold(list([t.spreadElement(value)])));
      return item ? { node: item as t.Expression, put: (value: t.Expression) => (items[i] = value) } : [];
    });
  }

  private entries({ properties }: t.ObjectExpression): Operand[] {
    return properties.flatMap((entry) => {
      if (entry.type === "SpreadElement")
        return this.operand(entry, "argument", (value) =>
          this.hold(t.objectExpression([t.spreadElement(value)])),
        );
      const key = entry.computed
        ? [this.operand(entry, "key", (value) => this.hold(this.output.call("toKey", value)))]
        : [];
      return [...key, this.operand(entry as t.ObjectProperty, "value")];
    });
  }

  /** Holds the object and key of a member, so that it can be assigned or called later. */
  private reference<T extends t.Node>(target: T, isCalled = false): T {
    const node: t.Node = target;
    if (node.type !== "MemberExpression") return target;
    node.object = this.hold(this.explode(node.object as t.Expression), isCalled);
    if (node.computed) node.property = this.hold(this.explode(node.property as t.Expression));
    return target;
  }

  private call(node: t.CallExpression | t.TaggedTemplateExpression): t.Expression {
    const { machine, output } = this;
    const isCall = node.type === "CallExpression";
    const operands = this.items(isCall ? node.arguments : node.quasi.expressions);
    let callee = (isCall ? node.callee : node.tag) as t.Expression;
    if (!operands.some(({ node }) => suspends(node))) callee = this.explode(callee);
    else if (callee.type !== "MemberExpression")
      callee = t.isImport(callee) ? callee : this.hold(this.explode(callee), true);
    else {
      const { object, property, computed } = this.reference(callee, true);
      const holder = output.isCallOf(object, "touch") ? object.arguments[0]! : object;
      const root = output.isCallOf(holder, ...STAND_INS) ? holder.arguments[0]! : holder;
      const isLookedUpLate =
        this.analysis.globals.has(root) ||
        this.analysis.uses.get(root)?.variable.isImported ||
        output.constants.has(root);
      if (isCall && !isLookedUpLate && !t.isPrivateName(property)) {
        const key = computed ? (property as t.Expression) : text(keyName(property, false)!);
        const method = machine.temporary(output.call("ownMethod", holder, key));
        this.inOrder(operands);
        const found = t.conditionalExpression(t.binaryExpression("===", method, nothing()), callee, method);
        return placed(
          output.call("callOn", found, object as t.Expression, list(node.arguments as t.Expression[])),
          node,
        );
      }
    }
    this.inOrder(operands);
    if (isCall) node.callee = callee;
    else node.tag = callee;
    return node;
  }

  private branch(test: t.Expression, result: t.Identifier, otherwise: t.Expression): t.Expression {
    const { machine } = this;
    const end = machine.label();
    machine.jumpIf(test, end);
    machine.emit(assign(result, this.explode(otherwise)));
    machine.mark(end);
    return result;
  }

  private logical(operator: string, left: t.Expression, right: t.Expression): t.Expression {
    const result = this.machine.temporary(this.explode(left));
    return this.branch(
      operator === "||" ? result : not(operator === "&&" ? result : isNullish(result, result)),
      result,
      right,
    );
  }

  private assignment(node: t.AssignmentExpression): t.Expression {
    if (t.isPattern(node.left)) {
      const value = this.machine.temporary(this.explode(node.right));
      this.assignTo(node.left, value);
      return value;
    }
    const target = this.reference(node.left) as t.Expression;
    const operator = node.operator.slice(0, -1);
    if (["||", "&&", "??"].includes(operator))
      return this.logical(operator, target, assign(target, node.right));
    if (!operator) return placed(assign(target, this.explode(node.right)), node);
    const old = this.machine.temporary(target);
    return placed(assign(target, t.binaryExpression(operator as "+", old, this.explode(node.right))), node);
  }

  /** Assigns a target or a pattern. `value` is evaluated once, after the target's own operands. */
  assignTo(target: t.Node, value: t.Expression): void {
    const { machine, output } = this;
    if (target.type === "AssignmentPattern") {
      const left = this.reference(target.left);
      const given = machine.temporary(value);
      this.assignTo(left, this.branch(t.binaryExpression("!==", given, nothing()), given, target.right));
    } else if (!suspends(target) || !t.isPattern(target)) {
      machine.emit(placed(assign(suspends(target) ? this.reference(target) : target, value), target));
    } else if (target.type === "ObjectPattern") {
      const source = machine.temporary(assign(t.objectPattern([]), value));
      const taken: t.Expression[] = [];
      for (const entry of target.properties) {
        if (entry.type === "RestElement")
          this.assignTo(entry.argument, output.call("restOf", source, list(taken)));
        else {
          const name = keyName(entry.key, entry.computed);
          taken.push(
            name === undefined
              ? this.hold(output.call("toKey", this.explode(entry.key as t.Expression)))
              : text(name),
          );
          this.assignTo(entry.value, t.memberExpression(source, taken.at(-1)!, true));
        }
      }
    } else if (target.type === "ArrayPattern") {
      const cursor = machine.temporary(output.call("iterate", value));
      this.closing(cursor, () => {
        for (const item of target.elements) {
          if (item?.type === "RestElement") this.assignTo(item.argument, invoke(cursor, "rest"));
          else if (item) this.assignTo(item, invoke(cursor, "take"));
          else machine.emit(invoke(cursor, "step"));
        }
      });
    }
  }

  isFailing(why: t.Expression, value: t.Expression): t.Expression {
    return t.logicalExpression("&&", is(why, "throw"), not(this.output.call("isReturning", value)));
  }

  /** Closes a cursor however `emitBody` is left. */
  closing(cursor: t.Identifier, emitBody: () => void): void {
    this.control.protect(emitBody, (why, value) =>
      this.machine.emit(invoke(cursor, "close", this.isFailing(why, value))),
    );
  }

  /** Emits what must run up to the last suspension in an expression, and returns what is left of it. */
  explode(node: t.Expression): t.Expression {
    if (!suspends(node)) return node;
    const { machine } = this;
    switch (node.type) {
      case "AwaitExpression":
        return this.await(this.explode(node.argument), node);
      case "YieldExpression":
        return this.yield(node);
      case "SequenceExpression":
        for (const part of node.expressions.slice(0, -1)) machine.emit(this.explode(part));
        return unbound(this.explode(node.expressions.at(-1)!));
      case "LogicalExpression":
        return this.logical(node.operator, node.left, node.right);
      case "ConditionalExpression": {
        const [otherwise, end, result] = [machine.label(), machine.label(), machine.temporary()];
        machine.jumpIf(not(this.explode(node.test)), otherwise);
        machine.emit(assign(result, this.explode(node.consequent)), machine.jump(end));
        machine.mark(otherwise);
        machine.emit(assign(result, this.explode(node.alternate)));
        machine.mark(end);
        return result;
      }
      case "OptionalCallExpression":
      case "OptionalMemberExpression":
        return this.explode(unchain(node, () => machine.temporary()));
      case "AssignmentExpression":
        return this.assignment(node);
      case "CallExpression":
      case "TaggedTemplateExpression":
        return this.call(node);
      case "UnaryExpression":
        if (node.operator === "delete" && t.isOptionalMemberExpression(node.argument))
          return this.explode(
            unchain(
              node.argument,
              () => machine.temporary(),
              (end) => t.unaryExpression("delete", end),
              t.booleanLiteral(true),
            ),
          );
    }
    this.inOrder(this.operandsOf(node));
    return node;
  }

  private operandsOf(node: t.Expression): Operand[] {
    switch (node.type) {
      case "UnaryExpression":
      case "UpdateExpression":
        return [this.operand(node, "argument")];
      case "BinaryExpression":
        return [
          ...(t.isPrivateName(node.left) ? [] : [this.operand(node, "left")]),
          this.operand(node, "right"),
        ];
      case "MemberExpression":
        return [this.operand(node, "object"), ...(node.computed ? [this.operand(node, "property")] : [])];
      case "NewExpression":
        return [
          this.operand(node, "callee", (value) => this.hold(value, true)),
          ...this.items(node.arguments),
        ];
      case "ArrayExpression":
        return this.items(node.elements);
      case "ObjectExpression":
        return this.entries(node);
      case "TemplateLiteral": {
        const blank = t.templateElement({ raw: "" });
        const hold = (value: t.Expression): t.Expression =>
          this.hold(t.templateLiteral([blank, blank], [value]));
        return this.items(node.expressions).map((operand) => ({ ...operand, hold }));
      }
      default:
        throw Object.assign(new SyntaxError(`A ${node.type} cannot hold an await or a yield`), {
          loc: node.loc?.start,
        });
    }
  }
}
