// The entry of the `framepull` command.
import { Command } from "commander";
import { version } from "../../package.json";
import { DEFAULT_PORT } from "../match/invite";
import { MAX_LAG_MS, MAX_PLAYERS, MAX_SCALE } from "../protocol/limits";
import { parseHold, wholeNumber } from "./arguments";
import { exportGame } from "./export";
import { newGame } from "./new";
import { play } from "./play";
import { replay } from "./replay";
import { run } from "./run";
import { AlreadyReported, serve } from "./serve";

const GAME = "a game's folder or entry file, or a built-in game's id";

const program = new Command("framepull").description("Runs Framepull games.").version(version);

program
  .command("new")
  .description("make a game's folder from a template")
  .argument("<folder>", "a folder that is new or empty")
  .option(
    "--template <name>",
    "blank, platformer, adventure, sumo, or a built-in game's id",
    "blank",
  )
  .action(newGame);

/** Adds a command that can write pictures of its game. */
const picturing = (name: string): Command =>
  program
    .command(name)
    .option("--png <file>", "write the final picture")
    .option("--gif <file>", "write the last 10 seconds")
    .option(
      "--scale <factor>",
      "enlarge the picture and the GIF by this",
      wholeNumber(MAX_SCALE, 1),
    );

picturing("run")
  .description("run a game with no window, and print its final state as JSON")
  .argument("<game>", GAME)
  .requiredOption("--ticks <count>", "how many ticks to run", wholeNumber(Number.MAX_SAFE_INTEGER))
  .option("--seed <number>", "the seed of the game's randomness", wholeNumber(2 ** 32 - 1), 0)
  .option("--hold <key@from-to>", "hold a key in these ticks, as in ArrowRight@0-9", parseHold)
  .option(
    "--bots <count>",
    "how many bots join (default: the game's soloBots)",
    wholeNumber(MAX_PLAYERS),
  )
  .option("--record <file>", "write a replay")
  .action(run);

picturing("replay")
  .description("run a replay, and print its final state; fail at the first tick that diverges")
  .argument("<game>", GAME)
  .argument("<file>", "a replay, or a bug report")
  .option("--ticks <count>", "stop after this many ticks", wholeNumber(Number.MAX_SAFE_INTEGER))
  .action(replay);

program
  .command("export")
  .description("write one HTML file that plays offline, or a zip of it for itch.io")
  .argument("<game>", GAME)
  .requiredOption("--out <file>", "the file to write, ending in .html or .zip")
  .option("--rewind", "give the page the editor's toolbar, with rewind, restart and stats")
  .action(exportGame);

const PORT = "the port; if it is busy, or 0, a free one is taken";

program
  .command("play")
  .description("serve a game to a browser, with hot reload")
  .argument("<game>", GAME)
  .option("--port <port>", PORT, wholeNumber(65535), DEFAULT_PORT)
  .action(play);

program
  .command("serve")
  .description("host a match, and print its invite link")
  .argument("<game>", GAME)
  .option("--port <port>", PORT, wholeNumber(65535), DEFAULT_PORT)
  .option("--host <address>", "the address to listen on, or 0.0.0.0 for all (default: loopback)")
  .option("--bots <count>", "how many bots to add", wholeNumber(MAX_PLAYERS), 0)
  .option(
    "--lag <ms>",
    "a round trip to add for each guest, to try a slow link",
    wholeNumber(MAX_LAG_MS),
    0,
  )
  .option("--url <address>", "the address of a tunnel or proxy to the port, for the link")
  .action(serve);

// Whoever reads the output may stop early, as `head` does.
process.stdout.on("error", () => process.exit());

program.parseAsync().catch((error: Error) => {
  if (!(error instanceof AlreadyReported)) console.error(error.message);
  process.exitCode = 1;
});
