// The built-in hero, with its tuning and its context beside its state.
import * as c from "../generated/bindings.js";
import { Context, type AnyWorld, type HeftEvent } from "./context.js";
import { HeftError } from "./module.js";
import type { Init } from "./struct.js";
import { Tuning } from "./tuning.js";
import { checkKeys } from "./values.js";

export interface PlayerOptions {
  world?: AnyWorld;
  /** The `action` preset when left out. It is shared, not copied, so a change shows in the next step. */
  tuning?: Tuning;
  feet?: Init<c.Vec3>;
  /** Radians: 0 faces -Z, and more turns left. */
  yaw?: number;
  /** Drives recoil and shake. */
  seed?: number | bigint;
  /** Its own body, if you put one in the world. */
  self?: number;
}

const OPTIONS = new Set(["world", "tuning", "feet", "yaw", "seed", "self"]);
const NOTHING = Object.freeze({});

/** Running, climbing, the camera and the weapons. Give it input; read its members and its events. */
export class Player extends c.PlayerState {
  tuning: Tuning;
  readonly context: Context;
  /** The state before the last step, for drawing between the two. */
  readonly previous = new c.PlayerState();

  constructor(options: PlayerOptions = {}) {
    super();
    checkKeys(options, OPTIONS);
    if (options.tuning && !(options.tuning instanceof Tuning)) {
      throw new TypeError('tuning must be a Tuning, such as new Tuning("action")');
    }
    this.tuning = options.tuning ?? new Tuning();
    this.context = new Context({ world: options.world, self: options.self });
    this.reset(options.feet, options.yaw, options.seed);
  }

  /** Starts again, whole and armed. */
  reset(feet: Init<c.Vec3> = NOTHING, yaw = 0, seed: number | bigint = 1): void {
    this.tuning.check();
    c.playerInit(this, this.tuning, feet, yaw, seed);
    this.previous.copy(this);
  }

  /** It keeps its health and its weapons. */
  teleport(feet: Init<c.Vec3>, yaw = this.motor.yaw): void {
    c.playerTeleport(this, feet, yaw);
    this.previous.copy(this);
  }

  override restore(bytes: Uint8Array): this {
    super.restore(bytes);
    this.previous.copy(this);
    return this;
  }

  /** Moves on by `dt` seconds, and returns what happened. */
  step(input: Init<c.PlayerInput> = NOTHING, dt = 1 / 60): readonly HeftEvent[] {
    this.context.dt = dt;
    this.previous.copy(this);
    try {
      c.playerStep(this, this.tuning, input, this.context);
    } catch (error) {
      if (error instanceof HeftError && error.code === "def") {
        this.tuning.check();
      }
      throw error;
    }
    return this.context.takeEvents();
  }

  /** Deals it a blow that travels along `direction`. */
  hurt(damage: Init<c.Damage>, direction: Init<c.Vec3> = NOTHING): readonly HeftEvent[] {
    c.playerHurt(this, this.tuning, damage, direction, this.context);
    return this.context.takeEvents();
  }

  /** The camera for a frame, `blend` of the way from the previous step to the last. */
  view(frame: Init<c.ViewInput> = { blend: 1 }, out = new c.View()): c.View {
    c.playerView(this.previous, this, this.tuning, frame, this.context, out);
    return out;
  }

  /** What the body is doing, for an Animator or for clips of your own. */
  motion(out?: c.Motion): c.Motion {
    return c.playerMotion(this, this.tuning, out);
  }

  /** The feet and the facing. */
  transform(out?: c.Transform): c.Transform {
    return c.playerTransform(this, out);
  }

  /** The Activity bits of all that is under way. */
  activities(): bigint {
    return c.playerActivities(this);
  }

  /** The same in every host that was given the same input. */
  hash(): bigint {
    return c.playerHash(this);
  }
}
