// Both ends of a request to another process or a Worker: a call by name, with an id that its reply names.

/** The functions that one end offers. */
type Calls<Offered> = Record<keyof Offered, (...args: never[]) => unknown>;

export interface Request<Offered extends Calls<Offered>> {
  type: "query";
  id: number;
  name: keyof Offered;
  args: unknown[];
}

export type Reply = { type: "reply"; id: number } & ({ value: unknown } | { error: string });

/** The value is a promise if the function gives one. */
export function answer<Offered extends Calls<Offered>>(
  offered: Partial<Offered>,
  { id, name, args }: Request<Offered>,
): Reply {
  try {
    return { type: "reply", id, value: Reflect.apply(offered[name]!, offered, args) };
  } catch (error) {
    return { type: "reply", id, error: (error as Error).message };
  }
}

/** The same reply, once its value is no longer a promise. */
export async function settled(reply: Reply): Promise<Reply> {
  try {
    return "value" in reply ? { ...reply, value: await reply.value } : reply;
  } catch (error) {
    return { type: "reply", id: reply.id, error: (error as Error).message };
  }
}

/** The requests that have not yet been answered. */
export class Requests<Offered extends Calls<Offered>> {
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private lastId = 0;

  get isIdle(): boolean {
    return this.waiting.size === 0;
  }

  ask<Name extends keyof Offered>(
    receiver: { send(request: Request<Offered>): void },
    name: Name,
    args: Parameters<Offered[Name]>,
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    return new Promise((resolve, reject) => {
      const id = ++this.lastId;
      this.waiting.set(id, (reply) =>
        "error" in reply ? reject(new Error(reply.error)) : resolve(reply.value as never),
      );
      receiver.send({ type: "query", id, name, args });
    });
  }

  settle(reply: Reply): void {
    this.waiting.get(reply.id)?.(reply);
    this.waiting.delete(reply.id);
  }

  /** Rejects them all, as when the other end is gone. */
  abandon(error: string): void {
    for (const id of this.waiting.keys()) this.settle({ type: "reply", id, error });
  }
}
