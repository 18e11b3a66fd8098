/** The public network is a range that is kept for documentation, so no real host has any of its addresses. */
export const publicAddress = (number) => `203.0.113.${number}`;

export const COTURN = publicAddress(1);
export const RELAYS = [publicAddress(2), publicAddress(3)];
export const GAMES = publicAddress(4);
export const PORTAL = publicAddress(5);

export const TURN_USER = { username: "player", credential: "open-sesame" };

const relays = RELAYS.map((address) => `ws://${address}`);
const stun = { urls: `stun:${COTURN}:3478` };
const turn = { urls: `turn:${COTURN}:3478`, ...TURN_USER };

/** Values for a game's `online`. They are the same in every run, so a page can be exported once. */
export const ONLINE = {
  withoutStun: { relays, iceServers: [] },
  withStun: { relays, iceServers: [stun] },
  withTurn: { relays, iceServers: [stun, turn] },
};
