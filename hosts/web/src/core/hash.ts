// For peers that want to know whether they agree.
import { putArray, wasm, withScratch } from "./module.js";

/** Hashes what any `save()` gave, as heft_hash does in C. Pass a hash as the seed to chain. */
export function hashBytes(bytes: ArrayBufferView, seed = 0n): bigint {
  return withScratch(() => BigInt.asUintN(64, wasm.heft_hash(seed, putArray(bytes), bytes.byteLength)));
}
