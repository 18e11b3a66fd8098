// Finds the new code for a closure or a generator that the old code has made, and where each of its variables comes from.
import { TOKEN, type Constant, type SiteMark, type Span } from "../../protocol/instrumented";
import { heldNumber } from "../scope/generators";
import type { Site } from "../scope/script";
import { indexOfName, stemOf } from "../scope/variables";
import { sameItems } from "../state/contents";
import type { Shape } from "../state/packed-format";
import { namesAt, plainPlan, type Plan, type Source } from "../state/remake";
import { marksOf } from "./side";
import type { SourceEdit } from "./source-edit";

type Marked = SiteMark & { site: Site };
type Indexed = Span & { site: Site; index: number };

/** A generator that another one is to be running, and the name under which the other holds it. */
interface Inner {
  name: string;
  plan: Plan;
}

/** Says why a closure cannot take its new code, in words that follow its path. */
class CannotFollow extends Error {}

export class SiteEdits {
  private matches: Map<Site, Site> | undefined;
  /** The generators that only the new code has. They are known with the matches. */
  private added: Site[] = [];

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
      const taken = new Set(this.matches.values());
      this.added = news.flatMap(({ site }) => (site.info.yields && !taken.has(site) ? site : []));
    }
    return this.matches.get(site);
  }

  /** What one of a site's variables is called among `names`, if it is still there. */
  variableAfter(site: Site, name: string, names: readonly string[]): string | undefined {
    const { old, swapped } = this.edit;
    if (names.includes(name) && !swapped.has(TOKEN.variable + name)) return name;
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
    const named = !next && this.hoisted(site);
    if (named) return { site, sources: [], named };
    if (!next) return `is ${label}, which the code no longer has`;
    if (!this.edit.old.offsets.has(site.part)) return plainPlan(next, shape)!;
    try {
      const [place, inner] = shape.place ? this.placeAfter(site, next, shape) : [shape.place];
      return this.planWith(site, shape, next, place, 0, inner);
    } catch (error) {
      if (error instanceof CannotFollow) return `is ${label}, ${error.message}`;
      throw error;
    }
  }

  /** The new module-level function that has a closure's very text, as after extracting the closure into a constant. */
  private hoisted(site: Site): object | undefined {
    const { old, fresh } = this.edit;
    if (site.info.captures.length > 0 || site.info.yields || !old.offsets.has(site.part))
      return undefined;
    const { from, to } = old.place(site.part, this.markOf(site)!);
    const text = ["=", ...old.masked.slice(from, to), ";"].join(" ");
    const known = new Set(old.script.roots.map(({ name }) => name));
    const found = fresh.script.roots.filter(({ name, value }) => {
      const token = TOKEN.variable + name;
      if (typeof value !== "function" || known.has(name)) return false;
      const isDeclared = (each: string, at: number): boolean =>
        each === token && fresh.masked.slice(at + 1, at + 3 + to - from).join(" ") === text;
      return fresh.tokens.some(isDeclared);
    });
    return found.length === 1 ? (found[0].value as object) : undefined;
  }

  private markOf({ script, part, index }: Site): SiteMark | undefined {
    return marksOf(script, part)?.sites[index];
  }

  /** The spans that `list` gives for a site, each with its index. */
  private spansOf(site: Site, list: (mark: SiteMark) => Span[]): Indexed[] {
    const side = site.script === this.edit.old.script ? this.edit.old : this.edit.fresh;
    return list(this.markOf(site)!).map((span, index) =>
      side.place(site.part, { ...span, site, index }),
    );
  }

  /** The number that each value which a generator holds has in `next`. */
  private heldAfter(site: Site, next: Site): Map<number, number> {
    const [olds, news] = [site, next].map((each) => this.spansOf(each, ({ held }) => held!));
    const matches = [...this.edit.match(olds, news)];
    return new Map(matches.map(([before, after]) => [before.index, after.index])).set(0, 0);
  }

  /**
   * Finds a generator's `yield` in its new code. That may have been extracted into a new generator. Then this gives the
   * `yield*` that runs the new generator, with a plan for it.
   */
  private placeAfter(site: Site, next: Site, shape: Shape): [place: number, inner?: Inner] {
    const yieldsOf = (each: Site): Indexed[] => this.spansOf(each, ({ yields }) => yields!);
    const [olds, news] = [yieldsOf(site), yieldsOf(next)];
    const helpers = news.map((each) => this.newGeneratorAt(each));
    const inlined = news.flatMap((each, at) => (helpers[at] ? yieldsOf(helpers[at]) : each));
    const own = olds[shape.place! - 1];
    const found =
      this.edit.match(olds, inlined).get(own) ??
      this.edit.match(olds, news).get(own) ??
      news.find((each) => this.yieldsExtracted(each, own));
    const calls = news.filter((_, at) => found && helpers[at] === found.site);
    if (found?.site === next && next.info.yields![found.index]) return [found.index + 1];
    if (
      found &&
      calls.length === 1 &&
      [calls[0], found].every((at) => at.site.info.yields![at.index])
    ) {
      const held = this.spansOf(next, (mark) => mark.held!).find(({ at }) => at === calls[0].at)!;
      const plan = this.planWith(site, shape, found.site, found.index + 1, 1);
      return [calls[0].index + 1, { name: `(${held.index})`, plan }];
    }
    throw new CannotFollow(
      `which stands at \`${this.markOf(site)!.yields![shape.place! - 1].text}\`, and the code no longer has that`,
    );
  }

  /** Whether a `yield` is an old one whose value has been extracted, as in `const pause = 2 * n; yield pause`. */
  private yieldsExtracted({ from, to }: Span, before: Span): boolean {
    const { old, fresh } = this.edit;
    const value = old.masked.slice(before.from + 1, before.to);
    const declaration = [fresh.masked[to - 1], "=", ...value, ";", TOKEN.end];
    return (
      to - from === 2 && sameItems(fresh.masked.slice(from - declaration.length, from), declaration)
    );
  }

  /** The generator that a `yield*` runs, if the edit has added that generator. */
  private newGeneratorAt({ from, to }: Span): Site | undefined {
    const tokens = this.edit.fresh.tokens.slice(from, to);
    const name = tokens[1] === "*" && tokens[tokens.indexOf("(") - 1]?.slice(1);
    const found = this.added.filter(({ info }) => name === info.name || name === info.owner);
    return found.length === 1 ? found[0] : undefined;
  }

  /** `next` may also be a helper that the closure's new code calls. */
  private planWith(
    site: Site,
    shape: Shape,
    next: Site,
    place?: number,
    depth: number = 0,
    inner?: Inner,
  ): Plan {
    const [oldMark, mark] = [this.markOf(site)!, this.markOf(next)!];
    const [olds, names] = [shape.names!, namesAt(next, place)];
    const held = place ? this.heldAfter(site, next) : undefined;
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
      if (name === inner?.name) return { constant: inner.plan };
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
        from === undefined &&
        constant !== "void 0" &&
        names[at] !== inner?.name &&
        !mark.fixed.includes(names[at]),
    );
    const isDropped = (name: string, at: number): boolean =>
      hasNew &&
      depth === 0 &&
      !inner?.plan.sources.some(({ from }) => from === at) &&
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
