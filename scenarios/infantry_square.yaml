about:
  title: A square under horse and guns
  notes: |
    Musketeers form square when they are told of the enemy. Horse cannot break it, but two guns then
    find it an easy mark.

terrain: {size_m: [400, 160]}
end: {time_limit_s: 600}
sides:
  foot:
    groups:
      battalion:
        {unit: musketeer, count: 156, at_m: [80, 80], facing_deg: 90, ammunition_share: 0.05,
         orders: [{do: hold, formation: square, start_on: report}]}
  horse:
    groups:
      squadron:
        unit: horseman
        count: 32
        at_m: [240, 40]
        orders:
          - {do: charge, waypoints_m: [[60, 85]], start_s: 60}
          - {do: withdraw, waypoints_m: [[220, 30]], start_s: 130}
      guns:
        {unit: field_gun, count: 2, at_m: [360, 100], facing_deg: 265, fire: hold,
         orders: [{do: hold, fire: free, start_s: 180}]}
