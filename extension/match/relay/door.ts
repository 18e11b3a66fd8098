import {
  HelloHeaderSchema,
  HelloSchema,
  PROTOCOL_VERSION,
  type Hello,
} from "../../protocol/guest-messages";
import { parse } from "../../protocol/schemas";
import { every, type Clock } from "../clock";
import type { Connection } from "./connection";
import type { MatchCode } from "./match-code";

const CHECK_MS = 250;

/** Lets through only the connections whose first message has the match's code, and keeps checking that they are alive. */
export class Door {
  private readonly admitted = new Set<Connection>();
  private readonly stopChecking: () => void;

  /** `admit` gets each connection that has given the code, or an earlier code of the match. It must take it or refuse it. */
  constructor(
    clock: Clock,
    readonly code: MatchCode,
    private readonly admit: (connection: Connection, hello: Hello) => void,
  ) {
    this.stopChecking = every(clock, CHECK_MS, () => {
      for (const connection of this.admitted)
        if (connection.closed) this.admitted.delete(connection);
        else connection.check();
    });
  }

  /** Waits for a connection's hello. The caller ends a connection for which `onPassed` is not called in time. */
  greet(connection: Connection, onPassed: () => void): void {
    connection.onMessage = (message) => {
      const header = parse(HelloHeaderSchema, message);
      const hello = parse(HelloSchema, message);
      if (!header) return false;
      if (!this.code.judge(header.code)) connection.refuse("code");
      else if (header.protocol !== PROTOCOL_VERSION) connection.refuse("protocol");
      else if (!hello) return false;
      else {
        onPassed();
        this.admitted.add(connection);
        connection.onMessage = () => false;
        this.admit(connection, hello);
      }
      return true;
    };
  }

  /** Tells everyone that the match has ended. */
  close(): void {
    this.stopChecking();
    for (const connection of this.admitted) connection.refuse("ended");
  }
}
