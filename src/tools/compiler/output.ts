import * as t from "@babel/types";
import { id, member, placed } from "./syntax.js";

/** What the passes add to one module: names that its source does not use, imports and top-level declarations. */
export class Output {
  /** The names of `reprise/runtime` that the module uses. */
  readonly runtimeNames = new Set<string>();
  readonly declarations: t.Statement[] = [];
  readonly temporaries = new Set<string>();
  /** Entries for the module's `imports`, beyond those that it declares. */
  readonly importedValues = new Map<string, t.Expression>();
  /** Expressions that give the same at any time, so that a script need not keep their values. */
  readonly constants = new WeakSet<t.Node>();
  private readonly prefix: string;
  private count = 0;

  constructor(source: string) {
    let prefix = "_$";
    while (source.includes(prefix)) prefix += "$";
    this.prefix = prefix;
  }

  name(name: string): t.Identifier {
    return id(this.prefix + name);
  }

  fresh(hint: string): t.Identifier {
    return this.name(`${hint.replace(/[^\w$]/g, "")}_${++this.count}`);
  }

  /** A top-level variable, for a value that is read again before other code can run. */
  readonly temporary = (): t.Identifier => {
    const temporary = this.fresh("t");
    this.temporaries.add(temporary.name);
    return temporary;
  };

  runtime(name: string): t.Identifier {
    this.runtimeNames.add(name);
    return this.name(name);
  }

  call(name: string, ...args: t.CallExpression["arguments"]): t.CallExpression {
    return t.callExpression(this.runtime(name), args);
  }

  touch(target: t.Expression): t.Expression {
    return placed(this.call("touch", target), target);
  }

  /** Whether a node calls one of these functions of the runtime. */
  isCallOf(node: t.Node, ...names: string[]): node is t.CallExpression & { callee: t.Identifier } {
    return t.isCallExpression(node) && names.some((name) => t.isIdentifier(node.callee, this.name(name)));
  }

  constant<T extends t.Node>(node: T): T {
    this.constants.add(node);
    return node;
  }

  /** The module's description. It is made on demand, since an import cycle can call a function early. */
  module(): t.Expression {
    return t.callExpression(this.name("module"), []);
  }

  scope(): t.Expression {
    return this.constant(member(this.module(), "scope"));
  }

  code(index: number): t.Expression {
    return this.constant(t.memberExpression(member(this.module(), "codes"), t.numericLiteral(index), true));
  }
}
