import { ByteReader, ByteWriter, damaged } from "./bytes";
import type { Part } from "./part";
import { partOf, type Schema } from "./schema";

/**
 * Encodes the views of one viewer, each as its changes from the view before. A match does this by itself;
 * use an encoder to measure how many bytes your views take.
 * @example
 * ```ts
 * const encoder = new ViewEncoder(schema.record({ score: schema.int }));
 * encoder.encode({ score: 5 });
 * // A view that has not changed takes no bytes.
 * encoder.encode({ score: 5 }).length; // 0
 * ```
 */
export class ViewEncoder<View> {
  /** @internal */
  private readonly part: Part<View>;
  /** @internal */
  private sent: View;

  /** Starts with nothing sent. */
  constructor(schema: Schema<View>) {
    this.part = partOf(schema);
    this.sent = schema.empty;
  }

  /** The result is empty if nothing has changed. The decoder must get every result, in order. */
  encode(view: View): Uint8Array {
    const out = new ByteWriter();
    this.write(out, view);
    return out.take();
  }

  /** @internal */
  write(out: ByteWriter, view: View): void {
    this.part.write(out, view, this.sent);
    this.sent = this.part.keep(view);
  }
}

/**
 * Decodes what one `ViewEncoder` encodes.
 * @example
 * ```ts
 * // What a guest would get of a view.
 * const shape = schema.record({ x: schema.int });
 * const bytes = new ViewEncoder(shape).encode({ x: 7.9 });
 * new ViewDecoder(shape).decode(bytes); // { x: 7 }
 * ```
 */
export class ViewDecoder<View> {
  /** @internal */
  private readonly part: Part<View>;
  /** @internal */
  private last: View;

  /** Starts with nothing received. */
  constructor(schema: Schema<View>) {
    this.part = partOf(schema);
    this.last = schema.empty;
  }

  /** Throws if the bytes are damaged. Views share what did not change, so do not alter them. */
  decode(bytes: Uint8Array): View {
    return this.read(new ByteReader(bytes));
  }

  /** @internal Reads to the end. */
  read(input: ByteReader): View {
    const view = input.done ? this.last : this.part.read(input, this.last);
    if (!input.done) throw damaged();
    return (this.last = view);
  }
}
