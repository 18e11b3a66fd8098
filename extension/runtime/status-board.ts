import type { Notice, Status } from "../protocol/status";

/** What there is to say about a game besides its frames. */
export class StatusBoard {
  private current: Status = { type: "status", buildErrors: [], notices: [], ended: false };
  private readonly dismissed = new Map<string, string>();

  constructor(private readonly onChange: (status: Status) => void) {}

  get status(): Status {
    return this.current;
  }

  /** A notice that was dismissed stays away until its text changes. */
  post(notice: Notice): void {
    if (this.dismissed.get(notice.kind) === notice.text) return;
    const others = this.current.notices.filter(({ kind }) => kind !== notice.kind);
    this.update({ notices: [...others, notice] });
  }

  withdraw(...kinds: string[]): void {
    this.update({ notices: this.current.notices.filter(({ kind }) => !kinds.includes(kind)) });
  }

  /** Withdraws notices, and lets them be shown again even if they were dismissed. */
  forget(...kinds: string[]): void {
    for (const kind of kinds) this.dismissed.delete(kind);
    this.withdraw(...kinds);
  }

  dismiss(kind: string): void {
    const notice = this.current.notices.find((other) => other.kind === kind);
    if (notice) this.dismissed.set(kind, notice.text);
    this.withdraw(kind);
  }

  update(change: Partial<Status>): void {
    const changed = { ...this.current, ...change };
    if (JSON.stringify(changed) === JSON.stringify(this.current)) return;
    this.onChange((this.current = changed));
  }
}
