// What the stage shows over the map: its objects, and what running games see of it.
import type { Point, Rect, TiledObject } from "../../../extension/engine";
import { contains, overlap } from "../../../extension/engine/geometry";
import { boxAround, boxOf, cornersOf, type Grid } from "../../../extension/engine/graphics/layout";
import { flatten } from "../../../extension/engine/tiled/layers";
import type { Viewport } from "../shell/viewport";
import type { Caption } from "./captions";
import type { Level } from "./level";

const [OBJECT_COLOR, SELECTED_COLOR, CAMERA_COLOR] = ["#96c8ff", "#ffffff", "#fcd647"];
/** In the display's pixels: a point's mark, and the handle that resizes an object. */
export const MARK = 5;

export function boxOfObject(object: TiledObject): Rect {
  return object.points.length > 0 ? boxAround(object.points) : object;
}

export function canResize({ shape, points }: TiledObject): boolean {
  return points.length === 0 && shape !== "point" && shape !== "tile";
}

/** The objects of the layers that are shown, from the back to the front. */
export function shownObjects({ map, data }: Level): TiledObject[] {
  const shown = new Set(flatten(data).flatMap((layer) => (layer.visible ? layer.data.id! : [])));
  return map.objects.filter(({ layerId }) => shown.has(layerId));
}

function tracePoints(context: CanvasRenderingContext2D, viewport: Viewport, points: Point[]): void {
  for (const { x, y } of points)
    context.lineTo(viewport.x + x * viewport.zoom, viewport.y + y * viewport.zoom);
}

/**
 * Returns the objects' captions, with those of the selected object and of any under the pointer first. There are none
 * without `hasNames`, since they would hide the tiles that are being painted.
 */
export function paintObjects(
  context: CanvasRenderingContext2D,
  viewport: Viewport,
  level: Level,
  selected: TiledObject | undefined,
  hasNames: boolean,
): Caption[] {
  const [first, others]: Caption[][] = [[], []];
  const { hover, zoom } = viewport;
  const mark = MARK * devicePixelRatio;
  context.globalAlpha = hasNames ? 1 : 0.5;
  for (const object of shownObjects(level)) {
    const [x, y, width, height] = viewport.place(boxOfObject(object));
    const reach = width + height === 0 ? mark : 0;
    const box = {
      x: x - reach,
      y: y - reach,
      width: width + 2 * reach,
      height: height + 2 * reach,
    };
    if (box.x > viewport.width || box.y > viewport.height) continue;
    if (box.x + box.width < 0 || box.y + box.height < 0) continue;
    const { shape, points, name, type } = object;
    const color = object === selected ? SELECTED_COLOR : OBJECT_COLOR;
    viewport.outline(context, color, () => {
      if (points.length > 0)
        tracePoints(context, viewport, shape === "polyline" ? points : [...points, points[0]]);
      else if (width + height === 0) context.arc(x, y, mark, 0, 2 * Math.PI);
      else if (shape === "ellipse")
        context.ellipse(x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
      else context.rect(x, y, width, height);
    });
    if (hasNames && (name || type)) {
      const caption = { text: (name || type).slice(0, 40), color, box };
      const pointer = hover && { x: viewport.x + hover.x * zoom, y: viewport.y + hover.y * zoom };
      if (object === selected) first.unshift(caption);
      else if (pointer && contains(box, pointer)) first.push(caption);
      else if (zoom >= devicePixelRatio) others.push(caption);
    }
    context.fillStyle = color;
    if (object === selected && canResize(object))
      context.fillRect(x + width - mark / 2, y + height - mark / 2, mark, mark);
  }
  context.globalAlpha = 1;
  return [...first, ...others];
}

export function paintCameras(
  context: CanvasRenderingContext2D,
  viewport: Viewport,
  cameras: Rect[],
): Caption[] {
  return cameras.flatMap((camera) => {
    const [x, y, width, height] = viewport.place(camera);
    viewport.outline(context, CAMERA_COLOR, () => context.rect(x, y, width, height), [6, 4]);
    const isSeen = overlap(camera, viewport.area);
    return isSeen ? { text: "Game", color: CAMERA_COLOR, box: { x, y, width, height } } : [];
  });
}

/** Outlines some cells, in a map of any orientation. */
export function paintCells(
  context: CanvasRenderingContext2D,
  viewport: Viewport,
  grid: Grid,
  { x, y, width, height }: Rect,
): void {
  const boxes = cornersOf({ x, y, width: width - 1, height: height - 1 }).map((cell) =>
    boxOf(grid, cell.x, cell.y),
  );
  // The corners of an isometric area are the top, right, bottom and left of its corner cells.
  const tips = [
    [0.5, 0],
    [1, 0.5],
    [0.5, 1],
    [0, 0.5],
  ];
  const corners =
    grid.layout.orientation === "isometric"
      ? boxes.map((box, at) => ({
          x: box.x + tips[at][0] * box.width,
          y: box.y + tips[at][1] * box.height,
        }))
      : cornersOf(boxAround(boxes.flatMap(cornersOf)));
  viewport.outline(context, SELECTED_COLOR, () =>
    tracePoints(context, viewport, [...corners, corners[0]]),
  );
}
