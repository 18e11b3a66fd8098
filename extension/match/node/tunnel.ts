import { parseInvite, type Invite } from "../invite";

/** The invite that leads through a tunnel or a proxy, given its address. Undefined if that is no web address. */
export function inviteAt(address: string, code: string): Invite | undefined {
  const typed = address.normalize("NFKC").trim();
  const text = /^\w+:\/\//.test(typed) ? typed : `https://${typed}`;
  if (/\s/.test(text) || !URL.canParse(text)) return undefined;
  const { protocol, host, pathname, search } = new URL(text);
  return /^https?:$/.test(protocol)
    ? parseInvite(`${protocol}//${host}${pathname}${search}#${code}`)
    : undefined;
}
