import { defineGame } from "framepull";
import { fight } from "./battle";
import { bot } from "./bot";
import { drawField } from "./draw-field";
import { drawControls, drawResult, drawRoundStart } from "./draw-notices";
import { drawPanels } from "./draw-panels";
import { dismissControls } from "./driving";
import { HEIGHT, WIDTH } from "./look";
import { predict } from "./predict";
import { join, leave } from "./roster";
import { isEveryoneReading, updateRound } from "./rounds";
import { forgetOldImpacts } from "./shells";
import { updateStandings } from "./standings";
import { newState } from "./state";
import { see, VIEW } from "./view";

export default defineGame({
  title: "Tanks",
  description: "A tank battle against bots, or a match for up to 500 players.",
  controls: "{left} {right} {up} {down}: drive · {fire}: fire · the top score wins the round",
  touchPad: ["left", "right", "up", "down", "fire"],
  width: WIDTH,
  height: HEIGHT,
  players: 500,
  soloBots: 7,
  netcode: "views",
  online: true,
  init: newState,
  join,
  leave,
  bot,
  update(state, { players, sound, tick }) {
    state.clock = tick + 1;
    for (const { id, input, connected } of players) {
      const tank = state.tanks.get(id)!;
      tank.clock = state.clock;
      tank.isAway = !connected;
      dismissControls(tank, input);
      forgetOldImpacts(tank);
    }
    updateRound(state, players, sound);
    if (!state.round.isOver && !isEveryoneReading(state, players)) fight(state, players, sound);
    updateStandings(state);
  },
  view: { schema: VIEW, see, predict },
  draw(view, screen, context) {
    const { tick } = context;
    const { me, round } = view;
    drawPanels(screen, view, tick);
    // Labels lie above all pixels, so names would show through a notice.
    drawField(screen, view, tick, { showNames: !me?.isNew && !round.isOver });
    if (round.isOver) drawResult(screen, view, context);
    else if (me?.isNew) drawControls(screen, context);
    else if (!round.isWaiting) drawRoundStart(screen, round, tick);
  },
});
