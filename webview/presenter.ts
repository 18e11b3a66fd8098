import type { Key } from "../extension/engine";
import type { Frame, Stage } from "../extension/protocol/frame";
import type { FromPresenter, ToPresenter } from "../extension/protocol/presenter-messages";
import type { MatchStatus, Settings, Status } from "../extension/protocol/status";
import { Speaker } from "./audio/speaker";
import { Display } from "./display";
import { element } from "./dom";
import { hideImeKeys } from "./input/ime";
import { KeyFocus } from "./input/key-focus";
import { PlayerInput } from "./input/player-input";
import { Presence } from "./input/presence";
import { keepAboveKeyboard } from "./input/screen-keyboard";
import { allowTapsBesideFingers, takeFocus } from "./input/touch";
import { chooseLayout } from "./layout";
import { PageOptions } from "./options/page-options";
import { PaintQueue, type Changes } from "./paint-queue";
import { PullLoop } from "./pull-loop";
import { pressOnCard, topCard } from "./widgets/card-buttons";
import { ChatBox, chatKey } from "./widgets/chat-box";
import { ConnectionStatus } from "./widgets/connection-status";
import { ControlsNote } from "./widgets/controls-note";
import { FocusNote } from "./widgets/focus-note";
import { LabelLayer } from "./widgets/label-layer";
import { MessageBox } from "./widgets/message-box";
import { PauseNote } from "./widgets/pause-note";
import { StatsOverlay } from "./widgets/stats-overlay";
import { StatusCards } from "./widgets/status-cards";
import { TimeBar } from "./widgets/time-bar";
import { Toolbar, type PageKind } from "./widgets/toolbar";

/** A game is "unfocused" while the player is away or in a menu of the page, and "paused" while they have stopped its time. */
type PageState = "loading" | "running" | "unfocused" | "paused" | "waiting" | "failed" | "ended";

/** What a page that is destroyed while it is hidden must keep, to come back as it was. */
export interface PageMemory {
  speed: number;
  sharesKeyboard: boolean;
}

/** The page that a player sees: input goes out, and frames come in. It holds no game logic. */
export class Presenter {
  readonly toolbar: Toolbar;
  readonly cards: StatusCards;
  private readonly main = element("main");
  private readonly area = element("div", { id: "area", tabIndex: 0, role: "application" });
  private readonly labels = new LabelLayer();
  readonly display = new Display(this.area, this.labels.root, () => this.layOut());
  private readonly presence = new Presence(() => this.refresh());
  private readonly input = new PlayerInput(
    this.area,
    this.display,
    () => this.refresh(),
    (key) => this.pressOnPage(key),
  );
  private readonly speaker = new Speaker((file) =>
    this.chat.add([{ text: `This browser cannot play ${file}.` }]),
  );
  private readonly stats = new StatsOverlay();
  private readonly focusNote = new FocusNote();
  private readonly controlsNote = new ControlsNote();
  private readonly menu = element("div", { id: "menu", className: "cover", hidden: true });
  private readonly dialog: MessageBox;
  readonly time: TimeBar;
  private readonly pause: PauseNote;
  private readonly chat: ChatBox;
  private readonly connection: ConnectionStatus;
  private readonly loop: PullLoop;
  private readonly options: PageOptions;
  private readonly focus: KeyFocus;
  private settings: Settings | undefined;
  private status: Status | undefined;
  private hasStarted = false;
  private stage: Stage | undefined;
  private moment: Pick<Frame, "tick" | "time"> | undefined;
  private match: MatchStatus | undefined;
  private readonly unpainted = new PaintQueue((picture) => this.display.skip(picture));
  /** For what must change in the same display frame as the picture. */
  readonly paintListeners: ((changes: Changes) => void)[] = [];

  constructor(
    send: (message: FromPresenter) => void,
    private readonly kind: PageKind,
    { speed = 1, sharesKeyboard = false }: Partial<PageMemory> = {},
    keep?: (memory: PageMemory) => void,
  ) {
    hideImeKeys();
    keepAboveKeyboard();
    document.body.dataset.kind = kind;
    this.labels.root.id = "labels";
    this.cards = new StatusCards(send);
    this.dialog = new MessageBox(send);
    const onChoice = (): void => {
      keep?.({ speed: this.time.speed, sharesKeyboard: this.options.wantsSharing });
      this.refresh();
    };
    this.time = new TimeBar(send, speed, onChoice);
    this.options = new PageOptions(this.input, this.speaker, send, sharesKeyboard, () => {
      onChoice();
      this.focus.place(true);
    });
    this.pause = new PauseNote(this.area, this.presence, () =>
      send({ type: "time", action: "play" }),
    );
    this.toolbar = new Toolbar(send, this.time, kind, this.options);
    this.chat = new ChatBox(this.area, (text) => send({ type: "chat", text }));
    this.connection = new ConnectionStatus(send);
    this.loop = new PullLoop({
      paint: (nowMs) => this.paint(nowMs),
      takeInput: () => {
        const input = this.input.take();
        if (input.events.some(({ type }) => type === "down")) this.unpainted.hurry();
        return input;
      },
      send: (pull) => send({ ...pull, want: this.speaker.want(pull.id) }),
    });

    const { cover, strip } = this.cards;
    const notes = [this.focusNote.root, this.controlsNote.root, this.pause.root, this.stats.root];
    const covers = [this.dialog.root, this.connection.cover, cover, this.menu];
    this.main.append(this.area, ...notes, ...covers, this.chat.log, this.options.sheet.root);
    const play = element("div", { id: "play" }, this.main, ...this.input.touchPad.sides);
    document.body.append(play, strip, this.connection.hint, this.toolbar.root);
    if (kind === "player") {
      this.main.append(strip);
      play.append(this.toolbar.root);
    }
    new ResizeObserver(() => this.layOut()).observe(play);
    this.input.touchPad.onChange = () => this.layOut();

    this.focus = new KeyFocus(
      this.area,
      [this.menu, this.dialog.root],
      () => this.options.sheet.isOpen,
    );
    allowTapsBesideFingers();
    this.refresh();
    this.focus.place();
  }

  receive(message: ToPresenter): void {
    switch (message.type) {
      case "frame":
        return this.takeFrame(message);
      case "reset":
        this.hasStarted = true;
        // All is sent anew, and what new code draws must not wait behind the old.
        this.unpainted.clear();
        this.loop.acknowledge();
        this.input.sendAllAgain();
        break;
      case "status":
        this.status = message;
        this.cards.show(message, this.match !== undefined);
        this.focus.place();
        break;
      case "chat":
        return this.chat.add(message.lines);
      case "match":
        this.match = message;
        this.connection.show(message);
        this.chat.field.hidden = message.phase === "over";
        this.toolbar.showMatch(this.chat.field, this.connection.ping);
        this.focus.place();
        break;
      case "settings":
        this.settings = message;
        this.options.showSettings(message);
        this.display.setWholePixels(message.wholePixels);
        this.toolbar.showSettings(message);
        this.stats.root.hidden = !message.showStats || this.kind === "player";
        break;
    }
    this.refresh();
  }

  /** Shows a card of the page's own over the picture, or with undefined takes it away. A solo game waits meanwhile. */
  showMenu(card: HTMLElement | undefined): void {
    this.menu.hidden = !card;
    this.menu.replaceChildren(card ?? "");
    this.refresh();
    this.focus.place(true);
  }

  /** Forgets the game or the match that it has shown, since another one is about to take its place. */
  forgetGame(): void {
    const { chat, connection } = this;
    this.match = this.moment = undefined;
    connection.show({ type: "match", phase: "playing", text: "", watching: false });
    chat.log.replaceChildren();
    chat.field.hidden = true;
    this.toolbar.showSolo(chat.field, connection.ping);
    this.receive({ type: "status", buildErrors: [], notices: [], ended: false });
  }

  /** Keeps a guest's copy of the game up to date while nobody looks at it. Call it a few times a second. */
  keepUp(): void {
    if (this.state === "running" || this.state === "unfocused") this.loop.keepUp();
  }

  private get speed(): number {
    return this.match ? 1 : this.time.speed;
  }

  private get state(): PageState {
    if (this.status?.fault) return "failed";
    if (this.status?.ended || this.match?.phase === "over") return "ended";
    if (this.match?.phase === "waiting") return "waiting";
    if (!this.hasStarted || !this.settings) return "loading";
    if (this.moment?.time?.paused) return "paused";
    const isAway = this.settings.pauseOnBlur && !this.presence.isHere;
    const isInMenu = !this.menu.hidden || this.options.sheet.isOpen;
    // A match cannot wait for one player.
    return document.hidden || (!this.match && (isAway || isInMenu)) ? "unfocused" : "running";
  }

  private refresh(): void {
    const { state, settings, stage } = this;
    const running = state === "running";
    const before = document.body.dataset.state;
    if (state !== before) this.stats.restart();
    const { device } = this.input;
    const isNewDevice = device !== document.body.dataset.device;
    Object.assign(document.body.dataset, { state, device });
    if (isNewDevice) this.layOut();
    const isPanel = this.kind === "panel";
    const wake = { keyboard: "Click", touch: "Tap", gamepad: isPanel ? "Click" : "Press a button" };
    const hasBegun = isPanel || !!this.moment?.tick;
    // Only on a touch screen can the toolbar lack the controls.
    this.focusNote.show(
      wake[device],
      hasBegun,
      hasBegun && device !== "touch" ? "" : stage?.controls,
    );
    const { first, second } = this.input.keymap;
    this.chat.showKey(device === "touch" ? null : chatKey(stage?.usedKeys ?? [], first, second));
    // Whoever has set the game going from the toolbar now wants to play it.
    if (running && before === "paused") this.focus.place(true);
    this.loop.ticksPerSecond = (stage?.pullRate ?? stage?.fps ?? 60) * this.speed;
    this.showTime();
    this.input.setRunning(running, this.loop.ticksPerSecond);
    this.loop.setRunning(running);
    // A paused game is not pulled, but its help must name the right keys too.
    if (this.input.owesMainKeys && (state === "unfocused" || state === "paused")) this.loop.send(0);
    // Whoever sets the music's volume must hear the music, also while the game waits.
    const isListening =
      this.options.sheet.isOpen &&
      !document.hidden &&
      this.presence.isHere &&
      state === "unfocused";
    this.speaker.playAlone(isListening);
    this.speaker.setVolume(
      (running || isListening) && settings && !settings.muted ? settings.volume : 0,
      this.speed,
    );
  }

  private layOut(): void {
    const { canvas } = this.display;
    chooseLayout(this.main, canvas.width > 0 ? canvas : { width: 1, height: 1 });
  }

  /** Lets a gamepad wake the page and work its cards. Returns whether the press was for the page, and not for the game. */
  private pressOnPage(key: Key): boolean {
    const { state, presence } = this;
    const card = topCard();
    const isButton = key.startsWith("Pad");
    const isAway = !presence.isHere && state !== "running";
    if (!isAway && this.options.sheet.isOpen) this.options.sheet.press(key);
    else if (!isAway && card) pressOnCard(card, key);
    else if (!isAway && this.options.opensWith(key)) this.options.sheet.open();
    else if (!isAway && state === "paused" && /^Pad(A|Start)$/.test(key)) this.pause.play();
    // Every panel of the editor sees the same gamepad, so there it wakes none.
    else if (isAway && isButton && this.kind !== "panel" && !document.hidden) {
      takeFocus(this.area);
      presence.wake();
    } else return false;
    return true;
  }

  private showTime(): void {
    const fault = this.status?.fault;
    const fps = this.stage?.fps ?? 60;
    const isGone = fault?.fatal || this.status?.ended;
    this.time.show(isGone ? undefined : this.moment, fps, fault !== undefined);
    this.pause.show(
      this.state === "paused" ? this.moment : undefined,
      fps,
      this.input.device === "touch",
    );
    const { tick = 0, time } = this.moment ?? {};
    const { classList } = this.cards.cover;
    classList.toggle("aside", time?.paused === true && !fault?.fatal);
    // A bug report is paused from the start, at the tick that threw.
    classList.toggle("whole-stack", time?.isReplay === true && tick >= time.end - 1);
  }

  private takeFrame(frame: Frame): void {
    this.loop.acknowledge(frame);
    this.stats.received(frame);
    this.speaker.take(frame);
    const { stage, picture, labels, tick, time } = frame;
    const pauseChanged = time?.paused !== this.moment?.time?.paused;
    this.moment = { tick, time };
    if (stage) {
      document.title = this.area.ariaLabel = stage.caption;
      this.stage = stage;
      this.toolbar.showControls(stage.controls);
      this.controlsNote.show(stage.controls);
      this.input.showStage(stage);
      this.options.showStage(stage, !time?.isReplay && !this.match?.watching);
      this.dialog.show(stage.dialog);
      this.focus.place();
    }
    if (stage || pauseChanged) this.refresh();
    else this.showTime();
    if (!picture && !labels && !frame.debug) return;
    this.unpainted.push(frame);
    this.loop.wake();
  }

  private paint(nowMs: number): void {
    const changes = this.unpainted.take(this.state === "running");
    const { picture, labels } = changes;
    if (picture) this.display.show(picture);
    if (labels) this.labels.show(labels);
    for (const listener of this.paintListeners) listener(changes);
    if (this.state !== "running") return;
    this.input.poll();
    this.speaker.keepGoing();
    this.stats.painted(nowMs);
  }
}
