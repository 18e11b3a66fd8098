import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { writeGame } from "../bundler/templates";
import { DIST_FOLDER } from "./find-game";

/** The game's title is its folder's name, with capitals and spaces. */
export async function newGame(name: string, { template }: { template: string }): Promise<void> {
  const templates = readdirSync(join(DIST_FOLDER, "templates"));
  if (!templates.includes(template)) {
    throw new Error(`There is no template "${template}". There are: ${templates.join(", ")}.`);
  }
  const folder = resolve(name);
  const words = basename(folder)
    .replace(/[-_\s]+/g, " ")
    .trim();
  const title = words.replace(/(?<=^| )./gu, (letter) => letter.toUpperCase());
  await writeGame(DIST_FOLDER, template, folder, title);
  // A package that is installed in a project has its command on PATH only under npx.
  const command = process.env.npm_command === "exec" ? "npx framepull" : "framepull";
  const game = /^[\w./\\-]+$/.test(name) ? name : `"${name}"`;
  console.log(`${title} is ready. Play it with:\n  ${command} play ${game}`);
}
