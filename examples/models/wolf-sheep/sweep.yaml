# How fast must grass grow back for the wolves to survive?
scenario: scenario.yaml
vary:
  settings.eco.regrowthTicks: [10, 20, 30]
  species.wolf.eco.gain: [9, 13, 17]
seeds: 10
ticks: 300
until: eco.wolves=0
measure: [final:eco.wolves, final:eco.sheep, final:eco.wolves=0, ticks]
every: 5
out: runs.csv
series: series.csv
report: report.html
