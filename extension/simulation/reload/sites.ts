// Finds the new code for a closure or a generator that the old code has made, and where each of its variables comes from.
import type { Constant, SiteMark, Span } from "../../protocol/instrumented";
import { heldNumber } from "../scope/generators";
import type { Site } from "../scope/script";
import { indexOfName, stemOf } from "../scope/variables";
import type { Shape } from "../state/packed-format";
import { namesAt, plainPlan, type Plan, type Source } from "../state/remake";
import { marksOf, type SourceEdit } from "./source-edit";

type Marked = SiteMark & { site: Site };

/** Says why a closure cannot take its new code, in words that follow its path. */
class CannotFollow extends Error {}

export class SiteEdits {
  private matches: Map<Site, Site> | undefined;

  constructor(private readonly edit: SourceEdit) {}

  /** Undefined if the new code has no such site. */
  after(site: Site): Site | undefined {
    const { old, fresh } = this.edit;
    if (!old.offsets.has(site.part)) return fresh.script.sitesOf(site.part.code.hash)[site.index];
    if (!this.matches) {
      const sortOf = ({ site: { info } }: Marked): string =>
        info.yields ? "generator" : info.isClass ? "class" : "function";
      const [olds, news] = [old, fresh].map((side) =>
        side.collect((marks, part) =>
          side.script
            .sitesOf(part.code.hash)
            .map((site, at) => ({ ...side.place(part, marks.sites[at]), site })),
        ),
      );
      const nameOf = ({ site }: Marked): string | undefined =>
        site.info.name && `${site.ownerName} ${site.info.name}`;
      const pairs = ["generator", "class", "function"].flatMap((sort) => {
        const ofSort = (all: Marked[]): Marked[] => all.filter((each) => sortOf(each) === sort);
        return [...this.edit.match(ofSort(olds), ofSort(news), nameOf)];
      });
      this.matches = new Map(pairs.map(([before, after]) => [before.site, after.site]));
    }
    return this.matches.get(site);
  }

  /** What one of a site's variables is called among `names`, if it is still there. */
  variableAfter(site: Site, name: string, names: readonly string[]): string | undefined {
    if (names.includes(name)) return name;
    const { old } = this.edit;
    const span = old.offsets.has(site.part) ? old.place(site.part, this.markOf(site)!) : undefined;
    const renamed = span && this.edit.variableAfter(name, span);
    return renamed && names.includes(renamed) ? renamed : names[indexOfName(names, name)];
  }

  /** A plan for the new code, or else the reason why there is none. */
  plan(site: Site, shape: Shape): Plan | string {
    const next = this.after(site);
    const { name } = site.info;
    const what = site.info.yields ? "generator" : site.info.isClass ? "class" : "function";
    const where =
      site.ownerName && site.ownerName !== name && !site.ownerName.endsWith("_default")
        ? ` in ${site.ownerName}`
        : "";
    const label = name ? `the ${what} ${name}${where}` : `a ${what}${where}`;
    if (!next) return `is ${label}, which the code no longer has`;
    if (!this.edit.old.offsets.has(site.part)) return plainPlan(next, shape)!;
    try {
      const place = shape.place && this.placeAfter(site, next, shape.place);
      return this.planWith(site, shape, next, place);
    } catch (error) {
      if (error instanceof CannotFollow) return `is ${label}, ${error.message}`;
      throw error;
    }
  }

  private markOf({ script, part, index }: Site): SiteMark | undefined {
    return marksOf(script, part)?.sites[index];
  }

  /** The index in `next` of each of the spans that `list` gives for `site`. */
  private matchWithin(
    site: Site,
    next: Site,
    list: (mark: SiteMark) => Span[],
  ): Map<number, number> {
    const { old, fresh } = this.edit;
    const spansOf = (each: Site, side: typeof old): (Span & { index: number })[] =>
      list(this.markOf(each)!).map((span, index) => side.place(each.part, { ...span, index }));
    const matches = this.edit.match(spansOf(site, old), spansOf(next, fresh));
    return new Map([...matches].map(([before, after]) => [before.index, after.index]));
  }

  private placeAfter(site: Site, next: Site, place: number): number {
    const at = this.matchWithin(site, next, ({ yields }) => yields!).get(place - 1);
    if (at !== undefined && next.info.yields![at]) return at + 1;
    throw new CannotFollow(
      `which stands at \`${this.markOf(site)!.yields![place - 1].text}\`, and the code no longer has that`,
    );
  }

  /** `next` may also be a helper that the closure's new code calls. */
  private planWith(site: Site, shape: Shape, next: Site, place?: number, depth: number = 0): Plan {
    const [oldMark, mark] = [this.markOf(site)!, this.markOf(next)!];
    const [olds, names] = [shape.names!, namesAt(next, place)];
    const held = place ? this.matchWithin(site, next, (each) => each.held!).set(0, 0) : undefined;
    const roles = (each: Site): unknown[] => [each.info.within, each.info.home?.split(".")[0]];
    const taken = olds.map((name) => {
      if (heldNumber(name) !== undefined) return `(${held?.get(heldNumber(name)!)})`;
      return this.variableAfter(site, name, names) ?? roles(next)[roles(site).indexOf(name)];
    });
    const wasMutable = (at: number): boolean =>
      at < site.info.mutable || at >= site.info.captures.length;
    const constantFor = (constant: Constant): Source["constant"] =>
      typeof constant === "string"
        ? constant
        : this.planWith(
            site,
            shape,
            next.script.sitesOf(next.part.code.hash)[constant],
            undefined,
            depth + 1,
          );

    const sources = names.map((name, at): Source => {
      const [from, constant] = [taken.indexOf(name), mark.constants[name]];
      const source: Source = from < 0 ? {} : { from };
      const isOwn = at >= next.info.captures.length;
      const isNeeded =
        !isOwn || heldNumber(name) !== undefined || mark.yields![place! - 1].needs.includes(name);
      const older = oldMark.constants[olds[from]];
      if (
        from >= 0 &&
        typeof older === "string" &&
        mark.fixed.includes(name) &&
        isEdited(older, constant)
      )
        return { constant: constant as string };
      if (from < 0 && !isNeeded)
        return isOwn && typeof constant === "number" ? { isHoisted: true } : { constant: "void 0" };
      if (from < 0 && constant !== undefined && depth < MAX_HELPER_DEPTH)
        source.constant = constantFor(constant);
      // A class has a name for itself, beside that of its variable.
      else if (from < 0 && stemOf(name) === stemOf(next.info.owner))
        source.constant = next.info.owner;
      else if (from < 0)
        throw new CannotFollow(
          `whose new code needs ${heldNumber(name) === undefined ? stemOfShown(name) : "a loop that it has not entered"}, and the running one has no value for that`,
        );

      const siblings = !(from >= 0 && wasMutable(from)) && mark.shared[name];
      if (!siblings) return source;
      const beside = siblings
        .map((each) => taken.indexOf(each))
        .find((index) => index >= 0 && wasMutable(index));
      if (beside !== undefined) return { ...source, beside };
      throw new CannotFollow(
        `whose new code shares ${stemOfShown(name)} with other functions, and the running ones cannot be told apart`,
      );
    });
    // If one variable has gone and another has come, that may be a rename which could not be told.
    const hasNew = sources.some(
      ({ from, constant }, at) =>
        from === undefined && constant !== "void 0" && !mark.fixed.includes(names[at]),
    );
    const isDropped = (name: string, at: number): boolean =>
      hasNew &&
      depth === 0 &&
      wasMutable(at) &&
      !names.includes(taken[at] as string) &&
      heldNumber(name) === undefined;
    return {
      site: next,
      place,
      sources,
      dropped: olds.flatMap((name, at) => (isDropped(name, at) ? at : [])),
    };
  }
}

const MAX_HELPER_DEPTH = 4;

const stemOfShown = (name: string): string => name.replace("__fpArguments", "arguments");

/** Whether the first value of a variable that is never assigned to has been changed, and is a number or the like. */
function isEdited(before: string, after: Constant | undefined): boolean {
  const plain = (source: string): string => source.replace(/(?<=[a-z_])\d+\b/gi, "");
  return (
    typeof after === "string" &&
    plain(before) !== plain(after) &&
    !/[[{(.]/.test(after.replace(/\.\d/g, ""))
  );
}
