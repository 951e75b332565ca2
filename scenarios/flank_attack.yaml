about:
  title: A flank attack, a rout and a pursuit
  notes: |
    Equal numbers of the same men. The attackers come in on the end of the line, and chase those who
    run until they are losing ground.

terrain: {size_m: [200, 160]}
end: {time_limit_s: 600, collapse_share: 0.9}
sides:
  attackers:
    groups:
      line:
        {unit: swordsman, count: 120, ranks: 4, at_m: [60, 110],
         orders: [{do: advance, waypoints_m: [[140, 110]], pursue_within_m: 30}]}
  defenders:
    groups:
      line: {unit: swordsman, count: 120, ranks: 4, at_m: [100, 110], facing_deg: 0}
