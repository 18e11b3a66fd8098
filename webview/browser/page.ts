import type { FromPresenter } from "../../extension/protocol/presenter-messages";
import { Presenter } from "../presenter";
import type { PageKind } from "../widgets/toolbar";

const VOLUME = 0.6;

type Keeper = "localStorage" | "sessionStorage";

/** Small preferences. A browser may deny storage, and the page then merely forgets them. */
export function recall(key: string, keeper: Keeper = "localStorage"): string | undefined {
  try {
    return window[keeper].getItem(`framepull.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string, keeper: Keeper = "localStorage"): void {
  try {
    window[keeper].setItem(`framepull.${key}`, value);
  } catch {
    // See `recall`.
  }
}

/** A presenter in a plain browser, which keeps its own settings. */
export function presentInBrowser(
  pauseOnBlur: boolean,
  send: (message: FromPresenter) => void,
  kind: PageKind = "browser",
): Presenter {
  const switches = { muted: recall("muted") === "true", showStats: recall("showStats") === "true" };
  const apply = (): void =>
    presenter.receive({
      type: "settings",
      bindings: {},
      volume: VOLUME,
      pauseOnBlur,
      wholePixels: false,
      ...switches,
    });
  const presenter = new Presenter((message) => {
    if (message.type !== "toggle") return send(message);
    if (message.setting === "restartOnSave") return;
    remember(message.setting, String((switches[message.setting] = !switches[message.setting])));
    apply();
  }, kind);
  apply();
  return presenter;
}
