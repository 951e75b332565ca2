about:
  title: A raid, in four minutes
tick_s: 4
terrain: {size_m: [60000, 30000]}
end: {time_limit_s: 240}
catalogue:
  units:
    mig21: {endurance_s: 130, turnaround_s: 30}
  ammunition:
    3m9: {floor_m: 140, ceiling_m: 5200}
    standard_arm: {seeker_range_m: 4000}
model:
  detection: {search_time_s: 10}
  sustainment: {reserve_s: 30}
sides:
  west:
    report_delay_s: 4
    groups:
      decoys:
        unit: decoy_drone
        count: 3
        at_m: [24000, 20000]
        spacing_m: 1000
        orders: [{do: search, target_m: [34000, 20000], radius_m: 5000}]
      jammer:
        unit: ea6b
        at_m: [5000, 15000]
        orders: [{do: patrol, waypoints_m: [[8000, 12000], [8000, 18000]]}]
      weasels:
        unit: f4_weasel
        count: 2
        at_m: [8000, 18000]
        orders: [{do: advance, waypoints_m: [[35000, 18000]]}]
      escort:
        unit: f4_fighter
        count: 2
        at_m: [12000, 9000]
        orders:
          - {do: advance, waypoints_m: [[25000, 9000]], silent: true}
          - {do: patrol, waypoints_m: [[30000, 9000]], pursue_within_m: 14000}
      bombers:
        unit: f4_bomber
        count: 4
        at_m: [22000, 14000]
        orders: [{do: bombard, target_m: [50000, 15000], shots: 2, altitude_m: 150}]
  east:
    report_delay_s: 4
    groups:
      airfield: {unit: airfield, at_m: [50000, 15000], facing_deg: 270}
      radar: {unit: search_radar, at_m: [47000, 17000], facing_deg: 270}
      missiles: {unit: sa6, count: 3, at_m: [45000, 15000], spacing_m: 4000, facing_deg: 270}
      hidden: {unit: sa6, at_m: [42000, 24000], facing_deg: 270, silent: true}
      guns: {unit: zsu23, count: 2, at_m: [48500, 14800], spacing_m: 500, facing_deg: 270}
      fighters:
        unit: mig21
        count: 3
        base: airfield
        sorties: 2
        facing_deg: 270
        orders: [{do: hold, pursue_within_m: 30000}]
