about:
  title: Skirmishers before a column
  notes: |
    Javelin men throw, and give way as fast as they see the column come on. Archers shoot over them.

terrain: {size_m: [300, 160]}
end: {time_limit_s: 300}
sides:
  heavy:
    groups:
      column:
        {unit: spearman, count: 128, ranks: 4, formation: column, at_m: [30, 80],
         orders: [{do: advance, waypoints_m: [[200, 80]]}]}
  light:
    groups:
      screen: {unit: javelin_man, count: 40, formation: skirmish, at_m: [90, 80], facing_deg: 270}
      archers: {unit: longbowman, count: 30, ranks: 2, at_m: [270, 80], facing_deg: 270}
