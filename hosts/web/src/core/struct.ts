// The base of every generated class: a C struct's bytes, in JavaScript's own memory.
//
// A call copies them into the module and, if it succeeds, back. That costs about a microsecond for a
// whole player, and means that a state needs no `dispose()` and can never point at freed memory.
import { heap, heapBytes, HeftError, reserve, reserveZeroed, withScratch } from "./module.js";

type Scalar = number | bigint | string | boolean;
type Numbers = Float32Array | Uint32Array | Uint8Array;
type FieldKey<T, Key extends keyof T> = T[Key] extends (...rest: never[]) => unknown ? never : Key extends `$${string}` ? never : Key;

/** A struct, or a plain object with any of its fields. three.js's vectors and quaternions will do. */
export type Init<T> = T extends Scalar ? T
  : T extends Numbers ? ArrayLike<number>
  : T extends BigUint64Array ? ArrayLike<bigint>
  : T extends ReadonlyArray<infer Item> ? ReadonlyArray<Init<Item>>
  : { readonly [Key in keyof T as FieldKey<T, Key>]?: Init<T[Key]> };

/** A struct's fields as a plain object. */
export type Plain<T> = T extends Scalar ? T
  : T extends Numbers ? number[]
  : T extends BigUint64Array ? bigint[]
  : T extends ReadonlyArray<infer Item> ? Plain<Item>[]
  : { [Key in keyof T as FieldKey<T, Key>]: Plain<T[Key]> };

/** A generated class, as its static members describe it. */
export interface Layout<Data = never> {
  readonly $name: string;
  readonly $size: number;
  readonly $defaults: ((at: number) => void) | undefined;
  $read(view: DataView, at: number): unknown;
  $write(view: DataView, at: number, data: Data): void;
}

/** What a step needs of a Context. */
export interface StepContext {
  dt: number;
  /** @internal */
  $put(): number;
  /** @internal */
  $collect(at: number): void;
}

/** Where a member lies in the struct that holds it. */
export class Place {
  /** @internal */
  constructor(
    /** @internal */ readonly view: DataView,
    /** @internal */ readonly at: number,
  ) {}
}

/** A member that is a struct is a live view: `player.motor.feet` changes as the player moves. */
export abstract class Struct {
  /** @internal */
  declare static readonly $name: string;
  /** @internal */
  declare static readonly $size: number;
  /** @internal */
  declare static readonly $defaults: ((at: number) => void) | undefined;
  readonly #layout: Layout;
  readonly #view: DataView;
  readonly #at: number;
  #bytes?: Uint8Array;
  /** The part of the module's memory that it was last taken from, kept so as not to make garbage. */
  #source?: Uint8Array;

  protected constructor(layout: Layout, data: unknown, place?: Place) {
    this.#layout = layout;
    this.#view = place?.view ?? new DataView(new ArrayBuffer(layout.$size));
    this.#at = place?.at ?? 0;
    if (!place && layout.$defaults) {
      withScratch(() => this.$take(put(layout, {} as never)));
    }
    if (data !== undefined) {
      layout.$write(this.#view, this.#at, data as never);
    }
  }

  /** @internal */
  get $view(): DataView {
    return this.#view;
  }

  /** @internal */
  get $at(): number {
    return this.#at;
  }

  /** @internal */
  get $layout(): Layout {
    return this.#layout;
  }

  /** @internal */
  get $bytes(): Uint8Array {
    return (this.#bytes ??= new Uint8Array(this.#view.buffer, this.#at, this.#layout.$size));
  }

  /** @internal */
  $take(at: number): this {
    if (!this.#source?.length || this.#source.byteOffset !== at) {
      this.#source = heapBytes().subarray(at, at + this.#layout.$size);
    }
    this.$bytes.set(this.#source);
    return this;
  }

  /** Sets the fields that `data` has, at any depth, and keeps the rest. */
  assign<Self extends Struct>(this: Self, data: NoInfer<Init<Self>>): Self {
    this.#layout.$write(this.#view, this.#at, data as never);
    return this;
  }

  /** Becomes the same as another of its class. A rollback is just this. */
  copy(other: Struct): this {
    this.$bytes.set(own(this.#layout, other).$bytes);
    return this;
  }

  /** All of its state, which this release can restore in any host. */
  save(): Uint8Array {
    return this.$bytes.slice();
  }

  restore(bytes: Uint8Array): this {
    if (!ArrayBuffer.isView(bytes)) {
      throw new TypeError("restore takes the Uint8Array that save() gave");
    }
    if (bytes.length !== this.#layout.$size) {
      throw new HeftError("state", `a saved ${this.#layout.$name} has ${this.#layout.$size} bytes, not ${bytes.length}`);
    }
    this.$bytes.set(bytes);
    return this;
  }

  /** Its public fields as they are now, in a plain object. */
  snapshot<Self extends Struct>(this: Self): Plain<Self> {
    return this.#layout.$read(this.#view, this.#at) as Plain<Self>;
  }

  /** @internal */
  toJSON(): unknown {
    return this.snapshot();
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): unknown {
    return this.snapshot();
  }
}

/** For an argument that a call changes, which a plain object cannot stand for. */
export function own<T extends Struct>(layout: Layout, struct: T): T {
  if (!(struct instanceof Struct) || struct.$layout.$name !== layout.$name) {
    throw new TypeError(`expected an instance of ${layout.$name}`);
  }
  return struct;
}

function write<Data>(layout: Layout<Data>, at: number, data: Data): void {
  if (data instanceof Struct) {
    heapBytes().set(own(layout, data).$bytes, at);
    return;
  }
  heapBytes().fill(0, at, at + layout.$size);
  layout.$defaults?.(at);
  layout.$write(heap(), at, data);
}

/** Copies a struct or a plain object into scratch memory. */
export function put<Data>(layout: Layout<Data>, data: NoInfer<Data>): number {
  const at = reserve(layout.$size);
  write(layout, at, data);
  return at;
}

export function putAll<Data>(layout: Layout<Data>, items: ReadonlyArray<NoInfer<Data>>): number {
  const at = reserveZeroed(layout.$size * items.length);
  for (let i = 0; i < items.length; i++) {
    write(layout, at + i * layout.$size, items[i]);
  }
  return at;
}

export function takeAll(items: ReadonlyArray<Struct>, at: number): void {
  for (let i = 0; i < items.length; i++) {
    items[i].$take(at + i * items[i].$layout.$size);
  }
}

export function readAll<T>(layout: { $size: number; $read(view: DataView, at: number): T }, at: number, count: number): T[] {
  const items: T[] = [];
  for (let i = 0; i < count; i++) {
    items.push(layout.$read(heap(), at + i * layout.$size));
  }
  return items;
}
