# How mild a wish for like neighbours still divides a town?
scenario: scenario.yaml
vary:
  settings.town.wanted: 1..5
seeds: 10
ticks: 20
measure: [final:town.alike, final:town.happy]
every: 1
out: runs.csv
series: series.csv
report: report.html
