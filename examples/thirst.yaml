# wildtick serve examples/thirst.yaml --plugin examples/thirst.ts
extends: meadow
addPlugins: [thirst]
species:
  embrix: { thirst: { rate: 1 } }
