import type { GameMessage, GuestOrder, Script } from "../../protocol/runtime-messages";
import { ViewGuest } from "../../match/guest/view-guest";
import { loadScript } from "../../node/load-script";
import { afterBacklog, deflate, nowMs } from "./platform";

/** Draws a match's views in a guest's own process. Whatever throws here ends the connection. */
export class GuestHost {
  private readonly guest: ViewGuest;
  private readonly answerSoon = afterBacklog(() => this.guest.answerPulls());

  constructor(send: (message: GameMessage) => void, script: Script) {
    this.guest = new ViewGuest({ send, deflate, nowMs }, loadScript(script));
  }

  receive(order: GuestOrder): void {
    const { guest } = this;
    switch (order.type) {
      case "view":
        return guest.takeView(order.bytes);
      case "stage":
        return guest.takeStage(order.stage);
      case "reset":
        return guest.restart();
      case "ready":
        return guest.greet();
      case "pull":
        guest.takePull(order);
        return this.answerSoon();
    }
  }
}
