import { parseInvite, type Invite } from "../invite";

/** The invite that leads through a tunnel or a proxy, given its address. Undefined if that is no web address. */
export function inviteAt(address: string, code: string): Invite | undefined {
  const typed = address.normalize("NFKC").trim();
  // A tunnel's name has a certificate, and a port that is simply forwarded has none.
  const scheme = /^[^/?]*:(?!443\b)\d+([/?]|$)/.test(typed) ? "http" : "https";
  const text = /^\w+:\/\//.test(typed) ? typed : `${scheme}://${typed}`;
  if (/\s/.test(text) || !URL.canParse(text)) return undefined;
  const { protocol, host, pathname, search } = new URL(text);
  return /^https?:$/.test(protocol)
    ? parseInvite(`${protocol}//${host}${pathname}${search}#${code}`)
    : undefined;
}
