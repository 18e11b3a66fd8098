// All the pages of a room are the same build, so a host offers the code that its guests have, and sends none.
import type { Offer } from "../../protocol/relay-messages";
import type { GameProgram } from "../../protocol/sandbox-messages";
import type { CodePolicy } from "../guest/match-client";
import type { Programs } from "../relay/guest-line";

/** What the game's Worker passes to the relay in place of its code. */
export const SHARED_PROGRAM: GameProgram = { id: 1, script: new Uint8Array(), assets: {} };
/** The name of that program's files in an offer. */
const FILE = "0";

/** A guest fetches nothing, whatever it is offered. The page then runs its own code. */
export const OWN_CODE_ONLY: CodePolicy = {
  own: new Map([[FILE, new Uint8Array()]]),
  mayRun: () => false,
};

export class SharedPrograms implements Programs {
  offer: Offer = { type: "offer" };

  put(program: GameProgram | undefined): void {
    const file: [string, number] = [FILE, 1];
    this.offer = { type: "offer", program: program && { id: program.id, files: [file, file] } };
  }

  parts(): undefined {
    return undefined;
  }
}
