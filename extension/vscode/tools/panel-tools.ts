import * as vscode from "vscode";
import { placeFinder } from "../../node/source-places";
import type { Place } from "../../protocol/status";
import type { ToolView, ToolViews } from "../../protocol/tools";
import type { ScriptPlace } from "../../protocol/tools/script-place";
import type { Supervisor } from "../../runtime/supervisor";

/** A panel's side of the rewind tools. It keeps what they show, since a hidden page is destroyed. */
export class PanelTools {
  private readonly changed = new vscode.EventEmitter<keyof ToolViews | undefined>();
  readonly onDidChange = this.changed.event;
  private views: Partial<ToolViews> = {};

  constructor(
    private readonly supervisor: Supervisor,
    private readonly present: (message: ToolView) => void,
  ) {
    supervisor.on("view", ({ name, view }) => this.show(name, view));
  }

  view<Name extends keyof ToolViews>(name: Name): ToolViews[Name] | undefined {
    return this.views[name];
  }

  /** Replaces what a tool shows, or with no view takes it away. With no name, it takes all away. */
  show<Name extends keyof ToolViews>(name: Name | undefined, view?: ToolViews[Name]): void {
    this.views = name ? { ...this.views, [name]: view } : {};
    this.present({ type: "view", name, view });
    this.changed.fire(name);
  }

  /** For a page that has just loaded. */
  showAll(): void {
    for (const name of Object.keys(this.views) as (keyof ToolViews)[])
      this.present({ type: "view", name, view: this.views[name] });
  }

  /** The places in source files. It drops those that have none, and so all of a built-in game's. */
  locate(places: ScriptPlace[]): (Place & ScriptPlace)[] {
    const { bundle } = this.supervisor;
    return bundle ? places.flatMap((place) => placeFinder(bundle)(place) ?? []) : [];
  }
}
