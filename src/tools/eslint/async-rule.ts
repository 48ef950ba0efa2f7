import type { SourceCode } from "eslint";
import {
  fieldGiven,
  gameRule,
  isClass,
  keyName,
  outward,
  variableOf,
  type ClassNode,
  type Node,
} from "./game-code.js";

const ACTOR_HOOKS = "update fixedUpdate setup onAdd onEnable onDisable onDestroy onAcquire onRelease".split(
  " ",
);
const SCENE_HOOKS = "init onEnter onActivate onSuspend onExit onPause onResume".split(" ");
const WAIT = "wait with a Process or a sequence";

function memberNameOf(node: Node): string {
  const isMember = node.type === "MethodDefinition" || node.type === "PropertyDefinition";
  return isMember && !node.static ? keyName(node.key, node.computed) : "";
}

const baseNameOf = ({ superClass }: ClassNode): string =>
  superClass?.type === "Identifier" ? superClass.name : "";

/** Whether code lies in a component or an entity, as far as one file shows. */
function isInActor(node: Node): boolean {
  const owner = outward(node).find(isClass);
  if (!owner) return false;
  const hasHook = owner.body.body.some((member) => ACTOR_HOOKS.includes(memberNameOf(member as Node)));
  return hasHook || /(Component|Entity)$/.test(baseNameOf(owner));
}

/** Whether a callee is a generator of this file: a function, or a method of the class that calls it. */
function isGenerator(source: SourceCode, callee: Node): boolean {
  if (callee.type === "Identifier") {
    const declaration = variableOf(source, callee)?.defs[0]?.node;
    return declaration?.type === "FunctionDeclaration" && declaration.generator === true;
  }
  if (callee.type !== "MemberExpression" || callee.object.type !== "ThisExpression") return false;
  const name = keyName(callee.property, callee.computed);
  return (outward(callee).find(isClass)?.body.body ?? []).some(
    (member) =>
      member.type === "MethodDefinition" && member.value.generator && memberNameOf(member as Node) === name,
  );
}

export const noAsync = gameRule("Leave no function half-run between frames", (report, source) => ({
  ":function[async=true], :function[generator=true]"(node: Node) {
    const isAsync = "async" in node && node.async;
    const lost = `A rewind does not restore the progress of ${isAsync ? "an async function" : "a generator"}.`;
    const member = node.parent!;
    const name = memberNameOf(member);
    const at = name && "key" in member ? (member.key as Node) : node;
    if (ACTOR_HOOKS.includes(name)) report(at, `${lost} Make ${name} a plain method, and ${WAIT}.`);
    else if (SCENE_HOOKS.includes(name) && /Scene$/.test(baseNameOf(outward(node).find(isClass)!)))
      report(at, `${lost} Make ${name} a plain method. Fetch in load, and ${WAIT}.`);
    else if (isAsync && isInActor(node)) report(at, `${lost} Make it a plain function, and ${WAIT}.`);
  },
  CallExpression(node) {
    const callee = node.callee as Node;
    if (!isInActor(node)) return;
    if (fieldGiven(node) !== undefined && isGenerator(source, callee))
      report(
        node,
        "A rewind does not restore the progress of a generator. Use a sequence or a state machine.",
      );
    const isThen = callee.type === "MemberExpression" && keyName(callee.property, callee.computed) === "then";
    // A Sequence has a `then` too, which takes a process or a function that makes one.
    if (isThen && /\.toPromise\(\)$|^(fetch|Promise\.\w+)\(/.test(source.getText(callee.object)))
      report(
        callee.property as Node,
        "A promise settles outside the frame, and only once. Use Sequence.call.",
      );
  },
}));
