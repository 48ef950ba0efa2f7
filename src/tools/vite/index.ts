import type { Plugin } from "vite";

/** The Vite plugin. It does nothing in a build. */
export function reprise(): Plugin {
  return { name: "reprise", apply: "serve" };
}

export default reprise;
