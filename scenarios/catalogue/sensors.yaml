# Resolutions are those of a crew searching in battle, not of a test range.

eyes: {kind: visual, cycles_per_mrad: 1.5, source: Model estimate.}
binoculars: {kind: visual, cycles_per_mrad: 4, source: Model estimate.}
day_sight: {kind: visual, cycles_per_mrad: 4, source: Model estimate.}
modern_day_sight: {kind: visual, cycles_per_mrad: 5, source: Model estimate.}
infrared_searchlight_sight:
  {kind: visual, cycles_per_mrad: 2, full_light_lux: 0.0001, max_range_m: 800,
   source: Model estimate.}
image_intensifier:
  {kind: visual, cycles_per_mrad: 1.5, full_light_lux: 0.01, least_contrast: 0.03,
   source: Model estimate.}
thermal_sight:
  {kind: thermal, cycles_per_mrad: 3.5, least_contrast_k: 0.1, source: Model estimate.}
ground_surveillance_radar:
  {kind: radar, power_w: 1000, pulse_s: 2.5e-6, gain_db: 33, frequency_hz: 1.6e10, loss_db: 15,
   scan_interval_s: 20, max_range_m: 10000, source: Model estimate.}
listening_post:
  {kind: acoustic, directivity_db: 5, scan_interval_s: 60, max_range_m: 3000,
   source: Model estimate.}
weapon_locator:
  {kind: weapon_locator, max_range_m: 24000, scan_interval_s: 10, field_of_view_deg: 90,
   source: Model estimate.}

air_search_radar:
  {kind: radar, power_w: 3.0e5, pulse_s: 2.0e-5, gain_db: 31, frequency_hz: 9.0e8,
   scan_interval_s: 10, max_range_m: 200000, finds: [aircraft, helicopter], bearing_error_mrad: 8,
   source: Model estimate.}
fire_control_radar:
  {kind: radar, power_w: 2.0e5, pulse_s: 1.0e-5, gain_db: 38, frequency_hz: 8.0e9,
   scan_interval_s: 5, max_range_m: 60000, finds: [aircraft, helicopter], source: Model estimate.}
gun_radar:
  {like: fire_control_radar, power_w: 9.0e4, pulse_s: 2.0e-6, frequency_hz: 1.5e10,
   max_range_m: 15000, source: Model estimate.}
fighter_radar:
  {like: fire_control_radar, gain_db: 34, frequency_hz: 9.5e9, field_of_view_deg: 120,
   finds: [aircraft], source: Model estimate.}
naval_radar:
  {kind: radar, power_w: 5.0e5, pulse_s: 1.0e-5, gain_db: 33, frequency_hz: 3.0e9,
   scan_interval_s: 5, max_range_m: 150000, finds: [missile, aircraft, helicopter, ship],
   source: Model estimate.}
warning_receiver:
  {kind: receiver, sensitivity_dbm: -45, scan_interval_s: 15, source: Model estimate.}
direction_finder:
  {kind: receiver, sensitivity_dbm: -65, scan_interval_s: 10, range_error_share: 0.05,
   bearing_error_mrad: 15, source: Model estimate.}

periscope:
  {kind: visual, cycles_per_mrad: 3, max_range_m: 10000, finds: [ship], source: Model estimate.}
bow_array:
  {kind: passive_sonar, directivity_db: 20, threshold_db: 12, scan_interval_s: 60,
   max_range_m: 40000, range_error_share: 0.1, source: Model estimate.}
hull_sonar:
  {kind: active_sonar, source_db: 220, directivity_db: 15, threshold_db: 20, scan_interval_s: 60,
   max_range_m: 12000, finds: [submarine], source: Model estimate.}
dipping_sonar:
  {like: hull_sonar, source_db: 205, directivity_db: 10, scan_interval_s: 240, max_range_m: 6000,
   source: Model estimate. The interval allows for the time between dips.}
