about:
  title: Volleys at eighty paces
  notes: |
    A line advances, halts when it is in range, and trades fire until smoke, losses or empty pouches
    end it.

terrain: {size_m: [300, 160]}
weather: {wind_m_s: 1}
end: {time_limit_s: 600}
sides:
  attackers:
    groups:
      line:
        {unit: musketeer, count: 150, at_m: [70, 80], engage_within_m: 60, ammunition_share: 0.2,
         orders: [{do: advance, waypoints_m: [[260, 80]]}]}
  defenders:
    groups:
      line:
        {unit: musketeer, count: 110, ranks: 2, at_m: [200, 80], facing_deg: 270,
         engage_within_m: 80, ammunition_share: 0.2}
