import restartIcon from "@vscode/codicons/src/icons/debug-restart.svg";
import muteIcon from "@vscode/codicons/src/icons/mute.svg";
import statsIcon from "@vscode/codicons/src/icons/pulse.svg";
import saveIcon from "@vscode/codicons/src/icons/save.svg";
import fullIcon from "@vscode/codicons/src/icons/screen-full.svg";
import normalIcon from "@vscode/codicons/src/icons/screen-normal.svg";
import unmuteIcon from "@vscode/codicons/src/icons/unmute.svg";
import type { FromPresenter } from "../../extension/protocol/presenter-messages";
import type { Settings } from "../../extension/protocol/status";
import { element, iconButton, setIcon } from "../dom";
import { controlItems } from "./controls-note";
import type { TimeBar } from "./time-bar";

type Switch = Extract<FromPresenter, { type: "toggle" }>["setting"];

/** An editor's panel, a page in a browser with the same tools, or a page that is only for playing. */
export type PageKind = "panel" | "browser" | "player";

/** The line beside the picture: the game's controls, and the page's buttons. A page that is only for playing has few of those. */
export class Toolbar {
  readonly root = element("div", { id: "toolbar", role: "toolbar", ariaLabel: "Game" });
  private readonly controls = element("span", { id: "controls" });
  private readonly restart: HTMLButtonElement;
  private readonly restartOnSave: HTMLButtonElement;
  private readonly mute: HTMLButtonElement;
  private readonly stats: HTMLButtonElement;
  private readonly shareButton: HTMLElement;

  constructor(
    send: (message: FromPresenter) => void,
    time: TimeBar,
    private readonly kind: PageKind,
    { openButton, shareButton }: Record<"openButton" | "shareButton", HTMLElement>,
  ) {
    const toggle = (setting: Switch) => (): void => send({ type: "toggle", setting });
    this.shareButton = shareButton;
    this.restartOnSave = iconButton("Restart on save", saveIcon, toggle("restartOnSave"));
    this.mute = iconButton("Mute", unmuteIcon, toggle("muted"));
    this.stats = iconButton("Show stats", statsIcon, toggle("showStats"));
    this.restart = iconButton("Restart game", restartIcon, () => send({ type: "restart" }));
    this.restart.id = "restart";
    if (kind === "player") this.root.append(this.controls, shareButton, this.mute, openButton);
    else
      this.root.append(
        time.toggle,
        element("div", { id: "middle" }, this.controls, time.root),
        shareButton,
        this.restart,
        this.restartOnSave,
        this.mute,
        this.stats,
        openButton,
      );
    if (kind !== "panel" && document.fullscreenEnabled) this.root.append(fullscreenButton());
  }

  /** Adds a button that is about the solo game, before Mute. The layout makes room for any number. */
  add(tool: HTMLButtonElement): void {
    tool.classList.add("solo-tool");
    this.mute.before(tool);
  }

  /** Adds a button before all the others on the right. */
  addFirst(tool: HTMLButtonElement): void {
    this.shareButton.before(tool);
  }

  /** A guest has no say in the game, and a restart would cost a whole match its round. */
  showMatch(chatField: HTMLElement, ping: HTMLElement): void {
    if (ping.isConnected) return;
    this.root.prepend(chatField);
    this.shareButton.after(ping);
    this.restart.remove();
  }

  showSolo(chatField: HTMLElement, ping: HTMLElement): void {
    chatField.remove();
    if (this.kind !== "player") ping.after(this.restart);
    ping.remove();
  }

  showControls(controls: string): void {
    this.controls.title = controls;
    this.controls.replaceChildren(...controlItems(controls));
  }

  showSettings({ muted, showStats, restartOnSave }: Settings): void {
    setIcon(this.mute, muted ? "Unmute" : "Mute", muted ? muteIcon : unmuteIcon);
    this.stats.ariaPressed = String(showStats);
    this.restartOnSave.hidden = restartOnSave === undefined;
    this.restartOnSave.ariaPressed = String(restartOnSave === true);
  }
}

function fullscreenButton(): HTMLButtonElement {
  const made = iconButton("Fullscreen", fullIcon, () => {
    if (document.fullscreenElement) void document.exitFullscreen();
    else void document.documentElement.requestFullscreen({ navigationUI: "hide" });
  });
  document.addEventListener("fullscreenchange", () => {
    if (document.fullscreenElement) setIcon(made, "Leave fullscreen", normalIcon);
    else setIcon(made, "Fullscreen", fullIcon);
  });
  return made;
}
