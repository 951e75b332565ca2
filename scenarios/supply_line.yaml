about:
  title: Supply line
  notes: |
    An imagined siege by gunfire. Blue's howitzers shell a garrison, and live on what trucks bring
    over one bridge. Red's raiders make for that bridge. If they blow it soon enough, the guns fall
    silent for want of shells.

tick_s: 10
terrain:
  size_m: [24000, 12000]
  relief: {amplitude_m: 5, wavelength_m: 5000}
  water:
    river: {line_m: [[7000, 0], [7400, 6000], [6800, 12000]], width_m: 120}
  roads:
    supply_route: {line_m: [[1500, 4000], [5000, 6500], [9500, 6500], [13000, 5000]]}
  bridges:
    bridge: {line_m: [[7200, 6500], [7500, 6500]], work_man_h: 4}
  areas:
    marsh:
      {polygon_m: [[2500, 1500], [6800, 1500], [6800, 5800], [5200, 5600]], going: 0.3}
  hills:
    lookout: {at_m: [18500, 5200], radius_m: 1500, height_m: 60}
end: {time_limit_s: 21600, exhausted_share: 0.9, destroyed_share: 0.9}
catalogue:
  units:
    gun_line_dump: {like: supply_truck, speed_m_s: 0, stores_kg: 4000}

sides:
  blue:
    groups:
      depot: {unit: depot, at_m: [1400, 3900], facing_deg: 90}
      dumps: {unit: gun_line_dump, count: 2, at_m: [12900, 5100], facing_deg: 90}
      trucks: &convoy
        unit: supply_truck
        count: 6
        at_m: [1600, 4050]
        formation: column
        spacing_m: 40
        orders: [{do: supply, waypoints_m: [[12900, 5000]]}]
      second_convoy:
        <<: *convoy
        orders: [{do: supply, waypoints_m: [[12900, 5000]], start_s: 2400}]
      howitzers:
        unit: m109
        count: 6
        at_m: [13100, 5000]
        spacing_m: 90
        remove: [smoke_155mm]
        facing_deg: 90
      observers: {unit: observation_post, count: 2, at_m: [18600, 5200], facing_deg: 90}
  red:
    groups:
      garrison:
        unit: rifle_squad
        count: 28
        posture: dug_in
        cohesion: exceptional
        polygon_m: [[20500, 4400], [21300, 4400], [21300, 6000], [20500, 6000]]
        facing_deg: 270
      raiders:
        unit: engineer_squad
        count: 2
        fire: hold
        arrives_s: 0..12000
        at_m: [8600, 9500]
        orders: [{do: demolish, obstacle: bridge}]
