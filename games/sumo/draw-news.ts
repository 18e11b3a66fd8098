// The seats along the top, and whatever the viewer needs to be told.
import { ease, palette, type DrawContext, type Screen } from "framepull";
import { COLORS, SPRITES } from "./art";
import { CHEER_TICKS, COUNTDOWN_TICKS, goesOn, isInterrupted, SINK_TICKS } from "./rules";
import {
  BOT_RANKS,
  championOf,
  MIDDLE,
  SIZE,
  WINS_NEEDED,
  type State,
  type Wrestler,
} from "./state";

const CENTERED = { align: "center", shadow: palette.night } as const;
const GOAL = "Shove the others into the water!";
const CHEERS = ["Your first star!", "Your second star!", "The crown is yours!"];
const HOW_FOR_MANY = "Hold your button to wind up. Let go to dash.";

export function drawSeats(state: State, screen: Screen): void {
  screen.fillRect(0, 0, SIZE, 24, palette.night);
  for (const { name, corner, wins, outFor, isReady, isAway } of state.wrestlers) {
    const x = (SIZE / 4) * corner;
    screen.setAlpha(outFor || isAway ? 0.4 : 1);
    screen.sprite(SPRITES[corner], x + 1, 1);
    for (const side of [7, 15]) screen.fillRect(x + side, 6, 2, 3, palette.night);
    screen.setAlpha(1);
    // Names may be in any script, so they are labels, not pixels.
    screen.label(name, x + 25, 1, COLORS[corner], { size: 10, maxWidth: 38 });
    if (isAway) screen.text("Away", x + 25, 14, palette.gray);
    else if (isReady) screen.text("Ready", x + 25, 14, palette.lime);
    else
      for (let n = 0; n < WINS_NEEDED; n++)
        screen.text("★", x + 25 + 9 * n, 14, n < wins ? palette.yellow : palette.slate);
  }
}

export function drawNews(state: State, screen: Screen, context: DrawContext): void {
  const { phase, ticks, wrestlers } = state;
  const { localPlayers, nameKeys } = context;
  const ours = localPlayers.flatMap((player) => wrestlers.filter(({ id }) => id === player));
  /** "You" is only said to someone who has the screen to themself. */
  const me = ours.length === 1 ? ours[0] : undefined;
  const dashKeys = (some: Wrestler[]): string =>
    some.map(({ id }) => nameKeys("{dash}", id)).join(" / ");
  /** Tells each of several people at this screen their own key. */
  const callEach = (some: Wrestler[]): string =>
    some.map(({ id }) => `P${localPlayers.indexOf(id) + 1}: ${nameKeys("{dash}", id)}`).join(" · ");
  const how =
    ours.length > 2
      ? HOW_FOR_MANY
      : `Hold ${dashKeys(ours) || nameKeys("{dash}")} to wind up. Let go to dash.`;
  const say = (text: string, y: number, color = palette.white, scale = 1): void =>
    screen.text(text, MIDDLE.x, y, color, { ...CENTERED, scale });
  /** A dark band with a headline, which drops in `age` ticks after the news. It leaves room for a line of text. */
  const banner = (text: string, color: number, age: number): void => {
    screen.setAlpha(0.85);
    screen.fillRect(0, 24, SIZE, 42, palette.night);
    screen.setAlpha(1);
    say(text, 24 + 7 * ease("outBack", age / 12), color, 2);
  };
  const shout = (text: string | number): void =>
    screen.text(text, MIDDLE.x, MIDDLE.y - 14, palette.maroon, { align: "center", scale: 4 });
  const hint = (text: string, color = palette.white): void => {
    screen.fillRect(0, SIZE - 15, SIZE, 15, palette.night);
    say(text, SIZE - 11, color);
  };
  const victor = [...wrestlers, ...state.departed].find(({ id }) => id === state.winner);

  if (victor && (phase === "result" || (phase === "lobby" && championOf(state)))) {
    const title = victor === me ? "YOU WIN" : "WINNER";
    banner(championOf(state) ? "★ CHAMPION ★" : title, palette.yellow, ticks);
    const options = { align: "center", size: 13, maxWidth: 180 } as const;
    if (victor === me) say(CHEERS[victor.wins - 1] ?? "", 53);
    else screen.label(victor.name, MIDDLE.x, 49, COLORS[victor.corner], options);
  } else if (phase === "result") {
    banner("DRAW", palette.white, ticks);
    say("Everyone is wet.", 53);
  } else if (phase === "lobby") {
    banner("SUMO", palette.yellow, ticks);
    say(isInterrupted(state) ? interruption(state) : GOAL, 53);
  } else if (phase === "countdown") {
    const isMatchPoint = wrestlers.some(({ wins }) => wins === WINS_NEEDED - 1);
    banner(isMatchPoint ? "MATCH POINT" : `ROUND ${state.round}`, palette.yellow, ticks);
    say(state.round === 1 ? GOAL : `The first to ${WINS_NEEDED} stars is champion.`, 53);
    shout(Math.max(1, Math.ceil((COUNTDOWN_TICKS - ticks) / 40)));
  } else if (ticks < 30) shout("GO!");
  else if (me?.outFor && me.outFor < 90) say("YOU'RE OUT!", 32, palette.white, 2);
  else if (Math.abs(ticks - SINK_TICKS) < 60) say("THE RING IS SINKING!", 32, palette.yellow, 2);

  if (phase === "lobby") {
    if (championOf(state) && ticks < CHEER_TICKS) return;
    const unready = ours.filter(({ isReady }) => !isReady);
    const press = context.device === "touch" ? "Tap" : nameKeys("Press {dash}");
    const call = me
      ? `${press} ${championOf(state) ? "for a rematch" : "when you are ready"}`
      : `Ready? ${callEach(unready.slice(0, 2))}`;
    const isAlone = wrestlers.filter(({ isAway }) => !isAway).length < 2;
    const waiting = isAlone ? "Waiting for a second player" : "Waiting for the others";
    screen.fillRect(0, SIZE - 42, SIZE, 42, palette.night);
    say(how, SIZE - 37, palette.silver);
    const rank = wrestlers.some(({ isBot }) => isBot) ? ` · ${BOT_RANKS[state.botRank]} bots` : "";
    say(`First to ${WINS_NEEDED} stars${rank}`, SIZE - 25, palette.silver);
    hint(unready.length > 0 ? call : waiting, ticks % 60 < 40 ? palette.yellow : palette.orange);
  } else if (phase !== "result") {
    const swimmers = ours.filter(({ outFor }) => outFor).slice(0, 2);
    const swim = swimmers.length > 1 ? "Swim!" : "Swim round the ring.";
    if (swimmers.length > 0) hint(`${swim} ${dashKeys(swimmers)} squirts water!`);
    else if (ours.some(({ hasMoved }) => state.round === 1 || !hasMoved)) hint(how);
  }
}

function interruption(state: State): string {
  if (goesOn(state)) return "The series goes on.";
  const isAlone = state.wrestlers.filter(({ isAway }) => !isAway).length < 2;
  return isAlone ? "The stars are kept." : "A new series begins.";
}
