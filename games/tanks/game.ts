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
import { updateRound } from "./rounds";
import { forgetOldImpacts } from "./shells";
import { updateStandings } from "./standings";
import { newState } from "./state";
import { see, VIEW } from "./view";

export default defineGame({
  title: "Tanks",
  description: "A tank battle against bots, or a match for up to 500 players.",
  controls: "Arrows or WASD: drive · Space: fire",
  width: WIDTH,
  height: HEIGHT,
  players: 500,
  soloBots: 7,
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
    if (!state.round.isOver) fight(state, players, sound);
    updateStandings(state);
  },
  view: { schema: VIEW, see, predict },
  draw(view, screen, { tick }) {
    const { me, round } = view;
    drawPanels(screen, view, tick);
    // Labels lie above all pixels, so names would show through a notice.
    drawField(screen, view, tick, { showNames: !me?.isNew && !round.isOver });
    if (me?.isNew) drawControls(screen, tick);
    else if (round.isOver) drawResult(screen, view, tick);
    else if (view.board.players > 1) drawRoundStart(screen, round, tick);
  },
});
