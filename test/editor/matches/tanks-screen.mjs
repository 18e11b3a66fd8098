import { tsImport } from "tsx/esm/api";

const { GLYPHS } = await tsImport(
  "../../../extension/engine/graphics/text/glyphs.ts",
  import.meta.url,
);

export const [OWN_HULL, OTHER_HULL] = [0xffd230, 0x4fd048];
const INKS = [0xffdc5e, 0xf2f4f8];
const SCORES = { left: 280, right: 300, top: 107, row: 13, height: 7 };
const FIELD = { x: 4, y: 24, side: 208 };

const outline = (rows) =>
  rows
    .map((row) => row.replace(/\.+$/, ""))
    .join(" ")
    .trimEnd();

/** Reads the number in a row of the scoreboard, glyph by glyph. */
function scoreAt(picture, row) {
  const top = SCORES.top + row * SCORES.row;
  const pieces = [[]];
  for (let x = SCORES.left; x < SCORES.right; x++) {
    const column = Array.from({ length: SCORES.height }, (_, y) =>
      INKS.includes(picture.at(x, top + y)) ? "#" : ".",
    );
    if (column.includes("#")) pieces.at(-1).push(column);
    else pieces.push([]);
  }
  const characters = pieces
    .filter((columns) => columns.length > 0)
    .map((columns) => outline(columns[0].map((_, y) => columns.map((each) => each[y]).join(""))))
    .map((art) => [..."-0123456789"].find((key) => outline(GLYPHS[key].split(" ")) === art) ?? "?");
  return Number(characters.join("") || NaN);
}

export const labels = (panel) => panel.frame.locator("#labels span").allTextContents();

/** The scoreboard as [name, score], from the top. Its names are the first labels. */
export async function scoreboard(panel, rows) {
  const [picture, names] = await Promise.all([panel.picture(), labels(panel)]);
  return names.slice(0, rows).map((name, row) => [name, scoreAt(picture, row)]);
}

/** Collects each label from now on, since some show only for a moment. */
export async function collectLabels({ frame }) {
  const seen = await frame.evaluateHandle(() => {
    const [seen, root] = [new Set(), document.getElementById("labels")];
    const note = () => [...root.children].forEach(({ textContent }) => seen.add(textContent));
    new MutationObserver(note).observe(root, { childList: true, subtree: true });
    return seen;
  });
  return () => seen.evaluate((seen) => [...seen]);
}

/** Where the own tank's dot is on the minimap. */
export async function placeOnMap(panel) {
  const picture = await panel.picture();
  for (let y = 4; y < 84; y++) {
    for (let x = FIELD.x + FIELD.side + 4; x < picture.width; x++) {
      if (picture.at(x, y) === INKS[0]) return { x, y };
    }
  }
}
