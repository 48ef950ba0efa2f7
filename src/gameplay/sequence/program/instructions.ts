/**
 * The instruction set. Each instruction is three numbers: an opcode and two operands, `a` and `b`.
 * Save files carry compiled programs, so an opcode keeps its number and its meaning for good.
 */
export const Op = {
  /** Ends the playback or branch. */
  end: 0,
  /** a: the constant with the action's name. b: the constant with its arguments. */
  call: 1,
  /** a: the constant with the event's name. b: the constant with its arguments. */
  emit: 2,
  /** a: the constant with the seconds. */
  wait: 3,
  /** a: ticks. */
  waitSteps: 4,
  /** a: the constant with the signal's name. */
  waitSignal: 5,
  /** a: the constant with the query's name. b: the constant `[condition]`. */
  waitQuery: 6,
  /** a: the constant with the provider's name. b: the constant `[target, key]`. */
  await: 7,
  /** a: the constant with the evaluator's name. b: the constant with its data. */
  eval: 8,
  /** a: the constant with the timeline's name. b: the constant `[target, params]`. */
  playTween: 9,
  waitTween: 10,
  /** Closes a loop. a: the first instruction of its body. b: passes, or 0 for no end. */
  loop: 11,
  /** The branch begins at the next instruction. a: where the parent goes on. */
  fork: 12,
  join: 13,
} as const;

/** Numbers per instruction. */
export const WIDTH = 3;

/** The part of a program that the machine runs. */
export interface Compiled {
  readonly code: readonly number[];
  readonly consts: readonly unknown[];
}

export function opAt(program: Compiled, pc: number): number {
  return program.code[pc * WIDTH]!;
}

/** The name in operand `a` of an instruction that has one. */
export function nameAt(program: Compiled, pc: number): string {
  return program.consts[program.code[pc * WIDTH + 1]!] as string;
}

/** The constant in operand `b` of an instruction that has one. */
export function argsAt<T = readonly unknown[]>(program: Compiled, pc: number): T {
  return program.consts[program.code[pc * WIDTH + 2]!] as T;
}
