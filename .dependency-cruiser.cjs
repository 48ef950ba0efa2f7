const tests = "\\.(test|fixture)\\.tsx?$";
const feature = "^src/(gameplay|history|presentation|formats|tools)/([^/]+)/";
// An import of types alone is gone at run time.
const atRunTime = { dependencyTypesNot: ["type-only", "type-import"] };

module.exports = {
  forbidden: [
    {
      name: "no-runtime-cycle",
      severity: "error",
      from: { path: "^src" },
      to: { circular: true, viaOnly: atRunTime },
    },
    {
      name: "core-stands-alone",
      severity: "error",
      from: { path: "^src/core" },
      to: { pathNot: "^src/core" },
    },
    {
      name: "gameplay-runs-anywhere",
      severity: "error",
      from: { path: "^src/gameplay" },
      to: { path: "^src/(history|presentation|tools)" },
    },
    {
      name: "history-knows-only-input",
      severity: "error",
      from: { path: "^src/history" },
      to: { path: "^src/(gameplay|presentation|formats|tools)", pathNot: "^src/gameplay/input" },
    },
    {
      name: "formats-give-plain-data",
      severity: "error",
      from: { path: "^src/formats" },
      to: { path: "^src/(gameplay|history|presentation|tools)" },
    },
    {
      name: "nothing-imports-tools",
      severity: "error",
      from: { path: "^src/presentation" },
      to: { path: "^src/tools" },
    },
    {
      name: "features-meet-at-their-entries",
      comment: "index.ts is a feature's public face; internal.ts is what it offers to other features alone.",
      severity: "error",
      from: { path: feature },
      to: {
        path: "^src/",
        pathNot: ["^src/$1/$2/", "^src/$1/[^/]+\\.ts$", "/(index|internal)\\.ts$"],
      },
    },
  ].map((rule) => ({ ...rule, to: { ...rule.to, ...atRunTime } })),
  options: {
    // Reads the source as it is, in half the time that compiling each file takes.
    parser: "tsc",
    tsPreCompilationDeps: true,
    exclude: { path: [tests, "/templates/"] },
    doNotFollow: { path: "node_modules" },
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
