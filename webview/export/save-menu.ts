import saveIcon from "@vscode/codicons/src/icons/save.svg";
import { formatCopy, readCopy, type SaveOwner } from "../../extension/runtime/saves/save-copy";
import { button, element, iconButton } from "../dom";
import type { Presenter } from "../presenter";
import type { BrowserSaves } from "./browser-saves";
import { download, showCard } from "./page-card";

const MAY_FORGET = "This browser may forget your progress.";

/** Lets the player of an exported page download the saved data as a file, and load such a file again. */
export class SaveMenu {
  private readonly tool = iconButton("Saved data", saveIcon, () => this.open());
  private readonly picker = element("input", { type: "file", hidden: true });
  private readonly mayForget = forgetsStorage();

  /** A game that `mentionsSaves` has the button from the start, since its player may bring a save. Any other gets it once it has data. */
  constructor(
    private readonly presenter: Presenter,
    private readonly saves: BrowserSaves,
    private readonly game: { title: string; mentionsSaves: boolean; restart(): void },
  ) {
    const { tool, picker } = this;
    tool.hidden = !game.mentionsSaves;
    presenter.toolbar.add(tool);
    document.body.append(picker);
    picker.onchange = () => {
      const [file] = picker.files!;
      if (file) void this.check(file);
      // Else the same file could not be chosen twice.
      picker.value = "";
    };
    saves.on("change", () => (tool.hidden = false));
    saves.on("failing", (text) => text && tool.classList.add("marked"));
    saves.onFirstWrite = () => {
      tool.hidden = false;
      if (!this.mayForget) return;
      tool.classList.add("marked");
      presenter.cards.tell(
        MAY_FORGET,
        button("Keep It…", () => this.open()),
      );
    };
  }

  private get owner(): SaveOwner {
    return { keys: this.saves.names, title: this.game.title };
  }

  private open(problem?: string): void {
    const hasData = this.saves.values.size > 0;
    const text = !hasData
      ? "Nothing is saved here yet. If you have downloaded a save, you can load it."
      : this.mayForget || this.tool.matches(".marked")
        ? `${MAY_FORGET} Download a save before you leave, and load it when you are back.`
        : "Your progress is kept in this browser. Download a save to keep a copy, or to play on elsewhere.";
    this.show(
      problem ? `${problem} Nothing has changed.` : text,
      problem ? "error" : "",
      hasData ? button("Download Save", () => this.download()) : "",
      button("Load Save…", () => this.picker.click(), hasData ? "secondary" : ""),
      button("Close", () => this.close(), "secondary"),
    );
  }

  private download(): void {
    const text = formatCopy(this.saves.values, this.owner);
    download(`${this.game.title} save.json`, text, "application/json");
  }

  private async check(file: File): Promise<void> {
    let values: Map<string, string>;
    try {
      values = await readCopy(file, this.owner);
    } catch (error) {
      return this.open((error as Error).message);
    }
    const load = (): void => {
      this.saves.replace(values);
      this.game.restart();
      this.close();
    };
    const loss = this.saves.values.size > 0 ? " It replaces what is saved here." : "";
    this.show(
      `Start the game again with “${file.name}”?${loss}`,
      "",
      button("Load", load),
      button("Cancel", () => this.open(), "secondary"),
    );
  }

  private show(text: string, className: string, ...actions: (HTMLElement | string)[]): void {
    showCard(this.presenter, "Saved data", text, className, ...actions);
  }

  private close(): void {
    this.presenter.showMenu(undefined);
  }
}

/** On an iPhone or an iPad, every browser soon forgets what a frame from another site has stored. */
function forgetsStorage(): boolean {
  // An iPad calls itself a Mac, but no Mac has a touch screen.
  const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  // Only a frame of the same origin can see its own element.
  return isIos && window !== top && !frameElement;
}
