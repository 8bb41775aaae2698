import type { HostMetrics } from './contract.ts';
import type { WorldRegistry } from './registry.ts';

export function metricsOf({ byId, capacity, totals, keeper }: WorldRegistry): HostMetrics {
  const worlds = { paused: 0, running: 0, failed: 0 };
  let creatures = 0;
  for (const { status, timeline } of byId.values()) {
    worlds[status]++;
    creatures += timeline?.simulation.creatureCount ?? 0;
  }
  return {
    worlds,
    creatures,
    memoryBytes: Math.ceil(capacity.bytes),
    ticks: totals.ticks,
    pluginSeconds: Object.fromEntries([...totals.plugins].map(([plugin, { ms }]) => [plugin, ms / 1000])),
    lagSeconds: totals.lagMs / 1000,
    commits: keeper?.commits ?? 0,
    storeSeconds: (keeper?.storeMs ?? 0) / 1000,
  };
}
