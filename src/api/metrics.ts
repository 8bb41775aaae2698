import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { HostMetrics } from '../host/contract.ts';
import type { Host } from '../host/host.ts';

interface MetricSpec {
  readonly key: keyof HostMetrics;
  readonly help: string;
  readonly label?: string;
}

/** As Prometheus has it, a name that ends in `_total` is a counter's. */
const METRICS: Readonly<Record<string, MetricSpec>> = {
  wildtick_worlds: { key: 'worlds', label: 'status', help: 'Worlds.' },
  wildtick_creatures: { key: 'creatures', help: 'Creatures in all worlds.' },
  wildtick_memory_bytes: { key: 'memoryBytes', help: 'The estimate that maxMemoryBytes bounds.' },
  wildtick_ticks_total: { key: 'ticks', help: 'Ticks of all worlds.' },
  wildtick_plugin_seconds_total: { key: 'pluginSeconds', label: 'plugin', help: 'Time spent in ticks.' },
  wildtick_lag_seconds_total: { key: 'lagSeconds', help: 'Real time that running worlds could not catch up on.' },
  wildtick_skipped_frames_total: { key: 'skippedFrames', help: 'Frames that a slow reader was not sent.' },
  wildtick_store_commits_total: { key: 'commits', help: 'Commits to the data folder.' },
  wildtick_store_seconds_total: { key: 'storeSeconds', help: 'Time spent in commits.' },
};

const REQUEST_BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10];

/** Registers a metric, and returns the function that sets it. */
function publish(registry: Registry, name: string, { key, help, label }: MetricSpec): (now: HostMetrics) => void {
  const options = { name, help, labelNames: label ? [label] : [], registers: [registry] };
  const metric = name.endsWith('_total') ? new Counter(options) : new Gauge(options);
  return ({ [key]: figure }) => {
    metric.reset();
    if (typeof figure === 'number') metric.inc(figure);
    else for (const [name, value] of Object.entries(figure)) metric.labels(name).inc(value);
  };
}

function watchProcess(registry: Registry): void {
  collectDefaultMetrics({ register: registry });
  // These gauges are named like counters, which Prometheus objects to. Each is the sum of its namesake without `_total`.
  for (const kind of ['handles', 'requests', 'resources']) registry.removeSingleMetric(`nodejs_active_${kind}_total`);
}

/** Serves /metrics, and returns the registry so that other parts can add theirs. */
export function serveMetrics(app: FastifyInstance, host: Host): Registry {
  const registry = new Registry();
  const updates = Object.entries(METRICS).map(([name, figure]) => publish(registry, name, figure));
  const storageFailed = new Gauge({
    name: 'wildtick_storage_failed',
    help: '1 while worlds cannot be stored.',
    registers: [registry],
  });
  const requests = new Histogram({
    name: 'wildtick_request_seconds',
    help: 'Time from a request to the end of its reply.',
    labelNames: ['method', 'route', 'status'],
    buckets: REQUEST_BUCKETS,
    registers: [registry],
  });
  app.addHook('onResponse', ({ method, routeOptions: { url = 'none' } }, { statusCode, elapsedTime }, done) => {
    requests.observe({ method, route: url, status: statusCode }, elapsedTime / 1000);
    done();
  });

  let isWatchingProcess = false;
  app.get('/metrics', { schema: { hide: true } }, async (_request, reply) => {
    // Node's own metrics start monitors that cannot be stopped, so a server that nobody scrapes goes without.
    if (!isWatchingProcess) watchProcess(registry);
    isWatchingProcess = true;
    const now = await host.metrics();
    for (const update of updates) update(now);
    storageFailed.set(host.storageFault ? 1 : 0);
    reply.type(registry.contentType);
    return registry.metrics();
  });
  return registry;
}
