about:
  title: Missile salvo
  notes: |
    An imagined fight off a headland. Missile boats run in with their radars off, listening for the
    frigates', and launch together. The frigates meet the salvo with missiles, guns and chaff, and
    answer with their own.

tick_s: 2
terrain:
  size_m: [90000, 60000]
  sea_level_m: 0
  hills:
    headland: {at_m: [62000, 58000], radius_m: 16000, height_m: 400}
    islet: {at_m: [56000, 26000], radius_m: 3000, height_m: 120}
weather: {sea_state: 3, wind_m_s: 7}
end: {time_limit_s: 1800, destroyed_share: 0.3}

sides:
  blue:
    report_delay_s: 5
    groups:
      frigates:
        unit: frigate
        count: 3
        at_m: [18000, 30000]
        formation: wedge
        spacing_m: 2000
        orders: [{do: advance, waypoints_m: [[75000, 22000]], speed_m_s: 10}]
  red:
    report_delay_s: 10
    groups:
      boats:
        unit: missile_boat
        count: 6
        at_m: [70000, 33000]
        spacing_m: 900
        silent: true
        orders:
          - {do: advance, waypoints_m: [[30000, 35000]]}
          - {do: advance, waypoints_m: [[52000, 33000]], silent: false, start_on: report}
          - {do: withdraw, waypoints_m: [[85000, 35000]], silent: false}
