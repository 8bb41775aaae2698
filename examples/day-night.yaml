# wildtick serve examples/day-night.yaml --plugin examples/day-night.ts
extends: meadow
addPlugins: [clock, bedtime]
