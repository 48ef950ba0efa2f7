// The bits of `Process._state`.

/** Completed or cancelled. */
export const DONE = 1;
export const PAUSED = 2;
export const LOOPS = 4;
/** Scheduled on the fixed clock. */
export const FIXED = 8;
/** No part of the simulation: ticks on shown frames only. */
export const VIEW = 16;
/** Transient, and started by a frame that has since been undone. */
export const UNDONE = 32;
