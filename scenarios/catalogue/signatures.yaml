# Contrasts, cross-sections and noise levels are model estimates throughout.
# A figure with a named source agrees with it to within 3%.

m1_abrams:
  {length_m: 7.9, width_m: 3.66, height_m: 2.44, thermal_contrast_k: 4, radar_cross_section_m2: 20,
   noise_db: 105,
   source: "Size: Wikipedia (mirror), M1 Abrams. The rest is model-estimated."}
bradley:
  {length_m: 6.55, width_m: 3.28, height_m: 2.98, radar_cross_section_m2: 20, noise_db: 105,
   source: "Length and height: Wikipedia (mirror), M2 Bradley. The rest is model-estimated."}
m113:
  {length_m: 4.86, width_m: 2.69, height_m: 2.5, radar_cross_section_m2: 15,
   source: "Length: enemyforces.net, M113. Width and height: power-projection.com, M113 Armored
     Personnel Carrier Chassis. The rest is model-estimated."}
centurion:
  {length_m: 7.8, width_m: 3.38, height_m: 3.0, radar_cross_section_m2: 20, noise_db: 110,
   source: "Width and height: tractors.fandom.com, Centurion tank. The rest is model-estimated."}
t55:
  {length_m: 6.2, width_m: 3.27, height_m: 2.4, radar_cross_section_m2: 15, noise_db: 110,
   source: "Size: army.cz, Tank T-55/54. The rest is model-estimated."}
t62:
  {like: t55, length_m: 6.63, width_m: 3.3,
   source: "Width and height: tucsonmilitaryvehicle.org, T-62 Main Battle Tank. The rest is
     model-estimated."}
t72:
  {like: t55, length_m: 6.95, width_m: 3.59, height_m: 2.23,
   source: "Size: Simple English Wikipedia, T-72. The rest is model-estimated."}
bmp:
  {length_m: 6.74, width_m: 2.94, height_m: 2.07, noise_db: 105,
   source: "Size: Wikipedia (mirror), BMP-1. The rest is model-estimated."}
btr60:
  {length_m: 7.56, width_m: 2.83, height_m: 2.31,
   source: "Size: Wikipedia (mirror), BTR-60. The rest is model-estimated."}
truck:
  {length_m: 7.0, width_m: 2.5, height_m: 2.8, thermal_contrast_k: 2, radar_cross_section_m2: 30,
   noise_db: 90, source: Model estimate.}
soldier:
  {length_m: 0.4, width_m: 0.5, height_m: 1.7, visual_contrast: 0.2, thermal_contrast_k: 2,
   radar_cross_section_m2: 1, noise_db: 60, source: Model estimate.}
towed_gun: {like: truck, length_m: 5.4, width_m: 3, height_m: 1.6, source: Model estimate.}
radar_van: {like: truck, mast_m: 8, source: Model estimate.}
installation:
  {length_m: 300, width_m: 150, height_m: 8, radar_cross_section_m2: 10000, noise_db: 100,
   source: Model estimate.}
fighter:
  {length_m: 18, width_m: 5, height_m: 2.5, visual_contrast: 0.6, thermal_contrast_k: 20,
   radar_cross_section_m2: 6, noise_db: 145, source: Model estimate.}
decoy:
  {like: fighter, length_m: 4, width_m: 1, height_m: 0.6,
   source: Model estimate. A reflector gives it a fighter's echo.}
helicopter:
  {length_m: 15, width_m: 3, height_m: 3.5, thermal_contrast_k: 8, radar_cross_section_m2: 8,
   noise_db: 130, source: Model estimate.}
frigate:
  {length_m: 125, width_m: 14, height_m: 12, mast_m: 28, radar_cross_section_m2: 10000,
   underwater_noise_db: 140, source: Model estimate.}
boat:
  {like: frigate, length_m: 39, width_m: 7.6, height_m: 5, mast_m: 12, radar_cross_section_m2: 500,
   source: Model estimate.}
merchant_ship:
  {like: frigate, length_m: 170, width_m: 24, height_m: 15, radar_cross_section_m2: 50000,
   underwater_noise_db: 155, source: Model estimate.}
carrier:
  {like: merchant_ship, length_m: 270, width_m: 45, height_m: 20, mast_m: 50,
   source: Model estimate.}
submarine:
  {length_m: 74, width_m: 9, height_m: 2, underwater_noise_db: 112, target_strength_db: 12,
   source: Model estimate. Its height is that of its periscope.}

# Soldiers in ranks.
man_on_foot: {length_m: 0.4, width_m: 0.6, height_m: 1.75, source: Model estimate.}
horse_and_rider: {length_m: 2.4, width_m: 0.9, height_m: 2.4, source: Model estimate.}
gun_and_crew: {length_m: 4, width_m: 3, height_m: 1.75, source: Model estimate.}
