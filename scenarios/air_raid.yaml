about:
  title: Air raid
  notes: |
    An imagined raid on an airfield. Decoys draw the missiles, a jammer stands off, and
    anti-radiation missiles go for the radars. The bombers come in low behind a ridge. The
    defenders scramble fighters at what their radars report.

tick_s: 2
terrain:
  size_m: [160000, 80000]
  ridges:
    mountains: {line_m: [[104000, 8000], [108000, 36000]], width_m: 14000, height_m: 900}
objectives:
  airfield: {at_m: [135000, 40000], radius_m: 4000, held_by: red}
end: {time_limit_s: 1800, destroyed_share: 0.4}

sides:
  blue:
    report_delay_s: 5
    groups:
      home: {unit: airfield, at_m: [8000, 40000], facing_deg: 90}
      decoys:
        unit: decoy_drone
        count: 8
        at_m: [50000, 48000]
        spacing_m: 2500
        sorties: 1
        orders: [{do: patrol, waypoints_m: [[128000, 48000], [120000, 56000]]}]
      jammer:
        unit: ea6b
        at_m: [45000, 42000]
        orders: [{do: patrol, waypoints_m: [[80000, 36000], [80000, 48000]]}]
      weasels:
        unit: f4_weasel
        count: 4
        at_m: [30000, 46000]
        spacing_m: 1500
        orders: [{do: patrol, waypoints_m: [[100000, 46000], [85000, 52000]]}]
      escort:
        unit: f4_fighter
        count: 4
        base: home
        spacing_m: 1500
        orders:
          - {do: patrol, waypoints_m: [[100000, 30000], [100000, 44000]], pursue_within_m: 25000}
      bombers:
        unit: f4_bomber
        count: 8
        base: home
        spacing_m: 600
        fire: hold
        orders:
          - {do: advance, waypoints_m: [[95000, 22000]], altitude_m: 150, start_s: 120}
          - {do: bombard, target_m: [135000, 40000], radius_m: 80, shots: 2, altitude_m: 150}
  red:
    report_delay_s: 10
    groups:
      airfield: {unit: airfield, at_m: [135000, 40000], facing_deg: 270}
      radar: {unit: search_radar, at_m: [128000, 43000], facing_deg: 270}
      missiles:
        {unit: sa6, count: 4, line_m: [[126000, 30000], [122000, 41000], [127000, 51000]],
         facing_deg: 270}
      guns: {unit: zsu23, count: 4, at_m: [133800, 39400], spacing_m: 700, facing_deg: 240}
      fighters:
        unit: mig21
        count: 6
        base: airfield
        spacing_m: 800
        facing_deg: 270
        orders: [{do: hold, pursue_within_m: 35000}]
