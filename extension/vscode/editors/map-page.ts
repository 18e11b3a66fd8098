import { basename, dirname } from "node:path";
import * as vscode from "vscode";
import type { References } from "../../assets/editable/scenery";
import { fileId } from "../../bundler/file-key";
import { listLayers, type MapContent, type Scenery } from "../../editing/contents";
import type { Grid } from "../../editing/grid";
import type { FromEditor, ToEditor } from "../../editing/messages";
import { diff, isSame } from "../../editing/patch";
import type { Rect } from "../../engine";
import { MAX_TILE } from "../../engine/graphics/tile-map";
import { columnsIn, recordedColumns, rowsIn } from "../../engine/tiled/sheet-grid";
import { tilesIn } from "../../engine/tiled/tilesets";
import type { FormatProcess } from "../../node/format-process";
import { includesPath, pathFrom } from "../../paths/paths";
import type { MapParts } from "../../protocol/script";
import type { Panels } from "../panels";
import { showError } from "../plain-text";
import { uriOf } from "../uris";
import { pickAsset } from "./commands";
import type { FileDocument } from "./file-document";
import { openWith, watchFile } from "./kinds";

const CAMERA_MS = 80;
/** A new tileset begins at a round number, so that the picture of the one before it can grow. */
const TILESET_STEP = 1000;

/** Gives the page of a map editor what is not in the map: its tilesets and pictures, and where games look at it. */
export class MapPage {
  private references: References | undefined;
  private read: { scenery?: Scenery; paths: string[]; problem?: string } = { paths: [] };
  private sent: Scenery | undefined;
  private watchers: vscode.Disposable[] = [];
  private cameras: Rect[] = [];
  private isClosed = false;

  constructor(
    private readonly document: FileDocument,
    private readonly panel: vscode.WebviewPanel,
    private readonly panels: Panels,
    private readonly formats: FormatProcess,
  ) {
    const { drafts } = panels.services;
    // A picture that is no longer a draft may have been saved.
    const onDraft = (path: string): void => {
      if (!includesPath(this.read.paths, path)) return;
      if (drafts.get(path)) this.sendScenery();
      else this.load();
    };
    drafts.on("change", onDraft);
    const listener = document.onDidChange(
      () => isSame(this.findReferences(), this.references) || this.load(),
    );
    panel.onDidChangeViewState(() => this.sendScenery());
    panel.onDidDispose(() => {
      this.isClosed = true;
      drafts.off("change", onDraft);
      vscode.Disposable.from(listener, ...this.watchers).dispose();
    });
    void this.followCameras();
  }

  async receive(message: FromEditor): Promise<void> {
    if (message.type === "ready") {
      this.sent = undefined;
      this.cameras = [];
      this.load();
    } else if (message.type === "editPicture") {
      const path = this.read.paths[message.index];
      if (path) await openWith(uriOf(path), "sprite");
    } else if (message.type === "action" && message.action === "addTileset")
      await this.addTileset();
  }

  private get map(): MapContent | undefined {
    return this.document.shared.content as MapContent | undefined;
  }

  private post(message: ToEditor): void {
    if (!this.isClosed) void this.panel.webview.postMessage(message);
  }

  private findReferences(): References {
    const layers = listLayers(this.map ?? {}).map(({ layer }) => layer);
    const templates = layers.flatMap(({ objects = [] }) =>
      objects.flatMap(({ template }) => template ?? []),
    );
    const images = layers.flatMap(({ image }) => image || []);
    return { tilesets: this.map?.tilesets ?? [], images, templates: [...new Set(templates)] };
  }

  private load(): void {
    this.references = this.findReferences();
    this.formats
      .call("scenery", this.references, this.document.uri.fsPath)
      .then(({ files, ...read }) => {
        vscode.Disposable.from(...this.watchers.splice(0)).dispose();
        if (this.isClosed) return;
        this.watchers = [...new Set(files)].map((file) =>
          watchFile(uriOf(file), () => this.load()),
        );
        this.read = read;
        this.sendScenery();
      }, showError);
  }

  private sendScenery(): void {
    if (!this.panel.visible) return;
    const { scenery, paths, problem } = this.read;
    const { drafts } = this.panels.services;
    const pictures = scenery?.pictures.map(
      (saved, at) => (drafts.get(paths[at])?.content as Grid) ?? saved,
    );
    const next = scenery && { ...scenery, pictures: pictures! };
    this.post({ type: "scenery", patch: diff(this.sent, next), problem });
    this.sent = next;
  }

  private async followCameras(): Promise<void> {
    const { fsPath } = this.document.uri;
    while (!this.isClosed) {
      const games = this.panel.visible
        ? this.panels.all.filter(({ files }) => includesPath(files, fsPath))
        : [];
      const views = games.map(async ({ supervisor, entry }): Promise<Rect | undefined> => {
        const maps = await supervisor.ask("mapsInView").catch(() => undefined);
        return maps?.[fileId(pathFrom(dirname(entry!), fsPath))];
      });
      const cameras = (await Promise.all(views)).filter((view) => view !== undefined);
      if (!isSame(cameras, this.cameras)) this.post({ type: "cameras", cameras });
      this.cameras = cameras;
      await new Promise((resolve) => setTimeout(resolve, CAMERA_MS));
    }
  }

  private async addTileset(): Promise<void> {
    const { uri } = this.document;
    const picked = await pickAsset("sprite", "Which picture has the tiles?", uri);
    if (!picked) return;
    const name = basename(picked.fsPath);
    const opened = this.formats.call("open", "sprite", await vscode.workspace.fs.readFile(picked));
    const { content } = await opened.catch(({ message }: Error) =>
      Promise.reject(new Error(`${name}: ${message}`)),
    );
    const { width, height } = (this.panels.services.drafts.get(picked.fsPath)?.content ??
      content) as Grid;
    const map = this.map!;
    const { tilewidth, tileheight } = map;
    const [columns, rows] = [Math.floor(width / tilewidth), Math.floor(height / tileheight)];
    if (columns * rows === 0) {
      throw new Error(
        `${name} is ${width}×${height}, which is smaller than one of the map's ${tilewidth}×${tileheight} tiles.`,
      );
    }
    if (this.read.problem)
      throw new Error(`No tileset can be added to the map while ${this.read.problem}`);
    const { tilesets = [], pictures = [] } = this.sent ?? {};
    const ends = tilesets.map((each: Scenery["tilesets"][number] & MapParts) => {
      // Its picture may have grown since its tiles were counted.
      const picture = pictures[each.pictureIndex ?? -1] ?? { width: 0, height: 0 };
      const across = Math.max(recordedColumns(each), columnsIn(each, picture.width));
      return each.firstgid - 1 + Math.max(tilesIn(each), across * rowsIn(each, picture.height));
    });
    const used = Math.max(0, ...ends);
    const firstgid = Math.ceil(used / TILESET_STEP) * TILESET_STEP + 1;
    if (firstgid + columns * rows - 1 > MAX_TILE)
      throw new Error(`With ${name}, the map would have more than ${MAX_TILE} tiles.`);
    const tileset = {
      firstgid,
      name: name.replace(/\.png$/i, ""),
      image: pathFrom(dirname(uri.fsPath), picked.fsPath),
      imagewidth: width,
      imageheight: height,
      tilewidth,
      tileheight,
      columns,
      tilecount: columns * rows,
      margin: 0,
      spacing: 0,
    };
    this.document.edit({ ...map, tilesets: [...map.tilesets, tileset] }, "Add Tileset");
    this.panel.reveal();
  }
}
