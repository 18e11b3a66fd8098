declare module "*.png" {
  /** The picture, ready for `screen.sprite`. */
  const sprite: import("framepull").Sprite;
  export default sprite;
}

declare module "*.wav" {
  /** The sound, ready for `sound.play`. */
  const samples: import("framepull").Samples;
  export default samples;
}

declare module "*.tmj" {
  /** A map from Tiled, ready for `readTiled`. */
  const map: object;
  export default map;
}
