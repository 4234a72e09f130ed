const LEAST_RUNS = 3;
const LEAST_MS = 1000;

/** The best of many runs, in ms. On a busy machine, the processor time stands in when it is less. */
export function best(work) {
  let least = Infinity;
  for (let runs = 0, total = 0; runs < LEAST_RUNS || total < LEAST_MS; runs++) {
    const [usage, start] = [process.cpuUsage(), performance.now()];
    work();
    const wall = performance.now() - start;
    const { user, system } = process.cpuUsage(usage);
    const cpu = (user + system) / 1000;
    // Processor time is counted in coarse ticks, so it says nothing of a short run.
    least = Math.min(least, wall, cpu > 10 ? cpu : wall);
    total += Math.min(wall, cpu);
  }
  return least;
}

export function geometricMean(values) {
  return Math.exp(values.reduce((total, value) => total + Math.log(value), 0) / values.length);
}
