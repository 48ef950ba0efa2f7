// The controls and styles that the debugger and the level editor share.
export { download } from "../../history/rewind/internal.js";
export { Button, Checkbox, Input, Search, Track } from "./controls.js";
export { Icon, type IconName } from "./icons.js";
export { Notice } from "./notice.js";
export { ToolRoot, useAct } from "./tool-root.js";
