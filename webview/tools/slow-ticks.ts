import slowIcon from "@vscode/codicons/src/icons/watch.svg";
import type { SlowStretch } from "../../extension/protocol/tools/picture";
import { element } from "../dom";
import type { ToolPage } from "./tool-page";

/** Marks the slow ticks on the time bar, and tells the times of one that the game is paused at. */
export function addSlowTicks(page: ToolPage): void {
  const goBack = page.addButton("Go to Previous Slow Tick", slowIcon, () =>
    page.run("previousSlowTick"),
  );
  const times = element("span", { id: "slow-times", role: "status" });
  page.buttons.append(times);
  let stretches: SlowStretch[] = [];
  const marks: HTMLElement[] = [];

  const showTimes = (): void => {
    const { paused, tick } = page.moment ?? {};
    const stretch = paused && stretches.find(({ worst }) => worst.tick === tick);
    const text = stretch ? describe(stretch) : "";
    if (times.textContent !== text) times.title = times.textContent = text;
  };

  page.onMoment(showTimes);
  page.onView("slowTicks", (view = []) => {
    stretches = view;
    for (const mark of marks.splice(view.length)) mark.remove();
    view.forEach((stretch, index) => {
      const mark = (marks[index] ??= page.marks.appendChild(element("i", { className: "slow" })));
      mark.title = describe(stretch);
      mark.onclick = () => page.send({ type: "seek", tick: stretch.worst.tick });
      page.mark(mark, stretch.from, stretch.to);
    });
    goBack.classList.toggle("marked", view.length > 0);
    page.followHistory();
    showTimes();
  });
}

function describe({ from, to, worst: { tick, updateMs, drawMs } }: SlowStretch): string {
  const which = from === to ? `Slow tick ${tick}` : `Slow ticks ${from} to ${to}, at worst ${tick}`;
  return `${which}: update ${updateMs.toFixed(1)} ms, draw ${drawMs.toFixed(1)} ms`;
}
