import gearIcon from "@vscode/codicons/src/icons/settings-gear.svg";
import type { Key } from "../../extension/engine";
import type { Stage } from "../../extension/protocol/frame";
import type { FromPresenter } from "../../extension/protocol/presenter-messages";
import type { Settings } from "../../extension/protocol/status";
import type { Speaker } from "../audio/speaker";
import { button, iconButton } from "../dom";
import { keymapOf, optionsButton } from "../input/keymap";
import type { PlayerInput } from "../input/player-input";
import { Options } from "./options";
import { OptionsSheet } from "./options-sheet";

const NO_GAME = { game: "", controls: "", actions: {}, namedKeys: [], usedKeys: [] };

/** Applies the viewer's options to a page's input and sound, and has the sheet and the toolbar's buttons that change them. */
export class PageOptions {
  readonly sheet: OptionsSheet;
  readonly openButton = iconButton("Options", gearIcon, () => this.sheet.open());
  readonly shareButton = button("", () => this.toggleSharing(), "link");
  private readonly options: Options;
  private settings: Settings | undefined;
  private stage: Stage | undefined;
  private isPlaying = true;

  /** `wantsSharing` is whether two share the keyboard, where the game allows that. `onChange` hears of each change, and of the sheet's opening and closing. */
  constructor(
    private readonly input: PlayerInput,
    private readonly speaker: Speaker,
    send: (message: FromPresenter) => void,
    public wantsSharing: boolean,
    private readonly onChange: () => void,
  ) {
    const options = (this.options = new Options((name, value) =>
      send({ type: "option", name, value }),
    ));
    this.sheet = new OptionsSheet({
      setVolume: (name, share) => {
        options.setVolume(name, share);
        this.change();
        speaker.playSample(name);
      },
      setRemaps: (remaps) => {
        options.setRemaps(this.stage?.game ?? "", remaps);
        this.change();
      },
      setShared: (isShared) => {
        this.wantsSharing = isShared;
        this.change();
      },
      onToggle: () => this.change(),
    });
    Object.assign(this.shareButton, { id: "share", hidden: true });
  }

  showSettings(settings: Settings): void {
    this.settings = settings;
    this.options.stored = settings.options;
    this.apply();
  }

  /** Someone who watches a match or a replay is not playing, and cannot bring in a second player. */
  showStage(stage: Stage, isPlaying: boolean): void {
    [this.stage, this.isPlaying] = [stage, isPlaying];
    this.apply();
  }

  /** Whether this button of a gamepad is the one that opens the sheet. */
  opensWith(key: Key): boolean {
    return !!this.stage && key === optionsButton(this.input.keymap, this.stage.usedKeys);
  }

  private toggleSharing(): void {
    this.wantsSharing = !this.wantsSharing;
    if (this.wantsSharing)
      this.sheet.open("Player 2 joins with these keys. Choose a key to change it.");
    else this.change();
  }

  private change(): void {
    this.apply();
    this.onChange();
  }

  private apply(): void {
    const { options, settings, stage, shareButton } = this;
    const game = stage ?? NO_GAME;
    const sharing =
      !stage?.seatsPads || !this.isPlaying ? "never" : stage.isFull ? "full" : "possible";
    // A page that has loaded again keeps its second player while it waits for the stage.
    const isShared = this.wantsSharing && (sharing !== "never" || !stage);
    const remaps = options.remapsOf(game.game);
    const keymap = keymapOf(game, settings?.bindings ?? {}, remaps, isShared);
    const { volumes } = options;
    this.input.rebind(keymap);
    this.speaker.setVolumes(volumes);
    shareButton.hidden = !isShared && sharing !== "possible";
    const label = isShared ? "Remove Player 2" : "Add Player 2";
    if (shareButton.textContent !== label) shareButton.textContent = label;
    shareButton.title = isShared ? "" : "Share this keyboard with a second player";
    if (!this.sheet.isOpen) return;
    const isMuted = settings?.muted || settings?.volume === 0;
    this.sheet.show({ ...game, keymap, remaps, isShared, sharing, volumes, isMuted });
  }
}
