import { EventEmitter } from "eventemitter3";
import type { SavedChanges, SavedEntries } from "../../protocol/record";
import { idKey } from "../../runtime/saves/save-format";
import type { SaveEvents, Saves } from "../../runtime/saves/saves";
import type { GameSource } from "../game-source";
import { idPath, moveSave, placeKeys, placePath } from "./save-paths";
import { SaveStore } from "./save-store";

interface OpenStore {
  id: string | undefined;
  store: SaveStore;
}

/** An open game's saved data. Which file that is depends on its id, which its code gives, and its place. */
export class GameSaves extends EventEmitter<SaveEvents> implements Saves {
  private current: OpenStore | undefined;
  /** Calls take effect in their order, so that no change lands in the file of the wrong id. */
  private queue: Promise<unknown> = Promise.resolve();

  /** `onLost` is told if a file is closed with changes that could not be written. */
  constructor(
    private readonly folder: string,
    private source: GameSource,
    private readonly onLost?: (text: string) => void,
  ) {
    super();
  }

  open(id: string | undefined): Promise<SavedEntries> {
    return this.enqueue(async () => {
      if (this.current?.id !== id) await this.closeStore();
      const { store } = this.current ?? this.openStore(id);
      await store.opened;
      return store.entries;
    });
  }

  get name(): string {
    const id = this.current?.id;
    return id === undefined ? placeKeys(this.source).key : idKey(id);
  }

  write(changes: SavedChanges): void {
    void this.enqueue(() => this.current?.store.write(changes));
  }

  /** The game's entry file has moved. */
  move(from: string, to: string): Promise<void> {
    return this.enqueue(async () => {
      const { current } = this;
      await this.closeStore();
      try {
        await moveSave(this.folder, from, to);
        this.source = { entry: to };
      } finally {
        if (current) await this.openStore(current.id).store.opened;
      }
    });
  }

  close(): Promise<void> {
    return this.enqueue(() => this.closeStore());
  }

  private enqueue<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private openStore(id: string | undefined): OpenStore {
    const byPlace = placePath(this.folder, this.source);
    const store =
      id === undefined ? new SaveStore(byPlace) : new SaveStore(idPath(this.folder, id), byPlace);
    store.on("change", (changes) => this.emit("change", changes));
    store.on("damaged", (text) => this.emit("damaged", text));
    store.on("failing", (text) => this.emit("failing", text));
    return (this.current = { id, store });
  }

  private async closeStore(): Promise<void> {
    const store = this.current?.store;
    this.current = undefined;
    const cause = await store?.close();
    if (cause) this.onLost?.(`${cause} Its latest changes were not saved.`);
    this.emit("failing", undefined);
  }
}
