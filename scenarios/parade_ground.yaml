about:
  title: Drill
  notes: |
    One company wheels, and then forms column, wedge, open order and square. Another stands and watches.

terrain: {size_m: [160, 120]}
end: {time_limit_s: 480}
sides:
  drilling:
    groups:
      company:
        unit: swordsman
        count: 128
        ranks: 4
        at_m: [50, 40]
        facing_deg: 0
        orders:
          - {do: advance, waypoints_m: [[50, 60], [90, 60]]}
          - {do: hold, formation: column, start_s: 100}
          - {do: hold, formation: wedge, start_s: 170}
          - {do: hold, formation: skirmish, start_s: 260}
          - {do: hold, formation: square, start_s: 360}
  watching:
    groups:
      company: {unit: swordsman, count: 60, ranks: 3, at_m: [145, 60], facing_deg: 270}
