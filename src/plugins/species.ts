/** The built-in species. What else sets them apart is in each plugin's traits. */
export const species = {
  embrix: { color: '#ff4422', maxHp: 80 },
  aqualis: { color: '#2288ff', maxHp: 120 },
  verdox: { color: '#22cc44', maxHp: 100 },
  voltik: { color: '#ffcc00', maxHp: 70 },
  shadeyn: { color: '#9944cc', maxHp: 85 },
  glacira: { color: '#66ccff', maxHp: 130 },
} as const;

export const personalities = ['bold', 'timid', 'curious', 'lazy', 'fierce', 'gentle', 'sneaky', 'loyal'] as const;
