// The WebAssembly module: loading it, its errors, and the scratch memory that arguments pass through.
//
// A call takes a mark with `enter`, reserves what it needs, and gives it all back with `leave`.
// Calls nest, as when a world's callback asks another world.
import { STATUSES, type Library } from "../generated/exports.js";
import { GZIPPED_WASM } from "../generated/wasm.js";

const SCRATCH_SIZE = 1 << 18;
const ALIGNMENT = 16;

interface Exports extends Library {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(at: number): void;
  host_world(world: number, user: number): void;
}

/** What a world of callbacks does when the library asks it. Every struct is an address. */
export interface Answerer {
  ray(from: number, motion: number, query: number, hit: number): number;
  sweep(capsule: number, motion: number, query: number, hit: number): number;
  contacts(capsule: number, query: number, contacts: number, capacity: number): number;
  bodyPose(body: bigint, pose: number): number;
}

/** The library's status, or "disposed" for use after `dispose()`. */
export type ErrorCode = Exclude<(typeof STATUSES)[number], "ok"> | "disposed";

/** A call that throws has changed nothing. */
export class HeftError extends Error {
  override readonly name = "HeftError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export let wasm = new Proxy({} as Exports, {
  get() {
    throw new Error("heft-3d is not loaded yet: call `await init()` first");
  },
});

/** By the `user` of their heft_world, which is its address. */
export const answerers = new Map<number, Answerer>();

let loading: Promise<void> | undefined;
let view: DataView = new DataView(new ArrayBuffer(0));
let bytes: Uint8Array = new Uint8Array(0);
let top = 0;
let end = 0;
/** What did not fit in the scratch memory, each with the mark from which it is needed. */
const overflow: { mark: number; at: number }[] = [];
let callbackFailure: { error: unknown } | undefined;

// An exception must not unwind through C, which would lose its stack pointer. So the query misses,
// and `check` throws when the call is over.
function answer<Arguments extends unknown[]>(ask: (answerer: Answerer, ...rest: Arguments) => number) {
  return (user: number, ...rest: Arguments): number => {
    try {
      const answerer = answerers.get(user);
      return answerer && !callbackFailure ? ask(answerer, ...rest) : 0;
    } catch (error) {
      callbackFailure = { error };
      return 0;
    }
  };
}

async function load(): Promise<void> {
  const gzipped = Uint8Array.from(atob(GZIPPED_WASM), (letter) => letter.charCodeAt(0));
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const host = {
    ray: answer((world, ...rest: Parameters<Answerer["ray"]>) => world.ray(...rest)),
    sweep: answer((world, ...rest: Parameters<Answerer["sweep"]>) => world.sweep(...rest)),
    contacts: answer((world, ...rest: Parameters<Answerer["contacts"]>) => world.contacts(...rest)),
    body_pose: answer((world, ...rest: Parameters<Answerer["bodyPose"]>) => world.bodyPose(...rest)),
  };
  const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer(), { host });
  wasm = instance.exports as unknown as Exports;
  wasm._initialize();
  top = allocate(SCRATCH_SIZE);
  end = top + SCRATCH_SIZE;
}

/** Loads the library. Await it before anything else; a second call does no work. */
export function init(): Promise<void> {
  return (loading ??= load());
}

/** The bytes of WebAssembly memory, which only ever grows: for finding a missed `dispose()`. */
export function memorySize(): number {
  return wasm.memory.buffer.byteLength;
}

/** Growing the memory empties every view of it, so ask anew after any call. */
export function heapBytes(): Uint8Array {
  if (bytes.length === 0) {
    bytes = new Uint8Array(wasm.memory.buffer);
    view = new DataView(wasm.memory.buffer);
  }
  return bytes;
}

export function heap(): DataView {
  heapBytes();
  return view;
}

export function allocate(size: number): number {
  const at = size < 2 ** 31 ? wasm.malloc(size + ALIGNMENT) : 0;
  check(at === 0 ? STATUSES.indexOf("memory") : 0);
  return at;
}

export function enter(): number {
  return top;
}

export function leave(mark: number): void {
  top = mark;
  while (overflow.length > 0 && overflow[overflow.length - 1].mark >= mark) {
    wasm.free(overflow[overflow.length - 1].at);
    overflow.pop();
  }
}

/** For calls that are not made on every tick, where a closure costs nothing to speak of. */
export function withScratch<T>(work: () => T): T {
  const mark = enter();
  try {
    return work();
  } finally {
    leave(mark);
  }
}

export function reserve(size: number): number {
  const at = top;
  if (at + size + ALIGNMENT <= end) {
    top += (size + ALIGNMENT - 1) & -ALIGNMENT;
    return at;
  }
  const extra = allocate(size);
  overflow.push({ mark: at, at: extra });
  top += ALIGNMENT; // so that an inner call's mark is above this one
  return extra;
}

export function reserveZeroed(size: number): number {
  const at = reserve(size);
  heapBytes().fill(0, at, at + size);
  return at;
}

/** Copies an array in. Nothing is the null pointer. */
export function putArray(array: ArrayBufferView | undefined): number {
  if (!array) {
    return 0;
  }
  const at = reserve(array.byteLength);
  heapBytes().set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
  return at;
}

export function putText(text: string): number {
  return putArray(new TextEncoder().encode(`${text}\0`));
}

export function readText(at: number): string {
  return new TextDecoder().decode(heapBytes().subarray(at, heapBytes().indexOf(0, at)));
}

export function readAddress(at: number): number {
  return heap().getUint32(at, true);
}

/** Throws for a status other than 0, and for a callback that threw meanwhile. */
export function check(status: number, subject?: string): void {
  if (callbackFailure) {
    const { error } = callbackFailure;
    callbackFailure = undefined;
    throw error;
  }
  if (status !== 0) {
    const text = readText(wasm.heft_status_text(status));
    throw new HeftError(STATUSES[status] as ErrorCode, subject ? `${subject}: ${text}` : text);
  }
}

/** Makes a call whose last argument gets an address. */
export function create(call: (out: number) => number): number {
  const out = reserveZeroed(4);
  check(call(out));
  return readAddress(out);
}

/** Owns memory in the module, which the garbage collector cannot see. */
export abstract class Resource {
  #address: number;
  readonly #name: string;
  readonly #release: (address: number) => void;

  protected constructor(name: string, address: number, release: (address: number) => void) {
    this.#name = name;
    this.#address = address;
    this.#release = release;
  }

  /** @internal */
  get $address(): number {
    if (this.#address === 0) {
      throw new HeftError("disposed", `this ${this.#name} has been disposed`);
    }
    return this.#address;
  }

  get disposed(): boolean {
    return this.#address === 0;
  }

  /** Frees its memory. Any use after this throws, but for another `dispose()`. */
  dispose(): void {
    if (this.#address !== 0) {
      this.#release(this.#address);
      this.#address = 0;
    }
  }
}
