# Prometheus rules for a scrape job named "wildtick". See docs/deploy.md.
groups:
  - name: wildtick
    rules:
      - alert: WildtickDown
        expr: up{job="wildtick"} == 0
        for: 1m
      - alert: WildtickStorageFailed
        expr: wildtick_storage_failed == 1
      - alert: WildtickWorldFailed
        expr: wildtick_worlds{status="failed"} > 0
      - alert: WildtickOverloaded
        expr: rate(wildtick_lag_seconds_total[5m]) > 0.1
        for: 10m
      # 80% of the default --max-memory-bytes. Change both together.
      - alert: WildtickMemoryLow
        expr: wildtick_memory_bytes > 0.8 * 2 ^ 31
        for: 5m
      - alert: WildtickRequestsFailing
        expr: sum by (instance, status) (rate(wildtick_request_seconds_count{status=~"429|5.."}[5m])) > 0
        for: 10m
