export interface Progress {
  update(done: number): void;
  /** Takes the bar off the screen. */
  stop(): void;
}

/** A bar with the time left, if stderr is a terminal. It also moves while the caller never yields. */
export async function startProgress(total: number, unit: string, done = 0): Promise<Progress> {
  if (!process.stderr.isTTY) return { update() {}, stop() {} };
  const { SingleBar, Presets } = (await import('cli-progress')).default;
  const options = {
    format: `{bar} {percentage}%  {value}/{total} ${unit}  {left}`,
    barsize: 30,
    clearOnComplete: true,
    // Leaves the terminal's modes alone, so that Ctrl-C has nothing to restore.
    linewrap: true,
    gracefulExit: false,
  };
  const bar = new SingleBar(options, Presets.shades_classic);
  const start = performance.now();
  bar.start(total, done, { left: '' });
  return {
    update(now) {
      const seconds = ((performance.now() - start) / 1000) * ((total - now) / (now - done));
      bar.update(now, { left: Number.isFinite(seconds) ? `${durationOf(Math.ceil(seconds))} left` : '' });
    },
    stop: () => bar.stop(),
  };
}

function durationOf(seconds: number): string {
  if (seconds < 100) return `${seconds} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
