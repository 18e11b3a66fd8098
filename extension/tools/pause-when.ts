import { CANCELLED } from "../protocol/tools";
import { GameError } from "../simulation/game-error";
import type { Simulation } from "../simulation/simulation";
import { compileExpression, type Expression } from "./expression";
import type { Toolbox } from "./toolbox";

interface Condition {
  text: string;
  expression: Expression;
}

/** Finds the first tick of the history at which an expression holds, or else pauses the game when it comes to hold. */
export class PauseWhen {
  private condition: Condition | undefined;
  private stopWaiting: (() => void) | undefined;

  constructor(private readonly toolbox: Toolbox) {}

  async start(text: string | undefined, again: boolean = false): Promise<void> {
    const { toolbox } = this;
    const condition = text ? { text, expression: compileExpression(toolbox, text) } : undefined;
    this.stopWaiting?.();
    toolbox.cancel("pauseWhen");
    this.condition = condition;
    if (!condition) return toolbox.show("pauseWhen", undefined);
    toolbox.show("pauseWhen", { expression: condition.text, state: "searching" });
    const from = again ? toolbox.session.tick : undefined;
    while (condition === this.condition) {
      const test = new Test(condition.expression, again);
      try {
        const tick = await toolbox.work("pauseWhen", this.search(test, from));
        if (tick !== undefined) return this.arrive(condition, tick);
        if (test.unknownName) throw new Error(unknownNameText(test.unknownName));
        return this.wait(condition, test);
      } catch (error) {
        // After a save or a restart, the search begins again.
        if ((error as Error).message === CANCELLED) continue;
        toolbox.show("pauseWhen", undefined);
        throw error;
      }
    }
  }

  private *search(test: Test, start: number = -Infinity): Generator<void, number | undefined> {
    const { past } = this.toolbox;
    const { timeline } = past.session;
    for (let from = start, isLast = false; !isLast; yield) {
      from = Math.min(Math.max(from, timeline.first), timeline.end);
      const stretch = past.stretchAfter(from);
      let found: number | undefined;
      try {
        const simulation = past.open(from);
        const visit = (): void => {
          if (found === undefined && test.comesToHold(simulation)) found = simulation.world.tick;
        };
        visit();
        if (past.canRun(stretch)) past.run(simulation, stretch.to, visit);
      } catch (error) {
        // New code may throw in the recorded future, which then ends there.
        if (!(error instanceof GameError)) throw error;
        return found;
      }
      // It ends in the same step as it reaches the present, so that a game that plays does not slip a tick past it.
      isLast =
        found !== undefined ||
        (stretch.to === timeline.end && (from === stretch.to || !past.isEditedAt(stretch.to)));
      if (isLast) return found;
      from = stretch.to;
    }
    return undefined;
  }

  private wait(condition: Condition, test: Test): void {
    const { toolbox } = this;
    const onTick = (): void => {
      const { simulation, tick } = toolbox.session;
      if (test.comesToHold(simulation)) this.arrive(condition, tick);
    };
    toolbox.on("tick", onTick);
    this.stopWaiting = () => void toolbox.off("tick", onTick);
    toolbox.show("pauseWhen", { expression: condition.text, state: "waiting" });
  }

  private arrive({ text }: Condition, tick: number): void {
    this.stopWaiting?.();
    this.toolbox.show("pauseWhen", { expression: text, state: "found", tick });
    this.toolbox.solo.pauseAt(tick);
  }
}

/** An expression that throws does not hold, as `boss.hp < 10` does not before there is a boss. */
class Test {
  private hasRun = false;
  private error: unknown;

  /** While `hasHeld`, the expression must stop holding before it counts. */
  constructor(
    private readonly expression: Expression,
    private hasHeld: boolean,
  ) {}

  /** Set if a name that the game does not have has kept it from ever giving an answer. */
  get unknownName(): ReferenceError | undefined {
    return !this.hasRun && this.error instanceof ReferenceError ? this.error : undefined;
  }

  comesToHold(simulation: Simulation): boolean {
    const { hasHeld } = this;
    try {
      this.hasHeld = !!this.expression(simulation);
      this.hasRun = true;
    } catch (error) {
      [this.hasHeld, this.error] = [false, error];
    }
    return this.hasHeld && !hasHeld;
  }
}

function unknownNameText({ message }: ReferenceError): string {
  const [name] = message.split(" ");
  return `The game has no ${name}. If the state gets that field later, write state.${name}.`;
}
