import { spawnSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { joinCore } from "./join-core.js";
import { reserveNames } from "./reserve-names.js";

const root = new URL("../", import.meta.url);
const tsc = fileURLToPath(new URL("bin/tsc", import.meta.resolve("@typescript/native/package.json")));

rmSync(new URL("dist", root), { recursive: true, force: true });
const { status } = spawnSync(process.execPath, [tsc, "-p", "tsconfig.build.json"], {
  cwd: root,
  stdio: "inherit",
});
if (status !== 0) process.exit(status ?? 1);
await joinCore(fileURLToPath(new URL("dist/core", root)));
await reserveNames(new URL("dist/core/", root));
// npm marks the command only when it first links it, and a link to this folder outlives a rebuild.
chmodSync(new URL("dist/tools/cli/main.js", root), 0o755);
