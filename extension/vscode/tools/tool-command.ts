import { CANCELLED } from "../../protocol/tools";
import type { GamePanel } from "../game-panel";
import { showError } from "../plain-text";

/** By name, the commands of some tools. The palette gives no arguments. A button of the panel, or a row of a view, may. */
export type ToolCommands = Record<string, (game: GamePanel, ...args: never[]) => unknown>;

/** Runs a tool's command, and shows its error unless it was only given up. */
export async function runTool(run: () => unknown): Promise<void> {
  try {
    await run();
  } catch (error) {
    if ((error as Error).message !== CANCELLED) showError(error);
  }
}
