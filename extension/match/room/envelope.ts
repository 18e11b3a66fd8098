// A letter travels as a Nostr event. It is encrypted with a key that comes from the room's code, and signed by its sender.
// The browser's own crypto.subtle is not used, since a page that is served over plain HTTP has none.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { managedNonce } from "@noble/ciphers/utils.js";
import { scrypt } from "@noble/hashes/scrypt.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { hashes, schnorr } from "@noble/secp256k1";
import { strFromU8, strToU8 } from "fflate";
import { LetterSchema, type Letter, type NostrEvent } from "../../protocol/room-messages";
import { parse } from "../../protocol/schemas";

/** Relays pass on events of the kinds from 20000 to 29999, and do not store them. */
export const EVENT_KIND = 27654;
/** The tag that holds a room's topic. */
export const TOPIC_TAG = "x";
/** It takes 8 MB of memory, which is what makes guessing slow on any hardware. */
const SCRYPT = { N: 2 ** 13, r: 8, p: 1, dkLen: 64 };

hashes.sha256 = sha256;

/** What a code gives. A relay sees the topic, and can learn neither the key nor the code from it. */
export class RoomKey {
  readonly topic: string;
  private readonly key: Uint8Array;

  constructor(readonly code: string) {
    const bytes = scrypt(code, "framepull room", SCRYPT);
    this.topic = bytesToHex(bytes.subarray(0, 32));
    this.key = bytes.slice(32);
  }

  /** The sender's address is sealed in too, so nobody can pass off another's letter as their own. */
  cipherFor(sender: string): Record<"encrypt" | "decrypt", (bytes: Uint8Array) => Uint8Array> {
    return managedNonce(xchacha20poly1305)(this.key, hexToBytes(sender));
  }
}

/** A page's key pair. Each visit to a room has a new one. */
export class Signer {
  private readonly keys = schnorr.keygen();
  readonly address = bytesToHex(this.keys.publicKey);

  seal(letter: Letter, key: RoomKey): NostrEvent {
    const sealed = key.cipherFor(this.address).encrypt(strToU8(JSON.stringify(letter)));
    const event: Omit<NostrEvent, "id" | "sig"> = {
      pubkey: this.address,
      created_at: Math.floor(Date.now() / 1000),
      kind: EVENT_KIND,
      tags: [[TOPIC_TAG, key.topic]],
      content: btoa(strFromU8(sealed, true)),
    };
    const id = idOf(event);
    return { ...event, id: bytesToHex(id), sig: bytesToHex(schnorr.sign(id, this.keys.secretKey)) };
  }
}

/** Undefined unless the event holds a valid letter under this key. It says nothing of who sent it: see `isSigned`. */
export function unseal({ pubkey, content }: NostrEvent, key: RoomKey): Letter | undefined {
  try {
    const bytes = key.cipherFor(pubkey).decrypt(strToU8(atob(content), true));
    return parse(LetterSchema, JSON.parse(strFromU8(bytes)));
  } catch {
    return undefined;
  }
}

/** This takes milliseconds, so it comes after `unseal`. */
export function isSigned(event: NostrEvent): boolean {
  const id = idOf(event);
  return (
    bytesToHex(id) === event.id &&
    schnorr.verify(hexToBytes(event.sig), id, hexToBytes(event.pubkey))
  );
}

function idOf({
  pubkey,
  created_at,
  kind,
  tags,
  content,
}: Omit<NostrEvent, "id" | "sig">): Uint8Array {
  return sha256(strToU8(JSON.stringify([0, pubkey, created_at, kind, tags, content])));
}
