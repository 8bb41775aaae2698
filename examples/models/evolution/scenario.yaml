builtInSpecies: false
plugins: [life]
tickRate: 30
terrain: { halfSize: 20, edgeZone: 0 }
species:
  forager: { color: '#e0559b' }
creatures:
  - { species: forager, count: 50 }
