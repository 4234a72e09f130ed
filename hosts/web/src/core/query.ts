// The one checked query that gives a list. `raycast` and `sweep` are generated.
import * as c from "../generated/bindings.js";
import type { Context } from "./context.js";
import { check, reserveZeroed, wasm, withScratch } from "./module.js";
import { put, readAll, type Init, type Plain } from "./struct.js";
import { whole } from "./values.js";

/** A capsule's contacts, the deepest first. */
export function overlap(context: Context, capsule: Init<c.Capsule>, query: Init<c.Query> = {}, most = 32): Plain<c.Hit>[] {
  return withScratch(() => {
    const hits = reserveZeroed(whole(most, "most") * c.Hit.$size);
    const count = wasm.heft_overlap(context.$put(), put(c.Capsule, capsule), put(c.Query, query), hits, most);
    check(0);
    return readAll(c.Hit, hits, count);
  });
}
