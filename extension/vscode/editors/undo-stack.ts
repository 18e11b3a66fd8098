/**
 * Follows VS Code's undo stack of one document, which goes by places and not by edits. So an undo takes back the
 * newest step, though on a slow link VS Code may name an older one, as it has not yet heard of the newest.
 */
export class UndoStack<Step> {
  private readonly steps: Step[];
  private at = 0;
  private savedAt = 0;

  constructor(first: Step) {
    this.steps = [first];
  }

  /** Whether VS Code shows no dirty mark. It keeps the saved place even when another edit has come to be there. */
  get looksSaved(): boolean {
    return this.at === this.savedAt;
  }

  /** Those that a redo leads to. */
  get undone(): Step[] {
    return this.steps.slice(this.at + 1);
  }

  push(from: Step, to: Step): void {
    this.steps.splice(this.current, Infinity, from, to);
    this.at = this.steps.length - 1;
  }

  /** Puts a step in the place of the newest. It refuses, and returns false, if that has been saved or has a redo. */
  amend(step: Step): boolean {
    if (this.at === 0 || this.looksSaved || this.at !== this.steps.length - 1) return false;
    this.steps[this.at] = step;
    return true;
  }

  undo(): Step {
    return this.steps[(this.at = Math.max(this.current - 1, 0))];
  }

  /** A redo that has crossed a new edit changes nothing, but has its place. */
  redo(): Step {
    this.at++;
    return (this.steps[this.at] ??= this.steps[this.at - 1]);
  }

  save(): void {
    this.savedAt = this.at;
  }

  revert(saved: Step): void {
    this.at = this.savedAt;
    this.steps.splice(this.current, Infinity, saved);
  }

  /** A revert goes to the saved place even if the stack has since become shorter than that. */
  private get current(): number {
    return Math.min(this.at, this.steps.length - 1);
  }
}
