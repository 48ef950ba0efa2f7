import { MAX_DEPTH, refuse } from "../checks.js";
import { frozenCopy } from "./constants.js";
import { Op, WIDTH, type Compiled } from "./instructions.js";
import { checkNode, type Node } from "./nodes.js";

/** Checks a tree of steps and flattens it. `where` names the call and the program, for errors. */
export function compile(where: string, nodes: readonly Node[]): Compiled {
  if (!Array.isArray(nodes)) refuse(where, "nodes", "an array of steps", nodes);
  const code: number[] = [];
  const consts: unknown[] = [];
  const put = (op: number, a = 0, b = 0) => code.push(op, a, b);

  function branch(body: readonly Node[], path: string, depth: number): void {
    const at = code.length;
    put(Op.fork);
    block(body, path, depth);
    put(Op.end);
    code[at + 1] = code.length / WIDTH;
  }

  function step(node: Node, at: string, path: string, depth: number): void {
    const pool = (value: unknown) => consts.push(frozenCopy(at, value)) - 1;
    switch (node.kind) {
      case "call":
      case "emit":
      case "waitQuery":
      case "await":
      case "playTween":
        put(Op[node.kind], pool(node.text), pool(node.args ?? []));
        break;
      case "eval":
        put(Op.eval, pool(node.text), pool(node.args));
        break;
      case "wait":
        put(Op.wait, pool(node.number));
        break;
      case "waitSteps":
        put(Op.waitSteps, node.count);
        break;
      case "waitSignal":
        put(Op.waitSignal, pool(node.text));
        break;
      case "waitTween":
      case "join":
        put(Op[node.kind]);
        break;
      case "loop": {
        const top = code.length / WIDTH;
        block(node.nodes!, `${path}.nodes`, depth + 1);
        put(Op.loop, top, node.count);
        break;
      }
      case "fork":
        branch(node.nodes!, `${path}.nodes`, depth + 1);
        break;
      case "parallel":
        for (const [index, body] of node.blocks!.entries()) {
          branch(body, `${path}.blocks[${index}]`, depth + 1);
        }
        put(Op.join);
    }
  }

  function block(body: readonly Node[], path: string, depth: number): void {
    if (depth > MAX_DEPTH) {
      throw new RangeError(`${where}: blocks nest more than ${MAX_DEPTH} deep. Does one contain itself?`);
    }
    for (const [index, node] of body.entries()) {
      const at = `${where}, step ${index + 1} at ${path}[${index}]`;
      checkNode(at, node);
      step(node, at, `${path}[${index}]`, depth);
    }
  }

  block(nodes, "nodes", 0);
  put(Op.end);
  return { code: Object.freeze(code), consts: Object.freeze(consts) };
}
