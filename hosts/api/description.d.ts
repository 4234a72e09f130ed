// The shape of api.json. Every list is in the order of the headers, so a type comes before its users.

/** A number of bytes on each kind of target. */
export interface Bytes {
  /** x86-64 and ARM64, on Linux, macOS and Windows. */
  bits64: number;
  wasm32: number;
}

/** `void`, `bool`, `char`, `int`, `float`, `double`, `size_t`, or `int8_t` to `uint64_t`. */
export interface Primitive {
  kind: "primitive";
  name: string;
}

/** Look the name up in the list of that kind. A callback is only ever pointed to. */
export interface Named {
  kind: "struct" | "enum" | "alias" | "callback";
  name: string;
}

export interface Pointer {
  kind: "pointer";
  to: Type;
  /** Whether what it points to is const. */
  const: boolean;
  /** For a parameter that is written as an array, that array's length. */
  length?: number;
}

/** An array of arrays has the outer length first, as in C. */
export interface ArrayOf {
  kind: "array";
  of: Type;
  length: number;
}

export interface Parameter {
  name: string;
  type: Type;
  /** As in a field. */
  enum?: string;
}

export interface Signature {
  kind: "function";
  returns: Type;
  parameters: Parameter[];
}

export type Type = Primitive | Named | Pointer | ArrayOf | Signature;

export interface Commented {
  name: string;
  /** The comment above it, then the one beside it, with their line breaks and no slashes. */
  comment: string;
}

export interface Declared extends Commented {
  /** As in "heft/world.h". */
  header: string;
  line: number;
  /** The declaration as the header has it, without a function's body. */
  source: string;
}

export interface Field extends Commented {
  type: Type;
  offset: Bytes;
  size: Bytes;
  /** For an integer that holds an enum's values or bits: that enum. */
  enum?: string;
  /** For an integer that is 1 or 0. */
  flag?: true;
}

export interface Struct extends Declared {
  /** Known only by pointer. It has no fields, and its size and alignment are 0. */
  opaque: boolean;
  /** Its name ends in `_inner`: give it its room, but do not show its fields to users. */
  internal: boolean;
  size: Bytes;
  alignment: Bytes;
  fields: Field[];
}

export interface Enumerator extends Commented {
  value: number;
}

/** Every enum is 4 bytes. */
export interface Enum extends Declared {
  values: Enumerator[];
}

export interface Alias extends Declared {
  type: Type;
}

export interface Callback extends Declared {
  type: Signature;
}

export interface Func extends Callback {
  /** C gets it from the header. The library exports it all the same. */
  inline: boolean;
}

export interface Constant extends Declared {
  type: Type;
  value: number;
  /** The value in decimal, exact even for a 64-bit integer. */
  literal: string;
}

export interface Header extends Commented {
  /** The library that holds its functions: heft, heft_narrow, heft_simple or heft_conformance. */
  library: string;
}

export interface Description {
  headers: Header[];
  constants: Constant[];
  enums: Enum[];
  aliases: Alias[];
  callbacks: Callback[];
  structs: Struct[];
  functions: Func[];
  /** Those that are not numbers, and so are for C alone. */
  macros: Declared[];
}
