declare module "*.png" {
  /** The picture, ready for `screen.sprite`. */
  const sprite: import("framepull").Sprite;
  export default sprite;
}

declare module "*.aseprite" {
  /** The file's `frames` for `screen.sprite`, its `tags` for an `Animator`, and its `layers` and `slices`. */
  const art: import("framepull").Aseprite;
  export default art;
}

declare module "*.ase" {
  /** The file's `frames` for `screen.sprite`, its `tags` for an `Animator`, and its `layers` and `slices`. */
  const art: import("framepull").Aseprite;
  export default art;
}

declare module "*.ttf" {
  /** The font, ready for the `font` option of `screen.text`. Its import ends in `with { size: "16" }`. */
  const font: import("framepull").Font;
  export default font;
}

declare module "*.otf" {
  /** The font, ready for the `font` option of `screen.text`. Its import ends in `with { size: "16" }`. */
  const font: import("framepull").Font;
  export default font;
}

declare module "*.bdf" {
  /** The font, ready for the `font` option of `screen.text`. */
  const font: import("framepull").Font;
  export default font;
}

declare module "*.wav" {
  /** The sound, ready for `sound.play` and `sound.music`. Only one of up to 10 seconds has `data` and `rate`. */
  const sound: import("framepull").SoundFile & import("framepull").Samples;
  export default sound;
}

declare module "*.ogg" {
  /** The sound, ready for `sound.play` and `sound.music`. */
  const sound: import("framepull").SoundFile;
  export default sound;
}

declare module "*.opus" {
  /** The sound, ready for `sound.play` and `sound.music`. */
  const sound: import("framepull").SoundFile;
  export default sound;
}

declare module "*.mp3" {
  /** The sound, ready for `sound.play` and `sound.music`. */
  const sound: import("framepull").SoundFile;
  export default sound;
}

declare module "*.tmx" {
  /** A map from Tiled, ready for `readTiled`. */
  const map: object;
  export default map;
}

declare module "*.tmj" {
  /** A map from Tiled, ready for `readTiled`. */
  const map: object;
  export default map;
}
