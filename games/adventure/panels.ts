import { ease, lerp, measureText, palette } from "framepull";
import type { DrawContext, Screen } from "framepull";
import { HEART, HEIGHT, KEY, LOST_HEART, picture, SUNSTONE, WIDTH } from "./draw";
import type { State } from "./game";
import words from "./words.json";

const CENTERED = { align: "center", shadow: palette.night } as const;

export function drawPanels(state: State, screen: Screen, { nameKeys }: DrawContext): void {
  const { scene, age } = state;
  const text = words[state.language];
  if (scene === "play") return drawStatus(state, screen);

  if (scene === "lost") {
    screen.setAlpha(Math.min(age / 60, 0.6));
    screen.fillRect(0, 0, WIDTH, HEIGHT, palette.night);
    screen.setAlpha(1);
  }
  const top = lerp(-40, 13, ease("outBounce", Math.min(age / 45, 1)));
  drawBox(screen, 48, top - 9, WIDTH - 96, scene === "title" ? 47 : 35);
  screen.text(text[scene], WIDTH / 2, top, palette.yellow, { ...CENTERED, scale: 2 });
  const prompt = { title: text.help, won: text.toTitle, lost: text.retry }[scene];
  screen.fillRect(0, HEIGHT - 17, WIDTH, 17, palette.night);
  screen.text(nameKeys(prompt), WIDTH / 2, HEIGHT - 12, palette.silver, CENTERED);
  if (scene === "won") screen.sprite(picture(SUNSTONE), WIDTH / 2 - 8, 63 + Math.sin(age / 12) * 2);
  if (scene !== "title") return;

  screen.text(text.subtitle, WIDTH / 2, top + 22, palette.white, CENTERED);
  const { page, panel, lines } = state.menu;
  if (!panel) return;
  // The question takes a row above the lines.
  const extra = page === "erase" ? 14 : 0;
  drawBox(screen, panel.x, panel.y - extra - 1, panel.width, panel.height + extra + 2);
  if (extra) screen.text(text.askErase, WIDTH / 2, panel.y - 7, palette.white, CENTERED);
  for (const { label, x, y, isSelected } of lines) {
    screen.text(label, x + 32, y + 3, isSelected ? palette.yellow : palette.silver);
    if (isSelected) screen.sprite(picture(HEART), x + 12 + Math.sin(age / 8), y - 1);
  }
}

function drawStatus(state: State, screen: Screen): void {
  for (let i = 0; i < state.maxHearts; i++) {
    screen.sprite(picture(i < state.hearts ? HEART : LOST_HEART), 2 + i * 12, 1);
  }
  for (let i = 0; i < state.keys; i++) screen.sprite(picture(KEY), WIDTH - 20 - i * 16, 1);
  if (!state.speech) return;

  const options = { maxWidth: WIDTH - 36, lineHeight: 12, reveal: state.letters };
  const height = measureText(state.speech, options).height + 16;
  // The box goes where it does not hide the hero.
  const y = state.hero.y - state.camera.y > HEIGHT * 0.6 ? 18 : HEIGHT - height - 6;
  drawBox(screen, 8, y, WIDTH - 16, height);
  screen.text(state.speech, 16, y + 8, palette.white, options);
  if (state.letters >= state.speech.length && state.age % 40 < 25) {
    screen.text("↓", WIDTH - 18, y + height - 13, palette.yellow);
  }
}

function drawBox(screen: Screen, x: number, y: number, width: number, height: number): void {
  screen.fillRect(x, y, width, height, palette.night);
  screen.rect(x + 1, y + 1, width - 2, height - 2, palette.peach);
  screen.fillRect(x + 3, y + 3, width - 6, height - 6, palette.navy);
}
