import type { Toolbox } from "./toolbox";

/** A tool that stays open, and keeps up with the game. */
export interface Tool {
  onFrame(): void;
  onRewrite(tick: number): void;
  /** The same tool for a game that has restarted, if it still has a meaning there. */
  renew(): Tool | undefined;
  close(): void;
}

/** Holds the open tool of one kind. */
export class ToolSlot<Kind extends Tool> {
  tool: Kind | undefined;

  constructor(toolbox: Toolbox) {
    toolbox.on("frame", () => this.tool?.onFrame());
    toolbox.on("rewrite", (tick) => this.tool?.onRewrite(tick));
    toolbox.on("session", () => this.open(this.tool?.renew() as Kind | undefined));
  }

  open(tool: Kind | undefined): void {
    this.tool?.close();
    this.tool = tool;
    tool?.onFrame();
  }
}
