builtInSpecies: false
plugins: [town]
tickRate: 2
terrain: { halfSize: 20, edgeZone: 0 }
species:
  blue: { color: '#2f7fd0' }
  orange: { color: '#f09a2a' }
creatures:
  - { species: blue, count: 500 }
  - { species: orange, count: 500 }
