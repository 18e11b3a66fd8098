import { VARIABLES, type StatePath } from "../protocol/state-rows";
import type { Subject } from "../protocol/tools/values";
import { GameError } from "../simulation/game-error";
import type { Simulation } from "../simulation/simulation";
import { isReference } from "../simulation/state/contents";
import { childrenOf } from "../simulation/state/show";
import { find, follow, pathTo, type Child } from "../simulation/state/steps";
import { Follower, placesOfObjects } from "./follower";
import type { Past } from "./past";
import { rootsOf } from "./values";

/** Ticks from one up to another, which is not among them. */
interface Span {
  from: number;
  to: number;
}

const always = (): Span => ({ from: -Infinity, to: Infinity });

interface Birth {
  tick: number;
  place: StatePath;
  isInDoubt?: boolean;
}

/** What has been read in some ticks that follow each other. */
type Readings<Sample> = [tick: number, place: StatePath, sample: Sample][];

/**
 * One value at every tick, worked out when it is asked for by running ticks again.
 *
 * A value inside a list's item belongs to that item, which is called the thing here. `foes[3].hp` stays with its foe when that
 * becomes `foes[2]`. Any other value, such as `hero.x`, goes by its names alone.
 */
export class Track<Sample extends object | number | string | boolean | symbol | null> {
  /** The steps from the thing to the value, or all of them if there is no thing. */
  readonly steps: StatePath;
  readonly hasThing: boolean;
  /** When the thing is there, as far as that is known. */
  life = always();
  /** Where ticks can be run. They cannot where new code throws, or where the history has dropped the drafts that they ran under. */
  reach = always();
  /** By tick, where the thing is. */
  private readonly places = new Map<number, StatePath>();
  private readonly samples = new Map<number, Sample | undefined>();
  /** Set while there are samples from beyond the end of the history. This is where that end was. */
  private predictedFrom: number | undefined;
  private live: { simulation: Simulation; tick: number; follower: Follower } | undefined;
  private lastThing: unknown;
  /** When and where the thing came into the game, if that is known. It is in doubt once earlier ticks have been rewritten. */
  private birth: Birth | undefined;

  /** `read` makes a sample of the value, or of its absence. */
  constructor(
    private readonly past: Past,
    { tick, path, kind }: Subject,
    private readonly read: (found: Child | undefined) => Sample,
  ) {
    const isItem = (step: unknown, at: number): boolean =>
      typeof step === "number" && step !== VARIABLES && (at < path.length - 1 || kind !== "value");
    const depth = path.findLastIndex(isItem) + 1;
    this.hasThing = depth > 0;
    this.steps = path.slice(depth);
    this.places.set(tick, path.slice(0, depth));
  }

  /** The sample, if it is known without running anything. */
  known(tick: number): Sample | undefined {
    if (this.birth?.isInDoubt) return undefined;
    return isWithin(this.life, tick) ? this.samples.get(tick) : this.read(undefined);
  }

  /** Where the thing is at a tick whose sample is known. */
  placeAt(tick: number): StatePath | undefined {
    return !this.hasThing ? [] : isWithin(this.life, tick) ? this.places.get(tick) : undefined;
  }

  /** The whole path of the value at such a tick. */
  pathAt(tick: number): StatePath | undefined {
    const place = this.placeAt(tick);
    return place && [...place, ...this.steps];
  }

  /** Undefined if it cannot be worked out. On its way forward it reads on, up to `limit`. Run it within `Toolbox.work`. */
  *at(tick: number, limit?: number): Generator<void, Sample | undefined> {
    const { timeline } = this.past.session;
    const { samples, hasThing } = this;
    const isOpen = (): boolean =>
      tick >= timeline.first && isWithin(this.life, tick) && isWithin(this.reach, tick);
    if (this.birth?.isInDoubt) this.findNewborn(this.birth);
    while (!samples.has(tick) && isOpen()) {
      const known = hasThing ? this.nearestPlace(tick) : tick + Number(samples.has(tick + 1));
      if (known === undefined) break;
      if (known <= tick) this.readAfter(known, Math.max(tick, limit ?? this.past.end));
      else this.readBefore(known);
      yield;
    }
    return this.known(tick);
  }

  /** The same for the tick that is shown, which moves on meanwhile if the game plays. */
  *now(): Generator<void, Sample | undefined> {
    const { session } = this.past;
    for (;;) {
      const { tick } = session;
      const sample = yield* this.at(tick, tick);
      if (tick === session.tick) return sample;
    }
  }

  /** Reads the game that is shown. Undefined if it cannot tell the thing there without `now`. */
  look(): Sample | undefined {
    const { simulation, tick, timeline } = this.past.session;
    if (this.predictedFrom !== undefined && this.predictedFrom !== timeline.end)
      this.forgetAfter(this.predictedFrom);
    if (this.samples.size > 2 * (timeline.end - timeline.first) + 1000)
      for (const known of [this.places, this.samples])
        for (const each of known.keys()) if (each < timeline.first) known.delete(each);

    if (this.birth?.isInDoubt) return undefined;
    if (!isWithin(this.life, tick)) return this.known(tick);
    const place = this.placeAt(tick);
    const isSameRun = this.live?.simulation === simulation && this.live.tick <= tick;
    const follower = place
      ? new Follower(rootsOf(simulation), place)
      : isSameRun && this.live!.follower;
    const readings: Readings<Sample> = [];
    const isThere = follower && this.readInto(readings, simulation, follower);
    this.live = isThere ? { simulation, tick, follower } : undefined;
    this.keep(readings);
    return isThere ? this.known(tick) : undefined;
  }

  /** What came after a tick is gone, or may be different now. */
  forgetAfter(tick: number): void {
    const { places, samples, life } = this;
    for (const each of places.keys()) if (each > tick) places.delete(each);
    if (this.birth && this.birth.tick > tick) {
      const hasFuture = this.birth.tick <= this.past.end;
      this.birth = hasFuture ? { ...this.birth, isInDoubt: true } : undefined;
    }
    for (const each of samples.keys()) if (each >= tick) samples.delete(each);
    if (life.to > tick) life.to = Infinity;
    if (life.from > tick) life.from = -Infinity;
    if (this.hasThing && places.size === 0) life.from = Infinity;
    [this.reach, this.predictedFrom, this.live] = [always(), undefined, undefined];
  }

  /** Ticks that run again make new things. The one that stands for ours comes into the same list at the same tick, nearest to its place. */
  private findNewborn(birth: Birth): void {
    const { past, life } = this;
    const { tick, place } = birth;
    birth.isInDoubt = false;
    if (tick <= past.session.timeline.first) return;
    try {
      const simulation = past.open(tick - 1);
      const older = placesOfObjects(rootsOf(simulation));
      past.run(simulation, tick);
      const { count, at } = childrenOf(find(rootsOf(simulation), place.slice(0, -1))?.value);
      const distance = (index: number): number => Math.abs(index - Number(place.at(-1)));
      const [index] = Array.from({ length: count }, (_, each) => each)
        .filter((each) => isReference(at(each).value) && !older.has(at(each).value))
        .sort((a, b) => distance(a) - distance(b));
      if (index === undefined) return;
      this.places.set(tick, place.with(-1, index));
      life.from = tick;
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
    }
  }

  private nearestPlace(tick: number): number | undefined {
    const { first } = this.past.session.timeline;
    let nearest = Infinity;
    for (const each of this.places.keys())
      if (each >= first && Math.abs(each - tick) < Math.abs(nearest - tick)) nearest = each;
    return nearest < Infinity ? nearest : undefined;
  }

  private readAfter(from: number, limit: number): void {
    const { past } = this;
    const stretch = past.stretchAfter(from, limit);
    if (!past.canRun(stretch)) return this.passOver(stretch, "to");
    const readings: Readings<Sample> = [];
    try {
      const simulation = past.open(from);
      const follower = new Follower(rootsOf(simulation), this.placeAt(from)!);
      if (!this.run(readings, simulation, follower, stretch.to))
        this.life.to = from + readings.length;
    } catch (error) {
      if (!(error instanceof GameError) || error.tick === undefined) throw error;
      this.reach.to = error.tick + 1;
    }
    this.keep(readings);
    // The game that an edit leaves at a tick is read when the next stretch is opened.
    if (stretch.to > from && past.isEditedAt(stretch.to)) this.samples.delete(stretch.to);
  }

  /**
   * Ticks run only forward, so it guesses the thing at the start of the stretch, and sees at the end whether that was right.
   * If it was not, the place that the real thing had at the start is known by then.
   */
  private readBefore(to: number, from: number = this.past.stretchBefore(to)!.from): void {
    const { past } = this;
    if (!past.canRun({ from, to })) return this.passOver({ from, to }, "from");
    const simulation = past.open(from);
    const roots = rootsOf(simulation);
    const [place, atStart] = [
      this.placeAt(to)!,
      this.hasThing ? placesOfObjects(roots) : undefined,
    ];
    const likely = atStart?.get(this.lastThing);
    const follower = new Follower(roots, likely ? pathTo(likely) : place);
    const readings: Readings<Sample> = [];
    const isThere = this.run(readings, simulation, follower, to);
    const thing = (this.lastThing = find(roots, place)?.value);
    if (isThere && follower.thing === thing) return this.keep(readings.slice(0, -1));
    const found = atStart!.get(thing);
    if (found) {
      this.places.set(from, pathTo(found));
      this.readAfter(from, to);
    } else if (from === to - 1 || !isReference(thing)) {
      this.life.from = to;
      this.birth = { tick: to, place };
    } else this.readBefore(to, Math.floor((from + to) / 2));
  }

  /** A thing cannot be followed through ticks that cannot be run. A value that goes by its names is only unknown there. */
  private passOver({ from, to }: Span, side: keyof Span): void {
    if (this.hasThing) {
      this.reach[side] = side === "to" ? from + 1 : to;
      if (side === "to" && !this.samples.has(from)) this.samples.set(from, undefined);
    } else
      for (let tick = from; tick < Math.max(to, from + 1); tick++)
        if (!this.samples.has(tick)) this.samples.set(tick, undefined);
  }

  /** Reads at the simulation's tick and after each one that it runs. False if the thing is gone before the end. */
  private run(
    readings: Readings<Sample>,
    simulation: Simulation,
    follower: Follower,
    to: number,
  ): boolean {
    let isThere = this.readInto(readings, simulation, follower);
    this.past.run(
      simulation,
      to,
      () => (isThere &&= this.readInto(readings, simulation, follower)),
    );
    return isThere;
  }

  private readInto(
    readings: Readings<Sample>,
    simulation: Simulation,
    follower: Follower,
  ): boolean {
    const place = this.hasThing ? follower.locate() : [];
    if (!place) return false;
    const found = this.hasThing
      ? follow(follower.thing, this.steps)
      : find(rootsOf(simulation), this.steps);
    readings.push([simulation.world.tick, place, this.read(found)]);
    return true;
  }

  private keep(readings: Readings<Sample>): void {
    const { end } = this.past.session.timeline;
    for (const [tick, place, sample] of readings) {
      if (this.hasThing) this.places.set(tick, place);
      this.samples.set(tick, sample);
      if (tick > end) this.predictedFrom = end;
    }
  }
}

function isWithin({ from, to }: Span, tick: number): boolean {
  return tick >= from && tick < to;
}
