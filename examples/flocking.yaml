# wildtick serve examples/flocking.yaml --plugin examples/flocking.ts
plugins: [flocking]
terrain: { halfSize: 60 }
creatures:
  - { species: voltik, count: 400 }
  - { species: glacira, count: 200 }
