// @nostr-relay/common requires version 1 of @noble/hashes without declaring it, and so finds the project's
// version 2. While it loads, it is given the copy that belongs to @noble/curves, which it does declare.
import Module, { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const UNDECLARED = "@noble/hashes/sha256";
const curves = createRequire(require.resolve("@nostr-relay/common")).resolve(
  "@noble/curves/secp256k1",
);
const sha256 = createRequire(curves).resolve(UNDECLARED);

const resolve = Module._resolveFilename;
Module._resolveFilename = (name, ...rest) =>
  name === UNDECLARED ? sha256 : resolve.call(Module, name, ...rest);
export const { EventRepository } = require("@nostr-relay/common");
export const { NostrRelay } = require("@nostr-relay/core");
export const { Validator } = require("@nostr-relay/validator");
Module._resolveFilename = resolve;
