import assert from "node:assert/strict";
import fs from "node:fs";
import { sharedWindow } from "../support/editor.mjs";
import { becomes, until } from "../support/wait.mjs";
import { artOf, AssetEditor, BLUE, GREEN, pngOf, RED, YELLOW } from "./asset-editor.mjs";

/** Tile 1 is red with a yellow corner, 2 is green and 3 is blue. */
const TILES = pngOf(48, 16, (x, y) => (x < 4 && y < 4 ? YELLOW : [RED, GREEN, BLUE][x >> 4]));

/** It shows one pixel from the middle of each cell, and under those one for each foe. */
const GAME = `import { defineGame, readTiled } from "framepull";

export default defineGame({
  fps: 20,
  width: 128,
  height: 64,
  init: () => ({}),
  update() {},
  draw() {},
});
`;
const DRAW = `init: () => ({ level: readTiled(level), x: 0 }),
  update(state, { input }) {
    if (input.down("right")) state.x = 32;
  },
  draw({ level, x }, screen) {
    screen.tiledMap(level, -x, 0);
    const samples = Array.from({ length: 18 }, (_, at) => screen.getPixel((at % 6) * 16 + 1, Math.floor(at / 6) * 16 + 1));
    screen.clear(0);
    samples.forEach((color, at) => screen.setPixel(at % 6, Math.floor(at / 6), color));
    for (const foe of level.objects) if (foe.type === "foe") screen.setPixel(foe.x / 16, 3, Number(foe.properties.color ?? 0xee4458));
  },`;

describe("The map editor", () => {
  it("gives a tile an animation and properties, and the map a colour", async () => {
    const window = await sharedWindow();
    window.writeFile("tiles.png", TILES);
    const size = { width: 2, height: 1, tilewidth: 16, tileheight: 16 };
    const tilesets = [
      { firstgid: 1, name: "a", image: "tiles.png", tilewidth: 16, tileheight: 16 },
    ];
    const layers = [{ id: 1, name: "ground", data: [1, 0] }];
    const first = JSON.stringify({ orientation: "orthogonal", ...size, tilesets, layers });
    window.writeFile("level.tmj", first);
    const mark = "if (level.tiles[1].properties.solid) screen.setPixel(2, 0, 0xee4458);";
    const panel = await window.run(
      "game.ts",
      `import level from "./level.tmj";\n${GAME}`.replace(
        /init: [^]*draw\(\) \{\},/,
        DRAW.replace(/for \(const foe.*/, mark),
      ),
    );
    const shows = (row) => becomes(async () => artOf(await panel.picture(), 3, 1), [row]);
    await window.tab("game.ts").click();
    const editor = await AssetEditor.open(window, "level.tmj");
    const stage = editor.frame.locator("canvas.stage");
    const filled = () =>
      stage.evaluate(({ dataset, width, height }) => {
        const zoom = dataset.view.split(" ")[2];
        return Math.max((32 * zoom) / width, (16 * zoom) / height);
      });
    const before = await stage.boundingBox();
    for (const key of ["ArrowUp", "ArrowUp"]) await editor.frame.getByRole("separator").press(key);
    await until(async () => {
      const { width, height } = await stage.boundingBox();
      const [share, lost] = [await filled(), before.width + before.height - width - height];
      return Math.abs(lost - 32) < 2 && share > 0.85 && share <= 1;
    });
    await editor.button("Tile and Map Settings").click();
    await editor.type("Colour", "#4277F0");
    await shows("yb.");
    await editor.type("Frames", "2-3");
    await editor.type("Frames", "2, 99");
    await editor.frame.getByRole("status").getByText("tiles in this tileset").waitFor();
    await editor.type("Time", 300);
    await editor.button("Add Property").click();
    await editor.type("Property name", "solid");
    await editor.field("Type of solid").selectOption("bool");
    await editor.field("Value of solid").check();
    await shows("gbr");
    await shows("bbr");
    await editor.screenshot("map-tile-settings");
    const map = JSON.parse(await editor.save());
    assert.equal(map.backgroundcolor, "#4277f0");
    assert.deepEqual(map.tilesets[0].tiles, [
      {
        id: 0,
        animation: [1, 2].map((tileid) => ({ tileid, duration: 300 })),
        properties: [{ name: "solid", type: "bool", value: true }],
      },
    ]);

    await editor.button("Remove solid").click();
    for (const name of ["Frames", "Colour"]) {
      await editor.field(name).fill("");
      await editor.press("Enter");
    }
    await shows("y..");
    assert.equal(String(await editor.save()), first);
  });

  it("keeps its tiles, as the game does, while their picture is widened, and can add the new ones", async () => {
    const window = await sharedWindow();
    const COLOURS = [
      [RED, GREEN],
      [BLUE, YELLOW],
    ];
    const sheet = (width) => pngOf(width, 32, (x, y) => (x < 32 ? COLOURS[y >> 4][x >> 4] : GREEN));
    window.writeFile("tiles.png", sheet(32));
    const cut = { tilewidth: 16, tileheight: 16 };
    const tilesets = [
      {
        firstgid: 1,
        name: "a",
        image: "tiles.png",
        imagewidth: 32,
        columns: 2,
        tilecount: 4,
        ...cut,
      },
    ];
    const layers = [{ id: 1, name: "ground", data: [1, 2, 3, 4] }];
    window.writeFile(
      "level.tmj",
      JSON.stringify({ orientation: "orthogonal", width: 4, height: 1, ...cut, tilesets, layers }),
    );
    const draw = DRAW.replace("{ level: readTiled(level), x: 0 }", "{ x: 0 }")
      .replace("draw({ level, x }", "draw({ x }")
      .replace(/for \(const foe.*/, "screen.setPixel(4, 0, sheet.width > 32 ? 0xee4458 : 0);");
    const top = `import map from "./level.tmj"; import sheet from "./tiles.png"; const level = readTiled(map);`;
    const panel = await window.run(
      "game.ts",
      `${top}\n${GAME}`.replace(/init: [^]*draw\(\) \{\},/, draw),
    );
    await window.tab("game.ts").click();
    const editor = await AssetEditor.open(window, "level.tmj");
    const editorShows = () =>
      editor.frame.locator("canvas.stage").evaluate((stage) => {
        const [left, top, zoom] = stage.dataset.view.split(" ").map(Number);
        return [0, 1, 2, 3].map((column) => {
          const at = [left + (16 * column + 8) * zoom, top + 8 * zoom];
          const [red, green, blue] = stage.getContext("2d").getImageData(...at, 1, 1).data;
          return (red << 16) | (green << 8) | blue;
        });
      });
    const bothShow = async (isWide) => {
      await becomes(async () => artOf(await panel.picture(), 5, 1), [isWide ? "rgbyr" : "rgby."]);
      await becomes(async () => /2 new tiles/.test(await editor.text()), isWide);
      await becomes(editorShows, COLOURS.flat());
    };

    const tiles = await AssetEditor.opened(window, "tiles.png", () =>
      editor.button("Edit Tileset").click(),
    );
    const inPicture = async (act) => {
      await window.tab("tiles.png").click();
      await act();
      await window.tab("level.tmj").click();
    };
    await inPicture(async () => {
      await tiles.button("Resize").click();
      await tiles.type("Width", 48);
      await tiles.frame.locator("dialog").getByRole("button", { name: "Resize" }).click();
    });
    await bothShow(true);
    await inPicture(() => tiles.save());
    await bothShow(true);
    await inPicture(async () => {
      await tiles.press("Control+z");
      await tiles.save();
    });
    await bothShow(false);

    window.writeFile("tiles.png", sheet(48));
    await bothShow(true);
    await editor.screenshot("map-new-tiles");
    await editor.button("Add the New Tiles").click();
    const map = JSON.parse(await editor.save());
    assert.deepEqual([map.layers[0].data, map.tilesets[0].columns], [[1, 2, 4, 5], 3]);
    await becomes(editorShows, COLOURS.flat());
    window.writeFile("tiles.png", sheet(32));
    await bothShow(false);
    await editor.frame.getByText("has become narrower").waitFor();
  });

  it("locks the fields of a read-only map, and keeps its pictures when it is saved in another folder", async () => {
    const window = await sharedWindow();
    window.writeFile("tiles.png", TILES);
    const tilesets = [1, 1001].map((firstgid) => ({
      firstgid,
      name: `from ${firstgid}`,
      image: "tiles.png",
      tilewidth: 16,
      tileheight: 16,
    }));
    const layers = [{ name: "ground", chunks: [{ x: 0, y: 0, width: 1, height: 1, data: [1] }] }];
    const size = { width: 1, height: 1, tilewidth: 16, tileheight: 16 };
    const text = JSON.stringify({
      orientation: "orthogonal",
      infinite: true,
      ...size,
      tilesets,
      layers,
    });
    window.writeFile("endless.tmj", text);
    const target = window.writeFile("sub/other.txt", "").replace("other.txt", "copy.tmj");
    const editor = await AssetEditor.open(window, "endless.tmj");
    await editor.button("Tile and Map Settings").click();
    await editor.field("Tileset").selectOption("from 1001");
    await until(async () => /Tile 1001/.test(await editor.text()));
    assert.ok(await editor.field("Class").isDisabled());
    await editor.screenshot("map-read-only");
    await window.command("File: Save As...");
    const input = window.page.locator(".quick-input-box input");
    await until(async () => (await input.inputValue()).endsWith("endless.tmj"));
    await input.fill(target);
    // The dialog takes no Enter until it has listed the folder.
    await window.page.locator(".quick-input-list").getByText("other.txt").waitFor();
    const copy = await AssetEditor.opened(window, "sub/copy.tmj", () =>
      window.keyboard.press("Enter"),
    );
    assert.equal(String(copy.read()), text.replaceAll("tiles.png", "../tiles.png"));
  });

  it("shows a picture whose name Finder wrote, with its unsaved strokes, as the game does", async () => {
    const window = await sharedWindow();
    const name = "Art/ボス.png".normalize("NFD");
    window.writeFile(name, TILES);
    const cut = { tilewidth: 16, tileheight: 16 };
    const tilesets = [{ firstgid: 1, name: "a", image: "art/ボス.png", ...cut }];
    const layers = [{ id: 1, name: "ground", data: [2, 3] }];
    window.writeFile(
      "level.tmj",
      JSON.stringify({ orientation: "orthogonal", width: 2, height: 1, ...cut, tilesets, layers }),
    );
    const source = `import level from "./Level.tmj";\n${GAME}`.replace(
      /init: [^]*draw\(\) \{\},/,
      DRAW,
    );
    const panel = await window.run("game.ts", source);
    const shows = (row) => becomes(async () => artOf(await panel.picture(), 2, 1), [row]);
    await shows("gb");
    await window.tab("game.ts").click();
    const map = await AssetEditor.opened(window, "level.tmj", () =>
      window.page.locator(".codelens-decoration a", { hasText: "Edit Map" }).click(),
    );
    await map.frame.locator(".palette canvas").waitFor();
    await map.screenshot("map-other-spelling");
    const sprite = await AssetEditor.opened(window, name, () => map.button("Edit Tileset").click());
    await sprite.drag([[17, 1]], { button: "right" });
    await shows(".b");
  });

  it("makes a map from nothing, while the game runs", async () => {
    const window = await sharedWindow();
    window.writeFile("art/tiles.png", TILES);
    const entry = window.writeFile("game.ts", GAME);
    await window.openFile("game.ts");
    const editor = await AssetEditor.opened(window, "level.tmj", async () => {
      await window.command("Framepull: New Map");
      await window.page.getByPlaceholder("level").fill("level");
      await window.keyboard.press("Enter");
    });
    const source = fs.readFileSync(entry, "utf8");
    assert.match(source, /"framepull";\nimport level from ".\/level.tmj";\n\nexport/);
    fs.writeFileSync(entry, source.replace(/init: [^]*draw\(\) \{\},/, DRAW));
    await editor.screenshot("map-new");
    await editor.button("Add Tileset").click();
    await window.page.getByPlaceholder("Which picture").waitFor();
    await window.pick("tiles.png");
    const palette = editor.frame.locator(".palette canvas");
    await palette.waitFor();
    const panel = await window.runCurrentGame();
    const shows = (...rows) =>
      becomes(async () => artOf(await panel.picture(), 6, rows.length), rows);
    const cells = (list, options) => editor.drag(list, { side: 16, ...options });
    const choose = async (first, last = first) => {
      const { x, y, width } = await palette.boundingBox();
      await window.mouse.move(x + (width * (first + 0.5)) / 3, y + 5);
      await window.mouse.down();
      await window.mouse.move(x + (width * (last + 0.5)) / 3, y + 5);
      await window.mouse.up();
    };

    await choose(1, 2);
    await cells(
      [
        [0, 0],
        [2, 0],
      ],
      { keepsDown: true },
    );
    await shows("gbgb..");
    await window.mouse.up();
    await choose(0);
    await cells([[4, 0]]);
    await editor.press("x");
    await cells([[5, 0]]);
    await shows("gbgbyr");
    await editor.press("u");
    await cells([
      [0, 1],
      [1, 2],
    ]);
    await cells([[1, 0]], { button: "right" });
    await editor.press("g");
    await cells([[3, 2]]);
    await editor.press("e");
    await cells([
      [2, 1],
      [3, 1],
    ]);
    await shows("gbgbyr", "rr..bb", "rrbbbb");

    await editor.press("o");
    await cells([[1, 5]]);
    await editor.type("Class", "foe");
    await editor.type("Name", "<b>こうもり");
    await shows("gbgbyr", "rr..bb", "rrbbbb", ".r....");
    await editor.button("Add Property").click();
    await until(() => editor.field("Property name").evaluate((field) => field.matches(":focus")));
    await window.keyboard.type("color");
    await editor.field("Type of color").selectOption("int");
    await editor.type("Value of color", GREEN);
    await cells([
      [1, 5],
      [3, 6],
    ]);
    await editor.press("Control+d");
    await shows("gbgbyr", "rr..bb", "rrbbbb", "...gg.");
    await editor.screenshot("map-beside-game");

    const before = String(await editor.save());
    const map = JSON.parse(before);
    assert.deepEqual(map.layers[0].data.slice(0, 6), [2, 3, 2, 3, 1, 0x80000001]);
    assert.equal(map.tilesets[0].image, "art/tiles.png");
    assert.deepEqual(
      map.layers[1].objects.map(({ id, name, x, y, properties }) => [
        id,
        name,
        x,
        y,
        properties[0].value,
      ]),
      [
        [1, "<b>こうもり", 48, 96, GREEN],
        [2, "<b>こうもり", 64, 96, GREEN],
      ],
    );

    // A letter is an edit at once, and Escape takes back what has been typed.
    await editor.field("Name").press("End");
    await editor.press("!");
    await editor.isDirty();
    await editor.press("Control+z");
    await becomes(() => editor.field("Name").inputValue(), "<b>こうもり");
    await editor.isDirty(false);
    await editor.field("X").press("9");
    await editor.isDirty();
    await editor.press("Escape");
    assert.equal(await editor.field("X").inputValue(), "64");
    await editor.isDirty(false);

    // One cell is one line of the diff.
    await editor.press("e");
    await cells([[0, 2]]);
    const lines = String(await editor.save()).split("\n");
    assert.equal(lines.filter((line, at) => line !== before.split("\n")[at]).length, 1);

    await editor.button("New Tile Layer").click();
    await editor.type("Layer name", "roofs");
    await choose(1);
    await cells([[0, 2]]);
    await shows("gbgbyr", "rr..bb", "grbbbb");
    await editor.button("Hide roofs").click();
    await shows("gbgbyr", "rr..bb", ".rbbbb");
    await editor.button("Show roofs").click();

    // A stroke on the tileset shows in the game, with neither file saved.
    const tiles = await AssetEditor.opened(window, "art/tiles.png", () =>
      editor.button("Edit Tileset").click(),
    );
    await tiles.drag([[17, 1]]);
    await shows("ybybyr", "rr..bb", "yrbbbb");
    await window.tab("level.tmj").click();
    const paletteShows = () =>
      palette.evaluate((canvas) => canvas.getContext("2d").getImageData(17, 1, 1, 1).data[0]);
    await becomes(paletteShows, YELLOW >> 16);

    await until(async () => /The game looks at 0, 0/.test(await editor.text()));
    await panel.canvas.click();
    await window.keyboard.down("ArrowRight");
    await until(async () => /The game looks at 32, 0/.test(await editor.text()));
    await window.keyboard.up("ArrowRight");

    await editor.button("Resize").click();
    await editor.type("Width", 18);
    await editor.button("Top right").click();
    await editor.frame.locator("dialog").getByRole("button", { name: "Resize" }).click();
    const { width, layers } = JSON.parse(await editor.save());
    assert.deepEqual(
      [width, layers[0].data.slice(0, 4), layers[2].objects[0].x],
      [18, [0, 0, 2, 3], 80],
    );
    assert.deepEqual(
      layers.map(({ name }) => name),
      ["ground", "roofs", "things"],
    );
  });
});
