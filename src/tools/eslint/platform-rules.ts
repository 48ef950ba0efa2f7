import type { Rule, SourceCode } from "eslint";
import {
  gameRule,
  isClass,
  keyName,
  memberName,
  outward,
  platformName,
  type Node,
  type Report,
} from "./game-code.js";

const INEXACT =
  "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow hypot cbrt"
    .split(" ")
    .map((name) => `Math.${name}`);

/** Reports each use of these platform names, whether it is called, passed on or destructured. */
function forbid(
  names: string[],
  advice: (name: string) => string,
  report: Report,
  source: SourceCode,
): Rule.RuleListener {
  const check = (node: Node, name: string) => {
    // `ReturnType<typeof setTimeout>` is a type.
    if (names.includes(name) && (node.parent?.type as string) !== "TSTypeQuery") report(node, advice(name));
  };
  return {
    MemberExpression: (node) => check(node, platformName(source, node)),
    VariableDeclarator({ id, init }) {
      if (id.type !== "ObjectPattern" || !init) return;
      const owner = platformName(source, init as Node);
      for (const part of id.properties)
        if (part.type === "Property")
          check(part as Node, memberName(owner, keyName(part.key, part.computed)));
    },
    "Program:exit"() {
      for (const scope of source.scopeManager.scopes)
        for (const { identifier, resolved } of scope.references)
          if (!resolved?.defs.length) check(identifier as Node, identifier.name);
    },
  };
}

export const portableMath = gameRule("Use maths that gives the same bits everywhere", (report, source) => {
  const advice = (what: string, name: string) =>
    `${what} differs between JavaScript engines. Use PortableMath.${name}, from "reprise".`;
  return {
    ...forbid(INEXACT, (name) => advice(name, name.slice("Math.".length)), report, source),
    "[operator='**'], [operator='**=']": (node: Node) => report(node, advice("**", "pow")),
  };
});

export const noRandom = gameRule("Draw random numbers from the scene's stream", (report, source) =>
  forbid(
    ["Math.random", "crypto.getRandomValues", "crypto.randomUUID"],
    (name) => `${name} gives other values after a rewind. Use this.use(RandomKey).`,
    report,
    source,
  ),
);

export const noClock = gameRule("Read no wall clock", (report, source) => {
  const advice = (name: string) =>
    `${name} reads a clock that a rewind cannot turn back. Use the sum of dt, or SceneTime.elapsed.`;
  const isDate = (callee: unknown) => platformName(source, callee as Node) === "Date";
  return {
    ...forbid(["Date.now", "performance.now", "process.hrtime", "Temporal.Now"], advice, report, source),
    NewExpression(node) {
      if (node.arguments.length === 0 && isDate(node.callee)) report(node, advice("new Date()"));
    },
    CallExpression(node) {
      if (isDate(node.callee)) report(node, advice("Date()"));
    },
  };
});

/** `element.onclick = ...` or `element.addEventListener(...)`. */
function setsDomHandler(node: Node): boolean {
  const isCall = node.type === "CallExpression";
  const member = isCall ? node.callee : node.type === "AssignmentExpression" ? node.left : undefined;
  if (member?.type !== "MemberExpression") return false;
  return (isCall ? /^addEventListener$/ : /^on[a-z]+$/).test(keyName(member.property, member.computed));
}

export const noTimers = gameRule("Wait in game time", (report, source) =>
  forbid(
    "setTimeout setInterval setImmediate requestAnimationFrame requestIdleCallback queueMicrotask".split(" "),
    (name) => `${name} ignores pause and rewind. Use a Process, a process slot or a sequence.`,
    (node, message) => {
      // Outside a class, these are how a page looks after its own elements.
      const chain = outward(node);
      const isForPage = message.startsWith("requestAnimationFrame") || chain.some(setsDomHandler);
      if (!isForPage || chain.some(isClass)) report(node, message);
    },
    source,
  ),
);
