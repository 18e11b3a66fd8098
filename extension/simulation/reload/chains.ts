/**
 * Pairs each name that is gone with its new one. One save may rename `best` to `record`, and then `score` to `best`, so a
 * new name may also be one that another rename has set free. `holderOf` gives the old name that has a new one's place.
 */
export function followRenames<Name>(
  gone: Name[],
  choicesFor: (old: Name) => Name[],
  holderOf: (name: Name) => Name | undefined,
): Map<Name, Name> {
  const [renames, tried] = [new Map<Name, Name>(), new Set<Name>()];
  const isFree = (name: Name): boolean => {
    const holder = holderOf(name);
    return !tried.has(name) && !!tried.add(name) && (holder === undefined || follow(holder));
  };
  const follow = (old: Name): boolean => {
    const name = choicesFor(old).find(isFree);
    return name !== undefined && !!renames.set(old, name);
  };
  gone.forEach(follow);
  return renames;
}
