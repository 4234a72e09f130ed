// Runs both benchmarks, and fails if either misses its target.
import { init } from "heft-3d";
import { benchFracture } from "./fracture.mjs";
import { benchStep } from "./step.mjs";

const LEAST_SPEED_UP = 40;
const MOST_SHARE = 0.5;

await init();
const corpus = process.env.HEFT_CORPUS;
if (!corpus) {
  console.log("Fracture is skipped: set HEFT_CORPUS to a folder with meshes/NAME.obj and NAME.sites.\n");
}
const fractureIsSlow = corpus ? (await benchFracture(corpus)) < LEAST_SPEED_UP : false;
const stepIsSlow = (await benchStep()) > MOST_SHARE;
process.exitCode = fractureIsSlow || stepIsSlow ? 1 : 0;
