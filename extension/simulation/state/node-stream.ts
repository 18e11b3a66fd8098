// Writes a snapshot's nodes as bytes, and reads them back, one at a time. JSON would take twice as long, and
// the nodes of a large state would all live at once, so that each garbage collection had to copy them.
import { ByteReader, ByteWriter } from "../../engine/views/bytes";
import type { PackedValue } from "../../protocol/record";
import { Token, type Cell, type Name, type Node, type Packed, type Shape } from "./packed-format";

/** A whole number below this in size fits a token. */
const SMALL = 2 ** 28;

export class NodeWriter {
  private readonly nodes: Packed[1] = [];
  private readonly tokens = new ByteWriter();
  private readonly floats: number[] = [];
  private readonly others = new Map<Cell, number>();

  get count(): number {
    return this.nodes.length;
  }

  /** A node that is `whole` goes into the JSON. It may be added to until the end, and can be read out of turn. */
  add(node: Node, whole: boolean): void {
    this.nodes.push(whole ? node : node[0]);
    if (whole) return;
    this.tokens.uint(node.length - 1);
    for (let at = 1; at < node.length; at++) this.tokens.uint(this.tokenFor(node[at]));
  }

  finish(shapes: Shape[], names: Name[], buffers: Uint8Array[]): PackedValue {
    const packed: Packed = [shapes, this.nodes, names, [...this.others.keys()]];
    const floats = new Uint8Array(new Float64Array(this.floats).buffer);
    return { json: JSON.stringify(packed), buffers: [...buffers, this.tokens.take(), floats] };
  }

  private tokenFor(cell: Cell): number {
    if (typeof cell === "number") {
      if ((cell | 0) === cell && Math.abs(cell) < SMALL)
        return (((cell << 1) ^ (cell >> 31)) << 2) | Token.Whole;
      this.floats.push(cell);
      return Token.Float;
    }
    if (Array.isArray(cell) && typeof cell[0] === "number") return (cell[0] << 2) | Token.Node;
    let index = this.others.get(cell);
    if (index === undefined) this.others.set(cell, (index = this.others.size));
    return (index << 2) | Token.Other;
  }
}

export class NodeReader {
  readonly shapes: Shape[];
  readonly names: Name[];
  private readonly nodes: Packed[1];
  private readonly others: Cell[] | undefined;

  constructor(private readonly source: PackedValue) {
    [this.shapes, this.nodes, this.names = [], this.others] = JSON.parse(source.json) as Packed;
  }

  get count(): number {
    return this.nodes.length;
  }

  shapeOf(id: number): number {
    const node = this.nodes[id];
    return typeof node === "number" ? node : node[0];
  }

  /** A node that is not whole has only its shape here. */
  peek(id: number): Node {
    const node = this.nodes[id];
    return typeof node === "number" ? [node] : node;
  }

  forEach(visit: (node: Node, id: number) => void): void {
    const { nodes, others } = this;
    if (!others) return (nodes as Node[]).forEach(visit);
    const [tokenBytes, floatBytes] = this.source.buffers.slice(-2);
    const tokens = new ByteReader(tokenBytes);
    const floats = new DataView(floatBytes.buffer, floatBytes.byteOffset, floatBytes.length);
    let nextFloat = 0;
    for (let id = 0; id < nodes.length; id++) {
      const node = this.peek(id);
      for (let left = typeof nodes[id] === "number" ? tokens.uint() : 0; left > 0; left--) {
        const token = tokens.uint();
        const kind = token & 3;
        const rest = token >>> 2;
        if (kind === Token.Whole) node.push((rest >>> 1) ^ -(rest & 1));
        else if (kind === Token.Node) node.push([rest]);
        else if (kind === Token.Other) node.push(others[rest]);
        else node.push(floats.getFloat64(8 * nextFloat++, true));
      }
      visit(node, id);
    }
  }
}
