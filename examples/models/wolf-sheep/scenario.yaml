builtInSpecies: false
plugins: [eco]
tickRate: 10
terrain: { halfSize: 12.5, edgeZone: 0 }
species:
  sheep: { color: '#f4f1e8', eco: { gain: 5, birthRate: 0.2, starvesBelow: 1 } }
  wolf: { color: '#b5442e', eco: { hunts: 1, gain: 13, birthRate: 0.1 } }
creatures:
  - { species: sheep, count: 60 }
  - { species: wolf, count: 40 }
