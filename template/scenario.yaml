extends: meadow
addPlugins: [odometer]
settings:
  odometer: { lapLength: 20 }
