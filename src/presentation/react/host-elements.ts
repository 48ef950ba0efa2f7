import * as ui from "../ui/index.js";

/** Props as React hands them over. */
export type HostProps = Record<string, unknown>;

interface HostKind {
  readonly create: new (props: never) => ui.UIElement;
  /** Whether `bg` and its kin are short for the backgrounds. A skinned widget has a `bg` of its own. */
  readonly shortForms?: true;
  /** Whether children that are all strings and numbers are its text. */
  readonly worded?: true;
}

/** The element behind each host component. */
export const HOST_KINDS = {
  Panel: { create: ui.UIPanel, shortForms: true },
  ScrollView: { create: ui.UIScrollView, shortForms: true },
  Button: { create: ui.UIButton, shortForms: true, worded: true },
  Text: { create: ui.UIText, worded: true },
  SplitText: { create: ui.UISplitText, worded: true },
  Image: { create: ui.UIImage },
  NineSlice: { create: ui.UINineSlice },
  ProgressBar: { create: ui.UIProgressBar, shortForms: true },
  Checkbox: { create: ui.UICheckbox },
  PixiFancyButton: { create: ui.PixiFancyButton },
  PixiCheckbox: { create: ui.PixiCheckbox },
  PixiProgressBar: { create: ui.PixiProgressBar },
  PixiSlider: { create: ui.PixiSlider },
  PixiInput: { create: ui.PixiInput },
  PixiSelect: { create: ui.PixiSelect },
  PixiRadioGroup: { create: ui.PixiRadioGroup },
} as const satisfies Record<string, HostKind>;

export type HostName = keyof typeof HOST_KINDS;

const SHORT_FORMS = {
  bg: "background",
  hoverBg: "hoverBackground",
  pressBg: "pressBackground",
  focusBg: "focusBackground",
};

export function kindOf(type: string): HostKind {
  if (Object.hasOwn(HOST_KINDS, type)) return HOST_KINDS[type as HostName];
  throw new Error(
    `<${type}> cannot be drawn in a UIRoot. Use the components of "reprise/react", such as <Panel> and <Text>.`,
  );
}

/** Children as one string, or `undefined` when there are none or some are elements. */
export function textOf(children: unknown): string | undefined {
  const parts = [children].flat(Infinity).filter((part) => part != null && typeof part !== "boolean");
  const worded =
    parts.length > 0 && parts.every((part) => typeof part === "string" || typeof part === "number");
  return worded ? parts.join("") : undefined;
}

/** The props for the element's class. Those that `before` had and `props` lacks are reset. */
export function elementProps(type: string, props: HostProps, before: HostProps = {}): HostProps {
  const { shortForms, worded } = kindOf(type);
  const all: HostProps = {
    ...Object.fromEntries(Object.keys(before).map((name) => [name, undefined])),
    ...props,
  };
  all.children = worded ? textOf(props.children) : undefined;
  for (const [short, long] of shortForms ? Object.entries(SHORT_FORMS) : [])
    if (short in all) all[long] ??= all[short];
  return all;
}
