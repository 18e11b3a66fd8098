// Both ends of a query: a question to a runtime, with an id that its reply names.
import type { Queries, Query, Reply } from "../protocol/queries";

const GONE = "The game's process has ended, and its history with it.";

export function answerQuery(answers: Partial<Queries>, { id, name, args }: Query): Reply {
  try {
    return { type: "reply", id, value: Reflect.apply(answers[name]!, answers, args) };
  } catch (error) {
    return { type: "reply", id, error: (error as Error).message };
  }
}

/** The queries that a runtime has not yet answered. */
export class PendingQueries {
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private lastId = 0;

  ask<Name extends keyof Queries>(
    runtime: { send(query: Query): void } | undefined,
    name: Name,
    args: Parameters<Queries[Name]>,
  ): Promise<ReturnType<Queries[Name]>> {
    return new Promise((resolve, reject) => {
      if (!runtime) throw new Error(GONE);
      const query: Query = { type: "query", id: ++this.lastId, name, args };
      this.waiting.set(query.id, (reply) => {
        if ("error" in reply) reject(new Error(reply.error));
        else resolve(reply.value as ReturnType<Queries[Name]>);
      });
      runtime.send(query);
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
