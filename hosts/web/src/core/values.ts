// Checks that refuse what C would misread.

export function whole(value: number, name: string): number {
  if (value !== value >>> 0) {
    throw new RangeError(`${name} must be a whole number from 0 to ${2 ** 32 - 1}, not ${String(value)}`);
  }
  return value;
}

export function list<T>(length: number, make: (index: number) => T): T[] {
  const items: T[] = [];
  for (let i = 0; i < length; i++) {
    items.push(make(i));
  }
  return items;
}

export function fitting<T extends ArrayLike<unknown>>(items: T, most: number, name: string): T {
  if (!(items.length <= most)) {
    throw new RangeError(`${name} must be an array of at most ${most}`);
  }
  return items;
}

export function exactly<T extends ArrayLike<unknown>>(items: T, length: number, name: string): T {
  if (items.length !== length) {
    throw new RangeError(`${name} must have a length of ${length}, not ${items.length}`);
  }
  return items;
}

/** Refuses a misspelt option, which would otherwise do nothing. */
export function checkKeys(data: object, keys: ReadonlySet<string>): void {
  for (const key in data) {
    if (!keys.has(key)) {
      throw new TypeError(`unknown key "${key}": use ${[...keys].join(", ")}`);
    }
  }
}
