// A snapshot's nodes become JSON, and come back from it, a batch at a time. Each batch is garbage before the
// next collection, which would otherwise spend more time on copying the nodes than it takes to make them.
import type { Name, Node, Packed, Shape } from "./packed-format";

const BATCH_NODES = 256;

/** A packed value's JSON. `ends` has the offset at which its shapes end, and then that of each batch. */
interface BatchedJson {
  json: string;
  ends?: number[];
}

export class NodeWriter {
  count = 0;
  private readonly batches: (string | Node[])[] = [];
  private batch: Node[] = [];
  private isUnfinished = false;

  /** A node that is `unfinished` may be added to until the end. */
  add(node: Node, unfinished: boolean): void {
    this.count++;
    this.isUnfinished ||= unfinished;
    if (this.batch.push(node) < BATCH_NODES) return;
    this.batches.push(this.isUnfinished ? this.batch : itemsAsJson(this.batch));
    [this.batch, this.isUnfinished] = [[], false];
  }

  finish(shapes: Shape[], names: Name[]): BatchedJson {
    const texts = [...this.batches, this.batch]
      .filter(({ length }) => length > 0)
      .map((batch) => (typeof batch === "string" ? batch : itemsAsJson(batch)));
    const pieces = [`[${JSON.stringify(shapes)}`, ...texts, `${JSON.stringify(names)}]`];
    const ends = [pieces[0].length + 1];
    for (const { length } of texts) ends.push(ends.at(-1)! + 1 + length);
    pieces[1] = `[${pieces[1]}`;
    pieces[texts.length] += "]";
    return { json: pieces.join(), ends };
  }
}

function itemsAsJson(nodes: Node[]): string {
  return JSON.stringify(nodes).slice(1, -1);
}

export class NodeReader {
  readonly shapes: Shape[];
  readonly names: Name[];
  private readonly batches: (Node[] | undefined)[];
  private readonly batchSize: number = BATCH_NODES;

  /** JSON that has come from elsewhere has no `ends`, and is one batch. */
  constructor(private readonly source: BatchedJson) {
    const { json, ends } = source;
    const outline = ends ? json.slice(0, ends[0] + 1) + json.slice(ends.at(-1)) : json;
    const [shapes, nodes, names = []] = JSON.parse(outline) as Packed;
    [this.shapes, this.names] = [shapes, names];
    this.batches = ends ? new Array(ends.length - 1) : [nodes];
    if (!ends) this.batchSize = Math.max(1, nodes.length);
  }

  at(id: number): Node {
    return this.batch(Math.floor(id / this.batchSize))[id % this.batchSize];
  }

  forEach(visit: (node: Node, id: number) => void): void {
    for (let index = 0; index < this.batches.length; index++) {
      this.batch(index).forEach((node, at) => visit(node, index * this.batchSize + at));
      this.batches[index] = undefined;
    }
  }

  private batch(index: number): Node[] {
    const { json, ends } = this.source;
    return (this.batches[index] ??= JSON.parse(
      `[${json.slice(ends![index] + 1, ends![index + 1])}]`,
    ));
  }
}
