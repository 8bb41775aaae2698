# Which speed wins, when moving costs more or less?
scenario: scenario.yaml
vary:
  settings.life.cost: [0.02, 0.1, 0.5]
seeds: 5
ticks: 10000
until: creatureCount=0
measure: [final:life.speed, final:creatureCount]
every: 100
out: runs.csv
series: series.csv
report: report.html
