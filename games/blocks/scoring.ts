/** What one locked piece achieved. */
export interface Feat {
  lines: number;
  /** A T that was turned into a slot with three corners filled. */
  spin: boolean;
  /** How many pieces in a row cleared lines before this one. */
  combo: number;
  /** Four lines or a spin, straight after another such clear. */
  backToBack: boolean;
  /** Nothing is left in the well. */
  allClear: boolean;
}

const LINE_POINTS = [0, 100, 300, 500, 800];
const SPIN_POINTS = [400, 800, 1200, 1600];
const COMBO_POINTS = 50;
const ALL_CLEAR_POINTS = 2000;

export function pointsFor(feat: Feat, level: number): number {
  const base = (feat.spin ? SPIN_POINTS : LINE_POINTS)[feat.lines] * (feat.backToBack ? 1.5 : 1);
  return (base + feat.combo * COMBO_POINTS + (feat.allClear ? ALL_CLEAR_POINTS : 0)) * level;
}

export function praiseFor(feat: Feat): string[] {
  return [
    feat.backToBack && "BACK TO BACK",
    feat.spin && "T-SPIN",
    [false, feat.spin && "SINGLE", "DOUBLE", "TRIPLE", "QUAD!"][feat.lines],
    feat.combo > 0 && `COMBO ×${feat.combo + 1}`,
    feat.allClear && "ALL CLEAR!",
  ].filter((line) => typeof line === "string");
}
