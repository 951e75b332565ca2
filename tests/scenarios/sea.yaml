about:
  title: Ships and a submarine, in five minutes
tick_s: 4
terrain:
  size_m: [30000, 20000]
  sea_level_m: 2
  hills:
    island: {at_m: [9500, 6000], radius_m: 1500, height_m: 12}
  minefields:
    barrage: {line_m: [[7300, 4000], [7300, 12000]], width_m: 300, mines_per_m2: 0.0004}
weather:
  sea_state: 3
  spells: {gale: {sea_state: 6}}
  timetable: [{start_s: 150, spell: gale}]
end: {time_limit_s: 300}
catalogue:
  units:
    frigate: {signature: low}
  weapons:
    torpedo_tube: {aim_s: 15}
    close_in_gun: {shot_interval_s: 4}
    missile_canister: {aim_s: 15}
  ammunition:
    styx: {radar_cross_section_m2: 0.02, altitude_m: 1.5, min_range_m: 2000, warhead_kg: 60}
  sensors:
    naval_radar: {power_w: 20000}
    bow_array: {scan_interval_s: 15, threshold_db: 30}
    hull_sonar: {scan_interval_s: 15, threshold_db: 40}
    warning_receiver: {sensitivity_dbm: -8}
  signatures:
    low: {like: frigate, height_m: 4, mast_m: 5}
    boat: {mast_m: 6}
sides:
  west:
    report_delay_s: 4
    groups:
      frigates:
        unit: frigate
        count: 3
        at_m: [6500, 7500]
        spacing_m: 1500
        remove: [missile_canister]
        orders: [{do: advance, waypoints_m: [[16000, 7500]]}]
  east:
    report_delay_s: 4
    groups:
      boats:
        unit: missile_boat
        count: 4
        at_m: [22000, 11000]
        spacing_m: 1000
        orders: [{do: advance, waypoints_m: [[12000, 11000]]}]
      submarine:
        unit: submarine
        at_m: [10500, 9500]
        remove: [periscope]
        orders: [{do: advance, waypoints_m: [[6000, 9500]], speed_m_s: 3}]
