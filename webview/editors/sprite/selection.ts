import type { Grid } from "../../../extension/editing/grid";
import type { Point, Rect } from "../../../extension/engine";
import type { Drag } from "../shell/drag";
import {
  cellAt,
  crop,
  figure,
  overlap,
  paint,
  turn,
  wholeOf,
  type Turn,
} from "../shell/grid-edits";
import type { Store } from "../shell/store";

/** Pixels that have been lifted off the picture, and what was under them. */
interface Lifted {
  part: Grid;
  under: Grid;
}

const erase = (picture: Grid, area: Rect): Grid =>
  paint(picture, figure(area, false, true, wholeOf(picture)), () => 0);

/** A rectangle of the picture, which can be moved and turned. What it passes over is not harmed while it stays selected. */
export class Selection {
  private box: Rect | undefined;
  /** It holds only while the picture is still `result`. */
  private floating: (Lifted & { result: Grid }) | undefined;

  constructor(private readonly store: Store<Grid>) {}

  get area(): Rect | undefined {
    return this.box;
  }

  select(area: Rect | undefined): void {
    const box = area && overlap(area, wholeOf(this.store.content));
    [this.box, this.floating] = [box?.width && box.height ? box : undefined, undefined];
  }

  /** For when an undo has put moved pixels back, and the rectangle is no longer around them. */
  dropIfMoved(): void {
    if (this.floating) this.select(undefined);
  }

  /** With nothing selected, it is the whole picture. */
  copy(): Grid {
    return this.lift().part;
  }

  delete(): void {
    const { under } = this.lift();
    this.store.edit("Delete", () => under);
    this.floating = undefined;
  }

  paste(part: Grid, at: Point): void {
    this.put({ part, under: this.store.content }, at);
    this.store.commit("Paste");
  }

  nudge(across: number, down: number): void {
    this.put(this.lift(), { x: this.box!.x + across, y: this.box!.y + down });
    this.store.commit("Move");
  }

  /** With nothing selected, it turns the whole picture. */
  turn(how: Turn): void {
    const { store, box } = this;
    const label = how === "rotate" ? "Rotate" : "Flip";
    if (!box) return store.edit(label, (picture) => turn(picture, how));
    const { part, under } = this.lift();
    const turned = turn(part, how);
    const [x, y] = [
      box.x + Math.trunc((part.width - turned.width) / 2),
      box.y + Math.trunc((part.height - turned.height) / 2),
    ];
    this.put({ part: turned, under }, { x, y });
    store.commit(label);
  }

  drag(from: Point, leavesCopy: boolean): Drag<Point> {
    const { store, box, floating } = this;
    const lifted = { ...this.lift(), ...(leavesCopy && { under: store.content }) };
    return {
      move: (to) => this.put(lifted, { x: box!.x + to.x - from.x, y: box!.y + to.y - from.y }),
      end: () => store.commit(leavesCopy ? "Copy" : "Move"),
      cancel: () => {
        store.cancel();
        Object.assign(this, { box, floating });
      },
    };
  }

  private lift(): Lifted {
    const { content } = this.store;
    if (this.floating?.result === content) return this.floating;
    const box = this.box ?? wholeOf(content);
    return { part: crop(content, box), under: erase(content, box) };
  }

  private put({ part, under }: Lifted, at: Point): void {
    if (this.store.isLocked) return;
    const box = { ...wholeOf(part), ...at };
    const result = paint(under, figure(box, false, true, wholeOf(under)), (x, y) => {
      const pixel = cellAt(part, { x: x - at.x, y: y - at.y });
      // A transparent pixel hides nothing, but keeps its colour where there is nothing to hide.
      return pixel >>> 24 > 0 || cellAt(under, { x, y }) === 0 ? pixel : undefined;
    });
    this.store.preview(() => result);
    [this.box, this.floating] = [box, { part, under, result }];
  }
}
