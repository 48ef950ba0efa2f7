import { reprise } from "reprise/vite";
import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that the build plays from any folder of any site.
  base: "./",
  // Play goes on when a file is saved.
  plugins: [reprise()],
  // The physics engine is one large chunk, fetched on its own.
  build: { chunkSizeWarningLimit: 2500 },
  test: { testTimeout: 120_000 },
});
