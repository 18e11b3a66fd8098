const WHOLE_BINARY_MESSAGE = 0x82;
/** In place of a length, these say that it follows in 16 bits, or in 64. */
const [LENGTH_16, LENGTH_64] = [126, 127];

/**
 * A server's WebSocket frame for a message (RFC 6455, section 5.2), in one buffer. ws would write the header and the
 * message as two, which takes Node much longer. It is a copy, so a frame that has to wait keeps no whole batch alive.
 */
export function binaryFrame(message: Uint8Array): Buffer {
  const { length } = message;
  const headerBytes = length < LENGTH_16 ? 2 : length < 2 ** 16 ? 4 : 10;
  const frame = Buffer.allocUnsafe(headerBytes + length);
  frame[0] = WHOLE_BINARY_MESSAGE;
  frame[1] = headerBytes === 2 ? length : headerBytes === 4 ? LENGTH_16 : LENGTH_64;
  if (headerBytes === 4) frame.writeUInt16BE(length, 2);
  if (headerBytes === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame.set(message, headerBytes);
  return frame;
}
