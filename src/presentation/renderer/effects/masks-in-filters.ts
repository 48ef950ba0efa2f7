import type { Renderer } from "pixi.js";

/**
 * Pixi draws an inverse mask into a texture, and then returns to the target on top of its stack. A filter's
 * texture is not on that stack, so under any effect the masked thing would land in the canvas's corner. This puts
 * the present target on the stack for as long as the mask lasts.
 */
export function allowMasksInFilters({ renderPipes, renderTarget }: Renderer): void {
  const pipe = renderPipes.alphaMask;
  const execute = pipe.execute.bind(pipe);
  pipe.execute = (instruction) => {
    const { action, mask } = instruction;
    if (mask.renderMaskToTexture && action === "pushMaskBegin")
      renderTarget.push(renderTarget.getBindState());
    execute(instruction);
    if (!mask.renderMaskToTexture || action !== "popMaskEnd") return;
    const present = renderTarget.getBindState();
    renderTarget.pop();
    renderTarget.bind(present);
  };
}
