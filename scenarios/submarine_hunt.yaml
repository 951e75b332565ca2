about:
  title: Submarine hunt
  notes: |
    An imagined passage. A submarine lies in wait for a convoy, and closes on what it hears. Two
    frigates ping ahead of the merchant ships, and their helicopters search the narrows at random.

tick_s: 10
terrain:
  size_m: [80000, 50000]
  sea_level_m: 0
  hills:
    north_island: {at_m: [45000, 47000], radius_m: 11000, height_m: 300}
    south_island: {at_m: [40000, 3000], radius_m: 10000, height_m: 200}
weather: {sea_state: 4, wind_m_s: 9}
objectives:
  harbour_mouth: {at_m: [74000, 25000], radius_m: 4000, held_by: red}
end: {time_limit_s: 14400, destroyed_share: 0.5}
model:
  contacts: {stale_s: 900, refresh_s: 60}

sides:
  blue:
    groups:
      convoy:
        unit: merchant_ship
        count: 6
        at_m: [5000, 25000]
        formation: box
        spacing_m: 900
        orders: [{do: attack, objective: harbour_mouth, speed_m_s: 6}]
      escorts:
        unit: frigate
        count: 2
        at_m: [9000, 25000]
        spacing_m: 5000
        orders: [{do: attack, objective: harbour_mouth, speed_m_s: 6, pursue_within_m: 9000}]
      helicopters:
        unit: sea_king
        count: 2
        base: escorts
        orders:
          - {do: search, target_m: [42000, 25000], radius_m: 16000, speed_m_s: 15,
             pursue_within_m: 30000}
  red:
    groups:
      submarine:
        unit: submarine
        at_m: [46000, 31000]
        facing_deg: 260
        orders: [{do: patrol, waypoints_m: [[44000, 20000], [46000, 31000]], speed_m_s: 2.5}]
