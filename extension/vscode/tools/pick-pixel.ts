import type { PickAction } from "../../protocol/tools/picture";
import type { GamePanel } from "../game-panel";
import { showSource } from "../show-source";

/** With no action, it opens the tool. */
export async function pickPixel(game: GamePanel, action?: PickAction): Promise<void> {
  const { tools, panel, supervisor } = game;
  if (action === "close") return tools.show("pick");
  if (action && "call" in action) {
    const place = tools.view("pick")?.calls[action.call]?.places[action.place];
    return place && showSource(place, panel.viewColumn);
  }
  const before = tools.view("pick");
  const point = action?.at ?? (before && { x: before.x, y: before.y });
  if (!action) panel.reveal();
  try {
    const picked = await supervisor.ask("pickPixel", point);
    // The tool may have been closed meanwhile.
    if (before && !tools.view("pick")) return;
    const calls = picked.calls.map((call) => ({ ...call, places: tools.locate(call.places) }));
    tools.show("pick", { ...picked, calls, takesFocus: !action });
  } catch (error) {
    tools.show("pick");
    throw error;
  }
}
