import type { Picture, Still } from "../../protocol/frame";
import { toRgba } from ".";
import { PictureDecoder } from "./decoder";

/** Decodes stills, with the pictures that they build on. It is quickest when they come in the order of their clip. */
export class StillDecoder extends PictureDecoder {
  private last: Picture | undefined;

  /** Writes a still's pixels as 0xRRGGBB. */
  read({ picture, series }: Pick<Still, "picture" | "series">, pixels: Uint32Array): void {
    const { pictures, start } = series ?? { pictures: [picture] };
    const needed = pictures.slice(0, pictures.indexOf(picture) + 1);
    const done = needed.indexOf(this.last!) + 1;
    if (done === 0 && start) {
      this.resize(picture);
      this.rgba.set(start);
      this.nextStep = needed[0].changes!.step;
    }
    this.last = undefined;
    if (needed.length === 0 || !needed.slice(done).every((next) => this.decode(next)))
      throw new Error("The picture is damaged, or a picture that it builds on is missing.");
    this.last = picture;
    const { rgba } = this;
    for (let i = 0; i < rgba.length; i++) pixels[i] = toRgba(rgba[i]) & 0xffffff;
  }
}
