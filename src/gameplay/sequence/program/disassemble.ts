import { Vec2 } from "../../../core/index.js";
import { describeValue, isPlainData } from "../../../core/internal.js";
import type { Layout } from "../timeline/layout.js";
import { argsAt, nameAt, Op, opAt, WIDTH } from "./instructions.js";
import { isBinding } from "./nodes.js";
import { checkProgram, TIMELINE_EVALUATOR, type Program } from "./registry.js";

function literal(value: unknown): string {
  if (isBinding(value)) return `bind(${describeValue(value.bindName)})`;
  if (value instanceof Vec2) return `Vec2(${value.x}, ${value.y})`;
  if (!isPlainData(value))
    return typeof value === "object" && value !== null ? "<object>" : describeValue(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  const entries = Object.entries(value).map(([key, item]) => `${key}: ${literal(item)}`);
  return `{ ${entries.join(", ")} }`.replaceAll("\n", "\\n");
}

function summary({ length, slots, cues }: Layout): string {
  const seconds = (time: number) => `${Number(time.toFixed(6))}s`;
  const parts = slots.map((slot) => {
    const what =
      slot.kind === "run"
        ? `${slot.mode} x${slot.count} (${summary(slot.body)})`
        : `${slot.kind} ${slot.component.name}.${slot.fields.join("+")} ${slot.easing}`;
    return `${what} ${seconds(slot.start)}..${seconds(slot.start + slot.duration)}`;
  });
  return [
    seconds(length),
    ...parts,
    ...cues.map((cue) => `emit ${describeValue(cue.name)} ${seconds(cue.time)}`),
  ].join("; ");
}

function operands(program: Program, pc: number): string {
  const a = program.code[pc * WIDTH + 1]!;
  const b = program.code[pc * WIDTH + 2]!;
  switch (opAt(program, pc)) {
    case Op.call:
    case Op.emit:
      return [nameAt(program, pc), ...argsAt(program, pc)].map(literal).join(" ");
    case Op.waitQuery:
    case Op.await:
    case Op.playTween:
      return [nameAt(program, pc), ...argsAt(program, pc)]
        .filter((value) => value !== undefined)
        .map(literal)
        .join(" ");
    case Op.eval:
      if (nameAt(program, pc) === TIMELINE_EVALUATOR)
        return `timeline ${summary(argsAt<Layout>(program, pc))}`;
      return `${describeValue(nameAt(program, pc))} ${literal(argsAt(program, pc))}`;
    case Op.wait:
      return `${program.consts[a]}s`;
    case Op.waitSteps:
      return String(a);
    case Op.waitSignal:
      return describeValue(nameAt(program, pc));
    case Op.loop:
      return `to ${a}, ${b === 0 ? "for ever" : `${b} passes`}`;
    case Op.fork:
      return `parent to ${a}`;
    default:
      return "";
  }
}

/** Lists a program's instructions under a header, for people to read. `>` marks the one at `pc`. */
export function disassemble(program: Program, pc?: number): string {
  checkProgram("sequence.disassemble", program);
  const names = Object.keys(Op);
  const lines = [`${program.name} v${program.version} (${program.clock} clock)`];
  for (let at = 0; at < program.code.length / WIDTH; at++) {
    const name = names[opAt(program, at)]!.padEnd(10);
    lines.push(
      `${at === pc ? ">" : " "} ${String(at).padStart(3)}  ${name} ${operands(program, at)}`.trimEnd(),
    );
  }
  return lines.join("\n");
}
