import type { Queries, Query, Reply } from "../protocol/queries";
import type { GameProcess } from "../node/game-process";

const GONE = "The game's process has ended, and its history with it.";

/** Questions to a game process that it has not yet answered. */
export class PendingQueries {
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private lastId = 0;

  ask<Name extends keyof Queries>(
    process: GameProcess | undefined,
    name: Name,
    args: Parameters<Queries[Name]>,
  ): Promise<ReturnType<Queries[Name]>> {
    return new Promise((resolve, reject) => {
      if (!process) throw new Error(GONE);
      const query: Query = { type: "query", id: ++this.lastId, name, args };
      this.waiting.set(query.id, (reply) => {
        if ("error" in reply) reject(new Error(reply.error));
        else resolve(reply.value as ReturnType<Queries[Name]>);
      });
      process.send(query);
    });
  }

  settle(reply: Reply): void {
    this.waiting.get(reply.id)?.(reply);
    this.waiting.delete(reply.id);
  }

  abandon(): void {
    for (const id of this.waiting.keys()) this.settle({ type: "reply", id, error: GONE });
  }
}
