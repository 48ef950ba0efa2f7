import type { Kernel } from "../../core/internal.js";
import type { InputMemory } from "./input-feed.js";
import { createInputState } from "./state/input-state.js";

/**
 * Forgets all input so far (holds, edges, buffered presses and the default clock), and calls no listener. Peers
 * that were in different menus for different times then start a match alike. Groups and listeners stay.
 */
export function resetInput(kernel: Kernel): void {
  const memory = kernel.roots.get("input") as InputMemory | undefined;
  if (memory) memory.state = createInputState();
}
