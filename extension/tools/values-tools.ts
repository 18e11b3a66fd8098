import type { ValueQueries } from "../protocol/tools/values";
import { FollowedValue } from "./followed-value";
import { PauseWhen } from "./pause-when";
import { warnOfMovedSets } from "./set-value";
import { ToolSlot } from "./tool-slot";
import type { Toolbox } from "./toolbox";
import { TrailTool } from "./trail";

export function valueTools(toolbox: Toolbox): ValueQueries {
  const [value, trail] = [new ToolSlot<FollowedValue>(toolbox), new ToolSlot<TrailTool>(toolbox)];
  const pauseWhen = new PauseWhen(toolbox);
  warnOfMovedSets(toolbox);
  const followed = (): FollowedValue => {
    if (!value.tool) throw new Error("Choose a value in the Game State view first.");
    return value.tool;
  };
  return {
    followValue: (subject) => value.open(subject && new FollowedValue(toolbox, subject)),
    goToChange: (direction) => followed().goToChange(direction),
    valueNow: () => followed().valueNow(),
    setValue: (expression) => followed().set(expression),
    pauseWhen: (expression, again) => pauseWhen.start(expression, again),
    showTrail(subject) {
      if (subject) toolbox.solo.pauseAt(toolbox.session.tick);
      trail.open(subject && new TrailTool(toolbox, subject));
    },
  };
}
