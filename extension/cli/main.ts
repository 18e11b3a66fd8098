// The entry of the `framepull` command.
import { Command } from "commander";
import { version } from "../../package.json";
import { parseHold, wholeNumber } from "./arguments";
import { run } from "./run";

const GAME = "a built-in game's id, or a game's entry file";

const program = new Command("framepull").description("Runs Framepull games.").version(version);

program
  .command("run")
  .description("run a game with no window, and print its final state as JSON")
  .argument("<game>", GAME)
  .requiredOption("--ticks <count>", "how many ticks to run", wholeNumber(Number.MAX_SAFE_INTEGER))
  .option("--seed <number>", "the seed of the game's randomness", wholeNumber(2 ** 32 - 1), 0)
  .option("--hold <key@from-to...>", "hold a key in these ticks, as in ArrowRight@0-9", parseHold)
  .option("--png <file>", "write the final picture")
  .action(run);

// Whoever reads the output may stop early, as `head` does.
process.stdout.on("error", () => process.exit());

program.parseAsync().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
