# wildtick serve examples/predator.yaml --plugin examples/predator.ts
extends: village
addPlugins: [predator]
species:
  fox: { color: '#ff4422', maxHp: 80, movement: { speedStat: 12 }, predator: { pounce: 8 } }
creatures:
  - { species: fox, x: 20, z: 10, perception: { watching: true } }
  - { species: sheep, count: 20 }
