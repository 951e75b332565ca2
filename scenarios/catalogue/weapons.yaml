# Times and errors are model estimates throughout, for a regular crew in battle.

m256_120mm:
  {aim_s: 8, shot_interval_s: 9, dispersion_mrad: 0.2, moving_error_mrad_per_m_s: 0.03,
   ranging_error_share: 0.005, source: "Model estimate; stabilised, with a laser rangefinder."}
l7_105mm:
  {aim_s: 12, shot_interval_s: 10, dispersion_mrad: 0.3, moving_error_mrad_per_m_s: 0.4,
   ranging_error_share: 0.15, source: "Model estimate; range judged by eye."}
d10_100mm:
  {aim_s: 14, shot_interval_s: 15, dispersion_mrad: 0.35, moving_error_mrad_per_m_s: 0.4,
   ranging_error_share: 0.2, source: "Model estimate; range read from a stadia scale."}
u5ts_115mm: {like: d10_100mm, source: "Model estimate; range read from a stadia scale."}
2a46_125mm:
  {aim_s: 12, shot_interval_s: 10, dispersion_mrad: 0.35, moving_error_mrad_per_m_s: 0.2,
   ranging_error_share: 0.03, magazine_shots: 22, reload_s: 300,
   source: "Model estimate; the magazine is the autoloader's carousel."}
2a28_73mm:
  {aim_s: 12, shot_interval_s: 10, dispersion_mrad: 1.0, moving_error_mrad_per_m_s: 1.0,
   ranging_error_share: 0.2, source: Model estimate.}
m242_25mm:
  {aim_s: 8, shot_interval_s: 4, burst_rounds: 5, magazine_shots: 46, reload_s: 180,
   dispersion_mrad: 0.7, moving_error_mrad_per_m_s: 0.05, ranging_error_share: 0.1,
   source: Model estimate.}
tow_launcher:
  {aim_s: 15, shot_interval_s: 8, magazine_shots: 2, reload_s: 90, moving_error_mrad_per_m_s: 0.5,
   source: "Two tubes: Wikipedia (mirror), M2/M3 Bradley Fighting Vehicle. The rest is
     model-estimated."}
malyutka_launcher:
  {aim_s: 20, shot_interval_s: 50, moving_error_mrad_per_m_s: 2, source: Model estimate.}
rpg7:
  {aim_s: 10, shot_interval_s: 15, dispersion_mrad: 4, moving_error_mrad_per_m_s: 10,
   ranging_error_share: 0.2, source: Model estimate.}
heavy_machine_gun:
  {aim_s: 8, shot_interval_s: 6, burst_rounds: 6, magazine_shots: 16, reload_s: 30,
   dispersion_mrad: 2.5, moving_error_mrad_per_m_s: 1, ranging_error_share: 0.2,
   source: Model estimate.}
machine_gun:
  {aim_s: 6, shot_interval_s: 6, burst_rounds: 10, magazine_shots: 25, reload_s: 25,
   dispersion_mrad: 3, moving_error_mrad_per_m_s: 0.5, ranging_error_share: 0.2,
   source: Model estimate.}
rifle:
  {aim_s: 6, shot_interval_s: 6, magazine_shots: 30, reload_s: 12, dispersion_mrad: 8,
   moving_error_mrad_per_m_s: 10, ranging_error_share: 0.25,
   source: "Magazine: Everipedia, AK-47. The rest is model-estimated."}

# Indirect fire. Intervals are those that a crew can keep up.
m185_155mm:
  {aim_s: 30, shot_interval_s: 20, salvo_shots: 4, dispersion_mrad: 2, ranging_error_share: 0.005,
   source: Model estimate.}
d30_122mm:
  {like: m185_155mm, aim_s: 45, shot_interval_s: 12, salvo_shots: 6, dispersion_mrad: 2.5,
   ranging_error_share: 0.007, source: Model estimate.}
grad_launcher:
  {aim_s: 90, shot_interval_s: 0.5, salvo_shots: 40, magazine_shots: 40, reload_s: 600,
   dispersion_mrad: 9, ranging_error_share: 0.01, source: Model estimate.}
mortar_120mm:
  {aim_s: 30, shot_interval_s: 10, salvo_shots: 6, dispersion_mrad: 6, ranging_error_share: 0.01,
   source: Model estimate.}

# Aircraft and air defence.
bomb_rack:
  {aim_s: 1, shot_interval_s: 20, burst_rounds: 6, dispersion_mrad: 15, ranging_error_share: 0.03,
   source: Model estimate.}
missile_rail: {aim_s: 4, shot_interval_s: 6, arcs_deg: [[315, 45]], source: Model estimate.}
radar_missile_rail: {like: missile_rail, aim_s: 8, fire_channels: 1, source: Model estimate.}
aircraft_cannon:
  {aim_s: 2, shot_interval_s: 4, burst_rounds: 50, dispersion_mrad: 5, arcs_deg: [[345, 15]],
   source: Model estimate.}
helicopter_launcher:
  {aim_s: 15, shot_interval_s: 8, fire_channels: 1, arcs_deg: [[300, 60]], source: Model estimate.}
kub_launcher:
  {aim_s: 22, shot_interval_s: 5, salvo_shots: 2, fire_channels: 2, source: Model estimate.}
shoulder_launcher: {aim_s: 8, shot_interval_s: 40, source: Model estimate.}
quad_23mm:
  {aim_s: 7, shot_interval_s: 4, burst_rounds: 60, dispersion_mrad: 4,
   moving_error_mrad_per_m_s: 0.3, ranging_error_share: 0.02, source: Model estimate.}

# At sea.
naval_gun:
  {aim_s: 20, shot_interval_s: 4, dispersion_mrad: 1, ranging_error_share: 0.005,
   arcs_deg: [[215, 145]], source: Model estimate.}
missile_canister: {aim_s: 40, shot_interval_s: 5, salvo_shots: 4, source: Model estimate.}
naval_sam_launcher: {aim_s: 8, shot_interval_s: 4, fire_channels: 2, source: Model estimate.}
close_in_gun: {aim_s: 1.5, shot_interval_s: 3, fire_channels: 1, source: Model estimate.}
torpedo_tube: {aim_s: 60, shot_interval_s: 30, fire_channels: 2, source: Model estimate.}

# Of soldiers in ranks. Rates are those that men could keep up.
longbow:
  {aim_s: 2, shot_interval_s: 10, dispersion_mrad: 18, ranging_error_share: 0.05,
   moving_error_mrad_per_m_s: 20, source: Model estimate.}
crossbow: {like: longbow, shot_interval_s: 30, dispersion_mrad: 14, source: Model estimate.}
throwing_arm:
  {aim_s: 1, shot_interval_s: 8, dispersion_mrad: 30, ranging_error_share: 0.05,
   source: Model estimate.}
musket:
  {aim_s: 3, shot_interval_s: 25, dispersion_mrad: 35, moving_error_mrad_per_m_s: 30,
   source: Model estimate.}
smoothbore_gun:
  {aim_s: 20, shot_interval_s: 35, dispersion_mrad: 3, moving_error_mrad_per_m_s: 500,
   source: Model estimate.}
