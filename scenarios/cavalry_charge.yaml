about:
  title: Horse against pikes, and against loose order
  notes: |
    Two troops charge side by side. One meets braced pikes, and the other men in open order.

terrain: {size_m: [200, 160]}
end: {time_limit_s: 90}
sides:
  horse:
    groups:
      left:
        {unit: horseman, count: 20, at_m: [20, 115],
         orders: [{do: charge, waypoints_m: [[185, 115]]}]}
      right:
        {unit: horseman, count: 20, at_m: [20, 45],
         orders: [{do: charge, waypoints_m: [[185, 45]]}]}
  foot:
    groups:
      pikes: {unit: pikeman, count: 120, ranks: 5, at_m: [110, 115], facing_deg: 270}
      loose: {unit: swordsman, count: 36, ranks: 3, spacing_m: 2, at_m: [110, 45], facing_deg: 270}
