import { ByteWriter } from "../../engine/views/bytes";
import type { Frame } from "../../protocol/frame";
import type { FromGame } from "../../protocol/link-messages";
import type { Reset } from "../../protocol/status";
import type { Platform } from "../../runtime/platform";
import { BatchWriter, RELAY_ADDRESS } from "../batch";
import type { GuestNews } from "../packets/packet";
import { jsonToWire, PACKET_TAG, packToWire } from "../wire";

/** Stands for the host's own panel among the connections. */
export const OWN_PANEL = -1;

/** Takes messages to presenters. Those for guests go to the relay in one batch. */
export class Outbox {
  private readonly batch = new BatchWriter();

  constructor(
    private readonly toOwnPanel: Platform["send"],
    private readonly toRelay: (batch: Uint8Array) => void,
  ) {}

  tellRelay(message: FromGame): void {
    this.batch.add(RELAY_ADDRESS, packToWire(message));
  }

  present(connection: number, message: Frame | Reset): void {
    if (connection === OWN_PANEL) this.toOwnPanel(message);
    else this.batch.add(connection, (message.type === "frame" ? packToWire : jsonToWire)(message));
  }

  /** Sends the packet that `fill` writes to a presenter's sandbox. If that throws, nothing is sent. */
  packet(connection: number, fill: (out: ByteWriter) => void): void {
    if (connection !== OWN_PANEL) {
      return this.batch.write(connection, (out) => {
        out.uint(PACKET_TAG);
        fill(out);
      });
    }
    const out = new ByteWriter();
    fill(out);
    this.toOwnPanel({ type: "packet", bytes: out.take() });
  }

  news(connection: number, news: GuestNews): void {
    this.packet(connection, (out) => out.append(packToWire(news)));
  }

  flush(): void {
    const bytes = this.batch.take();
    if (bytes.length > 0) this.toRelay(bytes);
  }
}
