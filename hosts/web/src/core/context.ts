// What every step is given: the world, the time step, and a place for its events.
import * as c from "../generated/bindings.js";
import { reserve, Resource } from "./module.js";
import { put, readAll, type Plain, type StepContext } from "./struct.js";
import { checkKeys } from "./values.js";

/** What happened in a step. Fields that do not apply to its type are zero. */
export type HeftEvent = Plain<c.EventData>;

/** A World or a CustomWorld. */
export abstract class AnyWorld extends Resource {
  /** @internal The address of its heft_world. */
  abstract get $world(): number;
}

export interface ContextOptions {
  /** Nothing is empty space. */
  world?: AnyWorld;
  /** Seconds a step; 1/60 to begin with. */
  dt?: number;
  /** The character's own body, which every query passes through. */
  self?: number;
  /** Your number for the weapon being stepped, which its events hand back. */
  weapon?: number;
  /** The number of this step, for events' ids. A Player counts its own. */
  tick?: number;
}

const OPTIONS = new Set(["world", "dt", "self", "weapon", "tick"]);
const EVENT_CAPACITY = 512; // in one call
const NO_EVENTS: readonly HeftEvent[] = Object.freeze([]);

export class Context implements StepContext {
  world: AnyWorld | undefined;
  dt: number;
  self: number;
  weapon: number;
  tick: number;
  #events: HeftEvent[] | undefined;
  readonly #raw = new c.Context();
  readonly #buffer = new c.Events({ capacity: EVENT_CAPACITY });

  constructor(options: ContextOptions = {}) {
    checkKeys(options, OPTIONS);
    this.world = options.world;
    this.dt = options.dt ?? 1 / 60;
    this.self = options.self ?? 0;
    this.weapon = options.weapon ?? 0;
    this.tick = options.tick ?? 0;
  }

  /** The events since this was last called. They are yours to keep. */
  takeEvents(): readonly HeftEvent[] {
    const events = this.#events ?? NO_EVENTS;
    this.#events = undefined;
    return events;
  }

  /** @internal */
  $put(): number {
    if (this.world && !(this.world instanceof AnyWorld)) {
      throw new TypeError("world must be a World or a CustomWorld");
    }
    const raw = this.#raw;
    this.#buffer.items = reserve(EVENT_CAPACITY * c.EventData.$size);
    raw.events = put(c.Events, this.#buffer);
    raw.world = this.world?.$world ?? 0;
    raw.dt = this.dt;
    raw.self = this.self;
    raw.weapon = this.weapon;
    raw.tick = this.tick;
    return put(c.Context, raw);
  }

  /** @internal */
  $collect(at: number): void {
    const buffer = this.#buffer.$take(this.#raw.$take(at).events);
    if (buffer.count > 0) {
      (this.#events ??= []).push(...readAll(c.EventData, buffer.items, buffer.count));
      buffer.count = 0;
    }
  }
}
