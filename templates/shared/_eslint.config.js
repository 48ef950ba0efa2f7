import reprise from "reprise/eslint";

export default [{ ignores: ["dist/"] }, ...reprise];
