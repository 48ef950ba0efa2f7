import {
  easeLinear,
  easeInQuad,
  easeOutQuad,
  easeInOutQuad,
  easeInCubic,
  easeOutCubic,
  easeInOutCubic,
  easeInQuart,
  easeOutQuart,
  easeInOutQuart,
  easeInQuint,
  easeOutQuint,
  easeInOutQuint,
  easeInSine,
  easeOutSine,
  easeInOutSine,
  easeInExpo,
  easeOutExpo,
  easeInOutExpo,
  easeInBack,
  easeOutBack,
  easeInOutBack,
  easeInElastic,
  easeOutElastic,
  easeInOutElastic,
  easeInBounce,
  easeOutBounce,
  easeInOutBounce,
  type EasingFunction,
} from "../../../core/index.js";

/** A built-in curve. An `OutIn` curve is fast at both ends and slow in the middle. */
export type EasingName =
  | "linear"
  | `${"quad" | "cubic" | "quart" | "quint" | "sine" | "expo" | "back" | "elastic" | "bounce"}${
      "In" | "Out" | "InOut" | "OutIn"}`;

function outIn(easeOut: EasingFunction, easeIn: EasingFunction): EasingFunction {
  return (t) => (t < 0.5 ? easeOut(2 * t) / 2 : 0.5 + easeIn(2 * t - 1) / 2);
}

const curves: Readonly<Record<EasingName, EasingFunction>> = {
  linear: easeLinear,
  quadIn: easeInQuad,
  quadOut: easeOutQuad,
  quadInOut: easeInOutQuad,
  quadOutIn: /* @__PURE__ */ outIn(easeOutQuad, easeInQuad),
  cubicIn: easeInCubic,
  cubicOut: easeOutCubic,
  cubicInOut: easeInOutCubic,
  cubicOutIn: /* @__PURE__ */ outIn(easeOutCubic, easeInCubic),
  quartIn: easeInQuart,
  quartOut: easeOutQuart,
  quartInOut: easeInOutQuart,
  quartOutIn: /* @__PURE__ */ outIn(easeOutQuart, easeInQuart),
  quintIn: easeInQuint,
  quintOut: easeOutQuint,
  quintInOut: easeInOutQuint,
  quintOutIn: /* @__PURE__ */ outIn(easeOutQuint, easeInQuint),
  sineIn: easeInSine,
  sineOut: easeOutSine,
  sineInOut: easeInOutSine,
  sineOutIn: /* @__PURE__ */ outIn(easeOutSine, easeInSine),
  expoIn: easeInExpo,
  expoOut: easeOutExpo,
  expoInOut: easeInOutExpo,
  expoOutIn: /* @__PURE__ */ outIn(easeOutExpo, easeInExpo),
  backIn: easeInBack,
  backOut: easeOutBack,
  backInOut: easeInOutBack,
  backOutIn: /* @__PURE__ */ outIn(easeOutBack, easeInBack),
  elasticIn: easeInElastic,
  elasticOut: easeOutElastic,
  elasticInOut: easeInOutElastic,
  elasticOutIn: /* @__PURE__ */ outIn(easeOutElastic, easeInElastic),
  bounceIn: easeInBounce,
  bounceOut: easeOutBounce,
  bounceInOut: easeInOutBounce,
  bounceOutIn: /* @__PURE__ */ outIn(easeOutBounce, easeInBounce),
};

/** The curve of that name, or `undefined`. All but the `OutIn` curves are the core's own functions. */
export function easing(name: EasingName): EasingFunction | undefined {
  return Object.hasOwn(curves, name) ? curves[name] : undefined;
}

/** The name of a built-in curve, given as a name or as its function. */
export function easingNameOf(curve: unknown): EasingName | undefined {
  return (Object.keys(curves) as EasingName[]).find((name) => name === curve || curves[name] === curve);
}
