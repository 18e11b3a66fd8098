import type { FromPresenter } from "../../extension/protocol/presenter-messages";
import type { Settings } from "../../extension/protocol/status";
import { Presenter } from "../presenter";
import type { PageKind } from "../widgets/toolbar";

const VOLUME = 0.6;
const OPTION_PREFIX = "framepull.option.";

type Keeper = "localStorage" | "sessionStorage";

/** Small preferences. A browser may deny storage, and the page then merely forgets them. */
export function recall(key: string, keeper: Keeper = "localStorage"): string | undefined {
  try {
    return window[keeper].getItem(`framepull.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** With no value, this forgets one. */
export function remember(
  key: string,
  value: string | undefined,
  keeper: Keeper = "localStorage",
): void {
  try {
    if (value === undefined) window[keeper].removeItem(`framepull.${key}`);
    else window[keeper].setItem(`framepull.${key}`, value);
  } catch {
    // See `recall`.
  }
}

function recallOptions(): Settings["options"] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(OPTION_PREFIX));
    return Object.fromEntries(
      keys.map((key) => [key.slice(OPTION_PREFIX.length), localStorage[key]]),
    );
  } catch {
    return {};
  }
}

/** A presenter in a plain browser, which keeps its own settings. */
export function presentInBrowser(
  pauseOnBlur: boolean,
  send: (message: FromPresenter) => void,
  kind: PageKind = "browser",
): Presenter {
  const switches = { muted: recall("muted") === "true", showStats: recall("showStats") === "true" };
  let options = recallOptions();
  const apply = (): void =>
    presenter.receive({
      type: "settings",
      bindings: {},
      volume: VOLUME,
      options,
      pauseOnBlur,
      wholePixels: false,
      ...switches,
    });
  const presenter = new Presenter((message) => {
    if (message.type === "option") {
      options[message.name] = message.value;
      return remember(`option.${message.name}`, message.value);
    }
    if (message.type !== "toggle") return send(message);
    if (message.setting === "restartOnSave") return;
    remember(message.setting, String((switches[message.setting] = !switches[message.setting])));
    apply();
  }, kind);
  // Another tab has changed an option.
  window.addEventListener("storage", ({ key }) => {
    if (!key?.startsWith(OPTION_PREFIX)) return;
    options = recallOptions();
    apply();
  });
  apply();
  return presenter;
}
