// Turns the table of a struct's fields into its class's accessors, reader and writer.
import type { Kind } from "./kinds.js";
import { own, Place, Struct, type Layout } from "./struct.js";
import { checkKeys } from "./values.js";

type StructClass = Layout & { prototype: Struct; new (data?: never, place?: Place): Struct };
type Fields = Record<string, unknown>;

interface Field {
  key: string;
  offset: number;
  kind: Kind;
}

function copyWords(from: Struct, view: DataView, at: number): void {
  const { $view: source, $at: start, $layout: layout } = from;
  for (let i = 0; i < layout.$size; i += 4) {
    view.setInt32(at + i, source.getInt32(start + i, true), true);
  }
}

/** A struct within another. Assigning to it replaces all of it. */
export function nested(Type: StructClass): Kind {
  return {
    live: (view, at) => new Type(undefined, new Place(view, at)),
    read: Type.$read,
    write: Type.$write as Kind["write"],
    replace: (view, at, value) => copyWords(new Type(value as never), view, at),
  };
}

function accessor({ key, offset, kind }: Field): PropertyDescriptor {
  const store = kind.replace ?? kind.write.bind(kind);
  const views = new WeakMap<Struct, unknown>();
  function getScalar(this: Struct): unknown {
    return kind.read(this.$view, this.$at + offset);
  }
  function getView(this: Struct): unknown {
    return views.get(this) ?? views.set(this, kind.live?.(this.$view, this.$at + offset)).get(this);
  }
  function set(this: Struct, value: unknown): void {
    store(this.$view, this.$at + offset, value, key);
  }
  return { get: kind.live ? getView : getScalar, set, enumerable: true };
}

export function define(Type: StructClass, name: string, size: number, table: Record<string, [number, Kind]>, defaults?: (at: number) => void): void {
  const fields = Object.entries(table).map(([key, [offset, kind]]): Field => ({ key, offset, kind }));
  const keys = new Set(Object.keys(table));
  const blank: Fields = Object.fromEntries(fields.map(({ key }) => [key, null]));

  function read(view: DataView, at: number): Fields {
    const plain = { ...blank };
    for (let i = 0; i < fields.length; i++) {
      plain[fields[i].key] = fields[i].kind.read(view, at + fields[i].offset);
    }
    return plain;
  }

  function write(view: DataView, at: number, data: Fields): void {
    if (data instanceof Struct) {
      copyWords(own(Type, data), view, at);
      return;
    }
    if (typeof data !== "object" || data === null || Array.isArray(data) || ArrayBuffer.isView(data)) {
      throw new TypeError(`expected a ${name}: an object with ${[...keys].join(", ")}`);
    }
    // An instance of another class, such as a Quaternion, has keys of its own.
    if (data.constructor === Object) {
      checkKeys(data, keys);
    }
    for (let i = 0; i < fields.length; i++) {
      const { key, offset, kind } = fields[i];
      const value = data[key];
      if (value !== undefined) {
        kind.write(view, at + offset, value, key);
      }
    }
  }

  Object.assign(Type, { $name: name, $size: size, $defaults: defaults, $read: read, $write: write });
  fields.forEach((field) => Object.defineProperty(Type.prototype, field.key, accessor(field)));
}
