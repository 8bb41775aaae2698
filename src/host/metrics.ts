import type { HostMetrics } from './contract.ts';
import type { WorldRegistry } from './registry.ts';

export function metricsOf({ byId, quotas, totals, storage }: WorldRegistry): HostMetrics {
  const worlds = { paused: 0, running: 0, failed: 0 };
  let creatures = 0;
  for (const { status, timeline } of byId.values()) {
    worlds[status]++;
    creatures += timeline?.simulation.creatureCount ?? 0;
  }
  return {
    worlds,
    creatures,
    memoryBytes: Math.ceil(quotas.bytes),
    ticks: totals.ticks,
    pluginSeconds: Object.fromEntries([...totals.plugins].map(([plugin, { ms }]) => [plugin, ms / 1000])),
    lagSeconds: totals.lagMs / 1000,
    commits: storage?.commits ?? 0,
    storeSeconds: (storage?.storeMs ?? 0) / 1000,
  };
}
