/**
 * Lint rules that flag what cannot be rewound, and name the replacement.
 * @module reprise/eslint
 */
import type { Linter } from "eslint";
import { noAsync } from "./async-rule.js";
import { noClock, noRandom, noTimers, portableMath } from "./platform-rules.js";
import { noHiddenState, noPrivateFields } from "./state-rules.js";

const rules = {
  "portable-math": portableMath,
  "no-random": noRandom,
  "no-clock": noClock,
  "no-timers": noTimers,
  "no-private-fields": noPrivateFields,
  "no-hidden-state": noHiddenState,
  "no-async": noAsync,
};

/**
 * A flat config to spread into `eslint.config.js`. It covers the files that the rest of the config lints, except
 * tests and config files, and sets no parser.
 */
export const reprise: Linter.Config[] = [
  { name: "reprise/plugin", plugins: { reprise: { meta: { name: "reprise" }, rules } } },
  {
    name: "reprise/rewindable",
    ignores: ["**/*.{test,spec,fixture,config}.*", "**/{test,tests,__tests__}/**"],
    rules: Object.fromEntries(Object.keys(rules).map((name) => [`reprise/${name}`, "error"])),
  },
];

export default reprise;
