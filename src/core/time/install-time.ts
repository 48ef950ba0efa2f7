import type { Kernel } from "../engine/kernel.js";

/** Gives an engine its process pools and their systems. */
export function installTime(_kernel: Kernel): void {}
