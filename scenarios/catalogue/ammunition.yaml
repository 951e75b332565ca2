# Lethality, lethal areas, suppression, penetration and the ranges at which crews open fire with
# guns are model estimates throughout. No official penetration figures are open for modern rounds.
# A figure with a named source agrees with it to within 3%.

m829a1:
  {kind: long_rod, against: [armour, light_armour], max_range_m: 3500, muzzle_m_s: 1575,
   slowing_per_km: 0.045, penetration_mm: 650, lethality: 0.95, suppression: 0.5,
   packed_kg: 30, source: Model estimate.}
m830:
  {kind: shaped_charge, against: [light_armour, soft_vehicle, armour, infantry], max_range_m: 2500,
   muzzle_m_s: 1140, slowing_per_km: 0.25, penetration_mm: 480, lethality: 0.9,
   lethal_area_m2: 100, suppression: 0.6, packed_kg: 33, source: Model estimate.}
apds_105mm:
  {kind: long_rod, against: [armour, light_armour], max_range_m: 3000, muzzle_m_s: 1470,
   slowing_per_km: 0.07, penetration_mm: 340, lethality: 0.85, suppression: 0.5,
   packed_kg: 28, source: Model estimate.}
hesh_105mm:
  {kind: explosive, against: [light_armour, soft_vehicle, infantry, armour], max_range_m: 2500,
   muzzle_m_s: 730, slowing_per_km: 0.25, penetration_mm: 150, lethality: 0.9, lethal_area_m2: 200,
   suppression: 0.8, packed_kg: 30, source: Model estimate.}
br412d:
  {kind: full_calibre, against: [armour, light_armour], max_range_m: 2000, muzzle_m_s: 887,
   slowing_per_km: 0.1, mass_kg: 15.9, calibre_mm: 100, lethality: 0.9, suppression: 0.5,
   packed_kg: 42, source: Model estimate.}
bk5m:
  {kind: shaped_charge, against: [armour, light_armour], max_range_m: 2000, muzzle_m_s: 900,
   slowing_per_km: 0.25, penetration_mm: 380, lethality: 0.75, suppression: 0.5,
   packed_kg: 36, source: Model estimate.}
he_100mm:
  {kind: explosive, against: [soft_vehicle, infantry, light_armour], max_range_m: 2500,
   muzzle_m_s: 900, slowing_per_km: 0.1, penetration_mm: 30, lethality: 0.9, lethal_area_m2: 200,
   suppression: 0.8, packed_kg: 42, source: Model estimate.}
3bm6:
  {kind: long_rod, against: [armour, light_armour], max_range_m: 2500, muzzle_m_s: 1615,
   slowing_per_km: 0.085, penetration_mm: 300, lethality: 0.85, suppression: 0.5,
   packed_kg: 34, source: Model estimate.}
he_115mm: {like: he_100mm, muzzle_m_s: 800, lethal_area_m2: 250, packed_kg: 42,
   source: Model estimate.}
3bm9:
  {kind: long_rod, against: [armour, light_armour], max_range_m: 2500, muzzle_m_s: 1800,
   slowing_per_km: 0.08, penetration_mm: 320, lethality: 0.85, suppression: 0.5,
   packed_kg: 32, source: Model estimate.}
he_125mm: {like: he_100mm, muzzle_m_s: 850, lethal_area_m2: 300, packed_kg: 45,
   source: Model estimate.}
pg15v:
  {kind: shaped_charge, against: [light_armour, armour, soft_vehicle], max_range_m: 1300,
   muzzle_m_s: 600, slowing_per_km: 0.2, penetration_mm: 300, lethality: 0.6, suppression: 0.4,
   packed_kg: 7, source: Model estimate.}
m791:
  {kind: long_rod, against: [light_armour, soft_vehicle], max_range_m: 2000, muzzle_m_s: 1345,
   slowing_per_km: 0.13, penetration_mm: 65, lethality: 0.25, suppression: 0.06,
   packed_kg: 0.7, source: Model estimate.}
m792:
  {kind: explosive, against: [soft_vehicle, infantry], max_range_m: 2500, muzzle_m_s: 1100,
   slowing_per_km: 0.45, penetration_mm: 6, lethality: 0.3, lethal_area_m2: 10, suppression: 0.08,
   packed_kg: 0.7, source: Model estimate.}
tow2:
  {kind: shaped_charge, against: [armour, light_armour], min_range_m: 65, max_range_m: 3750,
   muzzle_m_s: 190, guidance_error_m: 0.4, penetration_mm: 900, lethality: 0.9, suppression: 0.5,
   packed_kg: 38,
   source: "Maximum range, given for the TOW 2B: Wikipedia (mirror), M2/M3 Bradley Fighting
     Vehicle. The rest is model-estimated."}
malyutka:
  {kind: shaped_charge, against: [armour, light_armour], min_range_m: 500, max_range_m: 3000,
   muzzle_m_s: 115, guidance_error_m: 1.5, penetration_mm: 400, lethality: 0.75, suppression: 0.5,
   packed_kg: 20, source: "Maximum range: militaryimages.net, description of the BMP-1. The rest is
     model-estimated."}
pg7v:
  {kind: shaped_charge, against: [armour, light_armour], max_range_m: 330, muzzle_m_s: 250,
   slowing_per_km: 0.5, penetration_mm: 260, lethality: 0.6, suppression: 0.4,
   packed_kg: 4, source: Model estimate.}
ap_14_5mm:
  {kind: full_calibre, against: [soft_vehicle, infantry, light_armour, helicopter],
   max_range_m: 1500, muzzle_m_s: 1000, slowing_per_km: 0.45, mass_kg: 0.064, calibre_mm: 14.5,
   lethality: 0.2, suppression: 0.04, packed_kg: 0.25, source: Model estimate.}
ap_12_7mm:
  {like: ap_14_5mm, muzzle_m_s: 890, slowing_per_km: 0.55, mass_kg: 0.043, calibre_mm: 12.7,
   packed_kg: 0.16,
   source: "Calibre, and muzzle velocity of the ball round: Simple English Wikipedia, M2 Browning.
     The rest is model-estimated."}
ball_7_62mm:
  {kind: full_calibre, against: [infantry, soft_vehicle], max_range_m: 900, muzzle_m_s: 840,
   slowing_per_km: 0.95, mass_kg: 0.0095, calibre_mm: 7.62, shot_quality: 0.4, lethality: 0.7,
   suppression: 0.015,
   packed_kg: 0.035, source: "Calibre and muzzle velocity: Wikipedia, M240 machine gun. The rest is
     model-estimated."}
ball_rifle:
  {like: ball_7_62mm, max_range_m: 400, muzzle_m_s: 715, slowing_per_km: 1.5, mass_kg: 0.0079,
   suppression: 0.01,
   packed_kg: 0.022,
   source: "Calibre and muzzle velocity: Everipedia, AK-47. The rest is model-estimated."}

# Indirect fire. A shell's speed is its mean over the ground.
he_155mm:
  {kind: explosive, flight: ballistic, against: [artillery, infantry, soft_vehicle, light_armour],
   min_range_m: 1500, max_range_m: 18000, muzzle_m_s: 300, penetration_mm: 60, lethality: 0.9,
   lethal_area_m2: 600, suppression: 1.0, warhead_kg: 7, packed_kg: 60, source: Model estimate.}
smoke_155mm:
  {kind: smoke, flight: ballistic, min_range_m: 1500, max_range_m: 18000, muzzle_m_s: 300,
   smoke_m2: 30000, packed_kg: 60, source: Model estimate.}
he_122mm:
  {like: he_155mm, min_range_m: 1000, max_range_m: 15400, muzzle_m_s: 290, penetration_mm: 40,
   lethal_area_m2: 400, suppression: 0.8, warhead_kg: 3.7, packed_kg: 38, source: Model estimate.}
rocket_122mm:
  {like: he_122mm, min_range_m: 5000, max_range_m: 20000, lethal_area_m2: 550, warhead_kg: 6.4,
   packed_kg: 100, source: Model estimate.}
mortar_bomb_120mm:
  {like: he_122mm, against: [infantry, soft_vehicle, artillery, light_armour], min_range_m: 450,
   max_range_m: 5700, muzzle_m_s: 130, lethal_area_m2: 500, warhead_kg: 2.7, packed_kg: 24,
   source: Model estimate.}

# From the air. A bomb's range is how far ahead of its target it is released.
bomb_250kg:
  {kind: explosive, flight: ballistic,
   against: [ship, artillery, soft_vehicle, light_armour, infantry, armour], max_range_m: 2000,
   muzzle_m_s: 220, penetration_mm: 150, lethality: 0.9, lethal_area_m2: 3000, suppression: 2.0,
   warhead_kg: 90, source: Model estimate.}
hellfire:
  {kind: shaped_charge, flight: command, against: [armour, light_armour, soft_vehicle],
   min_range_m: 500, max_range_m: 7000, muzzle_m_s: 300, guidance_error_m: 0.8,
   penetration_mm: 1000, lethality: 0.9, lethal_area_m2: 60, suppression: 0.6, reliability: 0.9,
   source: Model estimate.}
standard_arm:
  {kind: explosive, flight: anti_radiation, against: [emitter], min_range_m: 3000,
   max_range_m: 45000, muzzle_m_s: 600, guidance_error_m: 4, penetration_mm: 40, lethality: 0.9,
   lethal_area_m2: 2500, suppression: 1.5, warhead_kg: 40, reliability: 0.85,
   source: Model estimate.}
sidewinder:
  {kind: explosive, flight: homing, against: [aircraft, helicopter], min_range_m: 600,
   max_range_m: 8000, muzzle_m_s: 700, guidance_error_m: 2, seeker_range_m: 5000,
   penetration_mm: 15, lethality: 0.85, lethal_area_m2: 60, suppression: 0.5, reliability: 0.85,
   source: Model estimate.}
r3s: {like: sidewinder, max_range_m: 5000, guidance_error_m: 4, reliability: 0.7,
      source: Model estimate.}
sparrow:
  {kind: explosive, flight: command, against: [aircraft], min_range_m: 1500, max_range_m: 30000,
   muzzle_m_s: 850, guidance_error_m: 5, penetration_mm: 15, lethality: 0.85, lethal_area_m2: 200,
   suppression: 0.5, reliability: 0.7, source: Model estimate.}
he_20mm:
  {kind: explosive, against: [aircraft, helicopter], max_range_m: 1200,
   muzzle_m_s: 1030, slowing_per_km: 0.5, penetration_mm: 12, lethality: 0.2, lethal_area_m2: 5,
   suppression: 0.01, packed_kg: 0.35, source: Model estimate.}

# Air defence.
3m9:
  {kind: explosive, flight: command, against: [aircraft, helicopter], min_range_m: 4000,
   max_range_m: 24000, floor_m: 50, ceiling_m: 14000, muzzle_m_s: 650, guidance_error_m: 7,
   penetration_mm: 15, lethality: 0.9, lethal_area_m2: 400, suppression: 0.5, reliability: 0.85,
   packed_kg: 700, source: Model estimate.}
strela:
  {like: r3s, against: [helicopter, aircraft], max_range_m: 4000, ceiling_m: 2300, muzzle_m_s: 430,
   guidance_error_m: 2.5, lethality: 0.5, lethal_area_m2: 5, packed_kg: 25,
   source: Model estimate.}
he_23mm:
  {like: he_20mm, against: [helicopter, aircraft, soft_vehicle, infantry], max_range_m: 2500,
   muzzle_m_s: 970, slowing_per_km: 0.35, lethality: 0.3, packed_kg: 0.6, source: Model estimate.}

# At sea.
he_114mm:
  {kind: explosive, against: [ship], max_range_m: 18000, muzzle_m_s: 870, slowing_per_km: 0.06,
   penetration_mm: 40, lethality: 0.9, lethal_area_m2: 350, suppression: 0.05, warhead_kg: 3,
   packed_kg: 45, source: Model estimate.}
exocet:
  {kind: explosive, flight: homing, against: [ship], min_range_m: 4000, max_range_m: 42000,
   muzzle_m_s: 310, guidance_error_m: 5, seeker_range_m: 10000, radar_cross_section_m2: 0.1,
   altitude_m: 5, penetration_mm: 90, lethality: 0.9, suppression: 1.0, warhead_kg: 165,
   reliability: 0.85, packed_kg: 1700, source: Model estimate.}
styx:
  {like: exocet, min_range_m: 8000, max_range_m: 40000, guidance_error_m: 9,
   radar_cross_section_m2: 1, altitude_m: 200, warhead_kg: 450, reliability: 0.75, packed_kg: 2600,
   source: Model estimate.}
sea_sparrow:
  {like: sparrow, against: [missile, aircraft, helicopter], max_range_m: 15000, ceiling_m: 6000,
   muzzle_m_s: 650, reliability: 0.85, packed_kg: 350, source: Model estimate.}
close_in_burst:
  {kind: explosive, flight: command, against: [missile, aircraft], max_range_m: 1800,
   muzzle_m_s: 900, guidance_error_m: 1, ceiling_m: 1500, penetration_mm: 30, lethality: 0.7,
   lethal_area_m2: 8, packed_kg: 60,
   source: Model estimate. One round stands for a radar-directed burst of some 200 shells.}
light_torpedo:
  {kind: explosive, flight: homing, against: [submarine], max_range_m: 8000, muzzle_m_s: 21,
   runs_in_water: true, guidance_error_m: 4, seeker_range_m: 1500, penetration_mm: 200,
   lethality: 0.85,
   suppression: 1.0, warhead_kg: 45, reliability: 0.85, packed_kg: 300, source: Model estimate.}
heavy_torpedo:
  {like: light_torpedo, against: [ship, submarine], min_range_m: 500, max_range_m: 12000,
   muzzle_m_s: 20, seeker_range_m: 2000, warhead_kg: 300, packed_kg: 2000, source: Model estimate.}

# Of soldiers in ranks.
arrow:
  {kind: solid, against: [infantry], max_range_m: 220, muzzle_m_s: 45, damage: 0.4,
   suppression: 0.03, source: Model estimate.}
bolt:
  {like: arrow, max_range_m: 180, muzzle_m_s: 50, damage: 0.6, armour_piercing: 0.05,
   source: Model estimate.}
javelin:
  {like: arrow, max_range_m: 30, muzzle_m_s: 18, damage: 1, armour_piercing: 0.2,
   source: Model estimate.}
musket_ball:
  {kind: solid, against: [infantry], max_range_m: 120, muzzle_m_s: 300, damage: 3,
   armour_piercing: 0.8, suppression: 0.05, powder_smoke_m2: 5, source: Model estimate.}
round_shot:
  {kind: solid, against: [infantry], max_range_m: 900, muzzle_m_s: 300, damage: 50,
   armour_piercing: 1, pierces: 12, suppression: 1, powder_smoke_m2: 300, source: Model estimate.}
