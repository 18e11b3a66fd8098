import type { Input } from "framepull";
import { advance, dismissControls, steer } from "./driving";
import { collect } from "./pickups";
import { fire, fly, forgetOldImpacts, targetOf, withDamage } from "./shells";
import type { Tank } from "./tank";
import type { View } from "./view";

/** One tick of the player's own tank, as the host will run it. Scoring is left to the host. */
export function predict(me: Tank, input: Input, view: View): void {
  me.clock++;
  dismissControls(me, input);
  forgetOldImpacts(me);
  if (me.clock >= view.round.endsAt) {
    me.shell = null;
    return;
  }
  const terrain = withDamage(view.terrain, me.impacts);
  const others = view.tanks.filter(({ look }) => look !== "wreck");
  if (!me.wreckedAt) {
    if (steer(me, input)) advance(me, terrain, others);
    fire(me, input);
  }
  if (me.shell) {
    const { landing } = view;
    const lands = landing?.at === me.clock && me.firedAt === view.me?.firedAt;
    fly(me, terrain, targetOf(me.shell, others) ? "spark" : lands ? landing.on : undefined);
  }
  for (const pickup of view.pickups) collect(me, pickup);
}
