# wildtick serve examples/scent.yaml --plugin examples/scent.ts
extends: meadow
addPlugins: [scent]
