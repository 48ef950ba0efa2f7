export {
  readAseprite,
  type AsepriteDirection,
  type AsepriteFrame,
  type AsepriteLayer,
  type AsepriteSheet,
  type AsepriteSlice,
  type AsepriteSliceKey,
  type AsepriteTag,
} from "./read-aseprite.js";
