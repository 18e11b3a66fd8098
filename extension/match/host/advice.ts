import { MAX_ROLLBACK_PLAYERS } from "../../protocol/limits";
import type { Member } from "../../protocol/link-messages";
import { toFailure } from "../../runtime/faults";
import type { Platform } from "../../runtime/platform";
import type { LoadedGame } from "../../simulation/loaded-game";

/** Tells the host what goes wrong for guests, while the match goes on. Each thing is said once for each load of the code. */
export class Advice {
  private readonly said = new Set<string>();

  constructor(private readonly platform: Platform) {}

  /** New code may have mended it all. */
  forget(): void {
    for (const kind of this.said) this.withdraw(kind);
  }

  framesInstead(cause: string): void {
    this.say("netcode", `Guests get frames, so their keys answer late: ${cause}.`);
  }

  drifted(name: string, tick: number): void {
    this.say(
      "drift",
      `${name}'s copy of the game had drifted from yours by tick ${tick}, and was mended. ` +
        "Does draw change the state, or does update read what differs between machines, such as the locale or the time zone?",
    );
  }

  /** `name` is undefined for a watcher. */
  drawThrew(name: string | undefined, error: unknown): void {
    if (!this.isNew("picture")) return;
    const heading = `The picture for ${name ?? "a watcher"} cannot be drawn. The match goes on.`;
    this.platform.send({
      ...toFailure(error, this.platform.describe),
      heading,
      noticeKind: "picture",
    });
  }

  framesNoLonger(): void {
    this.withdraw("netcode");
  }

  /** `isShared` says whether guests are offered the game's code. */
  noteLag(
    { netcode, players, code }: LoadedGame,
    members: Iterable<Member>,
    isShared: boolean,
  ): void {
    const lagging = [...members].find(({ lagMs, role }) => lagMs && role === "player");
    if (!lagging) return this.withdraw("lag");
    const late = `${lagging.name}'s keys answer ${lagging.lagMs} ms late, since you draw their picture.`;
    if (isShared) {
      const causes =
        "They have not accepted the game's code, or on their machine it hangs, throws, keeps drifting or is too slow.";
      return this.say("lag", `${late} ${causes}`);
    }
    if (netcode !== "frames") return;
    const cure = code.view || players > MAX_ROLLBACK_PLAYERS ? "views" : "rollback";
    const also = cure === "views" && !code.view?.predict ? ", and a view with predict" : "";
    this.say(
      "lag",
      `${late} To cure that, add netcode: "${cure}" to defineGame${also}. Guests then receive the game's code.`,
    );
  }

  private withdraw(kind: string): void {
    if (this.said.delete(kind)) this.platform.send({ type: "withdraw", kind });
  }

  private say(kind: string, text: string): void {
    if (this.isNew(kind)) this.platform.send({ type: "notice", notice: { kind, text } });
  }

  private isNew(kind: string): boolean {
    return this.said.size < this.said.add(kind).size;
  }
}
