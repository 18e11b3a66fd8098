import { CANCELLED } from "../protocol/tools";
import { GameError } from "../simulation/game-error";
import type { Simulation } from "../simulation/simulation";
import { compileExpression, findUndefined, type Expression } from "./expression";
import type { Toolbox } from "./toolbox";

interface Condition {
  text: string;
  expression: Expression;
}

/** Where a search has ended: at the tick that it has found, at one that throws, or with neither at the end of the history. */
interface Outcome {
  found?: number;
  throwsAt?: number;
}

/** Finds the first tick of the history at which an expression holds, or else pauses the game when it comes to hold. */
export class PauseWhen {
  /** Set until it has been found. */
  private condition: Condition | undefined;
  private stopWaiting: (() => void) | undefined;

  constructor(private readonly toolbox: Toolbox) {
    // What was found belongs to a run that is over.
    toolbox.on("session", () => this.condition ?? toolbox.show("pauseWhen", undefined));
    // After an edit it may hold in the recorded future, or name a field that is gone.
    toolbox.on("rewrite", (tick) => {
      const { condition } = this;
      if (!condition || !this.stopWaiting) return;
      const hasFuture = tick < toolbox.session.timeline.end;
      toolbox.platform.soon(() => {
        if (condition !== this.condition) return;
        if (hasFuture) this.look(condition, true, tick).catch(() => {});
        else this.showWaiting(condition);
      });
    });
  }

  async start(text: string | undefined, again: boolean = false): Promise<void> {
    const { toolbox } = this;
    const condition = text ? { text, expression: compileExpression(toolbox, text) } : undefined;
    this.end();
    this.condition = condition;
    if (!condition) return toolbox.show("pauseWhen", undefined);
    await this.look(condition, again, again ? toolbox.session.tick : -Infinity);
  }

  /** With `again`, a time counts only if the expression has been false before it. */
  private async look(condition: Condition, again: boolean, from: number): Promise<void> {
    const { toolbox } = this;
    this.stopWaiting?.();
    toolbox.show("pauseWhen", { expression: condition.text, state: "searching" });
    while (condition === this.condition) {
      const test = new Test(condition.expression, again);
      try {
        const { found, throwsAt } = await toolbox.work("pauseWhen", this.search(test, from));
        if (found !== undefined) return this.arrive(condition, found);
        if (test.unknownName && !again) throw new Error(unknownNameText(test.unknownName));
        return this.wait(condition, test, throwsAt);
      } catch (error) {
        // After a save or a restart, the search begins again.
        if ((error as Error).message === CANCELLED) continue;
        this.end();
        toolbox.show("pauseWhen", undefined);
        throw error;
      }
    }
  }

  private *search(test: Test, start: number): Generator<void, Outcome> {
    const { past } = this.toolbox;
    for (let from = start; ; yield) {
      from = Math.min(Math.max(from, past.session.timeline.first), past.end);
      const { to } = past.stretchAfter(from);
      let found: number | undefined;
      try {
        const simulation = past.open(from);
        const visit = (): void => {
          if (found === undefined && test.comesToHold(simulation)) found = simulation.world.tick;
        };
        visit();
        if (past.canRun({ from, to })) past.run(simulation, to, visit);
      } catch (error) {
        if (!(error instanceof GameError)) throw error;
        return { found, throwsAt: error.tick };
      }
      // It ends in the same step as it reaches the present, so that a game that plays does not slip a tick past it.
      const isAtEnd = to === past.end && (from === to || !past.isEditedAt(to));
      if (found !== undefined || isAtEnd) return { found };
      from = to;
    }
  }

  private wait(condition: Condition, test: Test, throwsAt: number | undefined): void {
    const { toolbox } = this;
    const onTick = (): void => {
      const { simulation, tick } = toolbox.session;
      if (test.comesToHold(simulation)) this.arrive(condition, tick);
    };
    toolbox.on("tick", onTick);
    this.stopWaiting = () => {
      toolbox.off("tick", onTick);
      this.stopWaiting = undefined;
    };
    this.showWaiting(condition, throwsAt);
  }

  private showWaiting({ text }: Condition, throwsAt?: number): void {
    const { toolbox } = this;
    const missing = findUndefined(toolbox, text);
    const notes = [
      throwsAt === undefined ? "" : `The search ended at tick ${throwsAt}, where the game throws.`,
      missing ? `${missing} is undefined now.` : "",
    ];
    toolbox.show("pauseWhen", {
      expression: text,
      state: toolbox.session.isReplay ? "never" : "waiting",
      note: notes.join(" ").trim() || undefined,
    });
  }

  private arrive({ text }: Condition, tick: number): void {
    this.end();
    this.toolbox.show("pauseWhen", { expression: text, state: "found", tick });
    this.toolbox.solo.pauseAt(tick);
  }

  private end(): void {
    this.stopWaiting?.();
    this.toolbox.cancel("pauseWhen");
    this.condition = undefined;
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
