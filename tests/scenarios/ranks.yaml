# A short fight of soldiers, in which every kind of key that they have takes a part.
terrain:
  size_m: [240, 160]
  hills: {knoll: {at_m: [120, 140], radius_m: 40, height_m: 3}}
  areas:
    mud: {polygon_m: [[60, 0], [110, 0], [110, 40], [60, 40]], going: 0.6, cover: 0.2}
weather: {wind_m_s: 2}
end: {time_limit_s: 50, collapse_share: 1}
sides:
  west:
    order_delay_s: 2
    groups:
      swords:
        {unit: swordsman, count: 36, ranks: 6, at_m: [103, 25], stamina: 0.8, cohesion: low,
         orders: [{do: advance, waypoints_m: [[150, 25]]}]}
      horse:
        unit: knight
        count: 10
        at_m: [40, 75]
        orders:
          - {do: charge, waypoints_m: [[200, 75]]}
          - {do: hold, formation: wedge, facing_deg: 200, start_s: 35}
      muskets: {unit: musketeer, count: 18, at_m: [80, 110], facing_deg: 90}
      gun: {unit: field_gun, count: 1, at_m: [20, 130], facing_deg: 100, training: elite}
      hunters:
        {unit: swordsman, count: 24, ranks: 2, at_m: [105, 142], facing_deg: 90,
         orders: [{do: hold, pursue_within_m: 40}]}
  east:
    groups:
      pikes: {unit: pikeman, count: 24, ranks: 4, at_m: [115, 25], facing_deg: 300}
      spears: {unit: spearman, count: 20, ranks: 2, at_m: [125, 75], facing_deg: 270}
      archers: {unit: longbowman, count: 18, ranks: 3, at_m: [150, 108], facing_deg: 270}
      screen:
        {unit: javelin_man, count: 10, formation: skirmish, at_m: [128, 142], facing_deg: 270}
catalogue:
  ammunition:
    round_shot: {pierces: 2}
model:
  ranks: {slip_m: 5}
  morale: {shake_per_min: 20, break_per_min: 10}
