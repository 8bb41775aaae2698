# From what density on does the fire cross the forest?
scenario: scenario.yaml
vary:
  settings.fire.density: 0.5..0.7:0.025
seeds: 10
ticks: 1000
measure: [final:fire.burnt, final:fire.crossed, ticks]
every: 10
out: runs.csv
series: series.csv
report: report.html
