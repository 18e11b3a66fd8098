import { listBuiltInGames } from "../../node/game-source";
import type { Panels } from "../panels";
import { builtInChoice, pickGame } from "./pick-game";

/** Given a built-in game's id, as from a keybinding or a link, it opens that game at once. */
export async function playGame(panels: Panels, id: unknown): Promise<void> {
  const { distFolder } = panels.services;
  const named = (await listBuiltInGames(distFolder)).find((game) => game.id === id);
  if (typeof id === "string" && !named) throw new Error(`There is no built-in game "${id}".`);
  const choice = named ? builtInChoice(named) : await pickGame(distFolder, "Pick a game to play");
  if (choice) panels.show({ source: choice.source, authoring: false }, choice.title);
}
