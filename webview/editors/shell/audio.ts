import { Synth } from "../../audio/synth";

/** As loud as a game is by default. */
const VOLUME = 0.6;

let synth: Synth | undefined;

/** The games' own synthesiser. A page may start it only after a click or a key. */
export function speaker(): Synth {
  if (!synth) {
    const context = new AudioContext();
    const output = new GainNode(context, { gain: VOLUME });
    output.connect(context.destination);
    synth = new Synth(context, output);
  }
  void (synth.context as AudioContext).resume();
  return synth;
}
