about:
  title: A shoving match
  notes: |
    Two blocks of shielded men meet on the same front. One is twice as deep, and drives the other back.

terrain: {size_m: [100, 60]}
end: {time_limit_s: 600}
sides:
  deep:
    groups:
      block:
        {unit: swordsman, count: 144, ranks: 12, at_m: [25, 30],
         orders: [{do: advance, waypoints_m: [[90, 30]]}]}
  shallow:
    groups:
      block:
        {unit: swordsman, count: 72, ranks: 6, at_m: [55, 30],
         orders: [{do: advance, waypoints_m: [[10, 30]]}]}
