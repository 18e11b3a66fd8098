import { PictureDecoder, type Inflate } from "../assets/picture-codec/decoder";
import type { Picture, Series } from "../protocol/frame";

/** Keeps pictures that build on each other. Those that nobody wants any more are decoded, and only the result is kept. */
export class SeriesRecorder {
  private readonly pictures: Picture[] = [];
  private decoder: PictureDecoder | undefined;

  constructor(private readonly inflate?: Inflate) {}

  /** A copy, which later frames do not change. */
  get series(): Series {
    return { pictures: [...this.pictures], start: this.decoder?.rgba.slice() };
  }

  add(picture: Picture): void {
    this.pictures.push(picture);
  }

  /**
   * Drops pictures that came before `wanted`. A jump in time can leave hundreds, which would take seconds at once.
   * So it stops after two, if they have at least `bytes` of data.
   */
  dropBefore(wanted: Picture, bytes: number): void {
    const { pictures } = this;
    for (let count = 0; pictures[0] !== wanted && (count < 2 || bytes > 0); count++) {
      const oldest = pictures.shift()!;
      (this.decoder ??= new PictureDecoder(this.inflate)).decode(oldest);
      bytes -= oldest.data.length;
    }
  }
}
