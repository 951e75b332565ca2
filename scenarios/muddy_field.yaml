about:
  title: Across the mud
  notes: |
    Armoured men run through deep mud at their equals, who wait and are fresh.

terrain:
  size_m: [200, 100]
  areas:
    mud: {polygon_m: [[25, 0], [140, 0], [140, 100], [25, 100]], going: 0.5}
end: {time_limit_s: 900}
sides:
  attackers:
    groups:
      line:
        {unit: man_at_arms, count: 100, at_m: [15, 50],
         orders: [{do: advance, waypoints_m: [[190, 50]], speed_m_s: 2.4}]}
  defenders:
    groups:
      line: {unit: man_at_arms, count: 100, at_m: [150, 50], facing_deg: 270}
