builtInSpecies: false
plugins: [fire]
tickRate: 10
terrain: { halfSize: 50, edgeZone: 0 }
