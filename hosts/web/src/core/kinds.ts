// How each kind of field lies in a struct's bytes.
import { fitting, list, whole } from "./values.js";

export interface Kind<Value = unknown> {
  /** A plain copy. */
  read(view: DataView, at: number): Value;
  /** `key` is the field's name, for errors. */
  write(view: DataView, at: number, value: Value, key: string): void;
  /** For a struct or an array: an object that shares the bytes. */
  live?(view: DataView, at: number): unknown;
  /** What assigning to it does, where that is more than `write`. */
  replace?(view: DataView, at: number, value: Value): void;
}

const TWO_TO_32 = 2 ** 32;

export const FLOAT: Kind<number> = {
  read: (view, at) => view.getFloat32(at, true),
  write: (view, at, value) => view.setFloat32(at, value, true),
};

export const DOUBLE: Kind<number> = {
  read: (view, at) => view.getFloat64(at, true),
  write: (view, at, value) => view.setFloat64(at, value, true),
};

export const WHOLE: Kind<number> = {
  read: (view, at) => view.getUint32(at, true),
  write: (view, at, value, key) => view.setUint32(at, whole(value, key), true),
};

export const SIGNED: Kind<number> = {
  read: (view, at) => view.getInt32(at, true),
  write: (view, at, value) => view.setInt32(at, value, true),
};

export const FLAG: Kind<boolean> = {
  read: (view, at) => view.getUint32(at, true) !== 0,
  write: (view, at, value) => view.setUint32(at, value ? 1 : 0, true),
};

export const BIG: Kind<bigint> = {
  read: (view, at) => view.getBigUint64(at, true),
  write: (view, at, value) => view.setBigUint64(at, BigInt(value), true),
};

/** A 64-bit id or counter. Its halves are read apart, since a bigint would be garbage. */
export const WIDE: Kind<number> = {
  read: (view, at) => view.getUint32(at, true) + TWO_TO_32 * view.getUint32(at + 4, true),
  write(view, at, value, key) {
    if (!Number.isSafeInteger(value) || value < 0) {
      throw new RangeError(`${key} must be a whole number from 0 up, not ${String(value)}`);
    }
    view.setUint32(at, value >>> 0, true);
    view.setUint32(at + 4, value / TWO_TO_32, true);
  },
};

/** An enum's names and numbers. */
export class Names<Name extends string | number> implements Kind<Name> {
  readonly #numbers: Map<string | number, number>;
  readonly #names: Map<number, Name>;
  readonly #title: string;

  constructor(title: string, pairs: [Name, number][]) {
    this.#title = title;
    this.#numbers = new Map(pairs);
    this.#names = new Map(pairs.map(([name, number]) => [number, name]));
  }

  /** A number with no name, such as a host's own event, stays a number. */
  name(number: number): Name {
    return this.#names.get(number) ?? (number as Name);
  }

  number(name: Name): number {
    const number = typeof name === "number" ? whole(name, this.#title) : this.#numbers.get(name);
    if (number === undefined) {
      throw new RangeError(`"${name}" is no ${this.#title}: use ${[...this.#numbers.keys()].join(", ")}`);
    }
    return number;
  }

  read(view: DataView, at: number): Name {
    return this.name(view.getUint32(at, true));
  }

  write(view: DataView, at: number, value: Name): void {
    view.setUint32(at, this.number(value), true);
  }
}

type Numbers<Item> = ArrayLike<Item> & { set(items: ArrayLike<Item>): void };

export function numbers<Item>(Type: new (buffer: ArrayBuffer, at: number, length: number) => Numbers<Item>, length: number): Kind<ArrayLike<Item>> {
  const live = (view: DataView, at: number) => new Type(view.buffer as ArrayBuffer, at, length);
  return {
    live,
    read: (view, at) => Array.from(live(view, at)),
    write: (view, at, items, key) => live(view, at).set(fitting(items, length, key)),
  };
}

/** Of structs, or of arrays. */
export function array(item: Kind, length: number, stride: number): Kind<readonly unknown[]> {
  return {
    live: (view, at) => Object.freeze(list(length, (i) => item.live?.(view, at + stride * i))),
    read: (view, at) => list(length, (i) => item.read(view, at + stride * i)),
    write(view, at, items, key) {
      for (let i = 0; i < fitting(items, length, key).length; i++) {
        item.write(view, at + stride * i, items[i], key);
      }
    },
  };
}
