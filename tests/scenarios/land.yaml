about:
  title: Guns, works and command, in four minutes
tick_s: 4
date: "1985-09-20"
utc_offset_h: 1
start_time: "05:35"
terrain:
  size_m: [4000, 2000]
  latitude_deg: 51
  longitude_deg: 10
  water:
    river: {line_m: [[1500, 0], [1550, 1300]], width_m: 50}
    pond: {polygon_m: [[900, 1550], [1000, 1550], [1000, 1750], [900, 1750]]}
  roads:
    lane: {line_m: [[600, 300], [1400, 420], [2300, 380]], going: 1.6}
  bridges:
    old: {line_m: [[1470, 415], [1560, 410]], work_man_h: 0.3}
    new: {line_m: [[1490, 900], [1580, 900]], standing: false, work_man_h: 0.4}
  minefields:
    belt: {line_m: [[1750, 750], [1750, 1050]], width_m: 40, laid_by: east, work_man_h: 0.3}
    patch:
      {polygon_m: [[1150, 1400], [1300, 1400], [1300, 1900], [1150, 1900]], mines_per_m2: 0.004}
  wire:
    fence: {line_m: [[2130, 1300], [2130, 1900]], width_m: 10, work_man_h: 0.1}
    coil: {polygon_m: [[2050, 1500], [2075, 1500], [2075, 1700], [2050, 1700]]}
  ditches:
    cut: {line_m: [[1700, 1350], [1700, 2000]], width_m: 10, work_man_h: 0.2}
    pit: {polygon_m: [[1900, 300], [1950, 300], [1950, 480], [1900, 480]]}
  trenches:
    line: {line_m: [[2500, 1500], [2500, 1650]], width_m: 20}
    redoubt: {polygon_m: [[2470, 1680], [2530, 1680], [2530, 1760], [2470, 1760]]}
  buildings:
    farm: {polygon_m: [[2200, 1120], [2330, 1120], [2330, 1260], [2200, 1260]], height_m: 2}
    row: {line_m: [[1900, 820], [1900, 960]], width_m: 40}
  areas:
    copse:
      {polygon_m: [[1050, 850], [1200, 850], [1200, 1050], [1050, 1050]], height_m: 2,
       closed_to: [vehicles]}
  routes:
    northabout: [[1400, 1650], [2000, 1650]]
weather:
  visibility_m: 5000
  wind_m_s: 6
  wind_from_deg: 200
  spells:
    squall:
      {visibility_m: 2500, rain_mm_h: 4, icing: 0.3, visual_obscurant_per_km: 0.4,
       thermal_obscurant_per_km: 2, radar_obscurant_per_km: 1, wind_m_s: 12, wind_from_deg: 100,
       turns_to_per_h: {opening: 15}}
  turns_to_per_h: {squall: 30}
  timetable: [{start_s: 100, spell: squall}]
objectives:
  ford: {at_m: [1350, 900], radius_m: 100, held_by: east}
  post: {at_m: [3900, 100], radius_m: 50, held_by: east}
end: {time_limit_s: 240}
catalogue:
  units:
    quick_mortar:
      {like: mortar_team, weapons: {mortar_120mm: {rounds: {mortar_bomb_120mm: 48, smoke_bomb: 8}}}}
  ammunition:
    smoke_bomb: {like: smoke_155mm, min_range_m: 400, max_range_m: 5700, smoke_m2: 9000}
  weapons:
    mortar_120mm: {aim_s: 8, salvo_shots: 3}
  sensors:
    binoculars: {range_error_share: 0.03, bearing_error_mrad: 20}
model:
  detection: {search_time_s: 15}
  works: {dig_in_s: 150}
  sustainment: {headless_delay_s: 40}

sides:
  west:
    order_delay_s: 25
    call_for_fire_s: 25
    groups:
      staff: {unit: truck, headquarters: true, at_m: [2380, 1400], facing_deg: 90}
      mortars:
        unit: quick_mortar
        count: 2
        at_m: [300, 1200]
        orders:
          - {do: bombard, ammunition: smoke_bomb, target_m: [2250, 1650], radius_m: 60, shots: 2}
          - {do: bombard, target_m: [2500, 1620], radius_m: 60, shots: 7}
      pontoniers:
        unit: engineer_vehicle
        at_m: [1380, 900]
        orders: [{do: breach, obstacle: new}, {do: breach, obstacle: belt}]
      dozer:
        unit: engineer_vehicle
        at_m: [1600, 1700]
        orders: [{do: breach, obstacle: cut}, {do: breach, obstacle: fence}]
      tanks:
        unit: t55
        count: 4
        at_m: [850, 950]
        spacing_m: 30
        add: {sensors: [thermal_sight]}
        orders:
          - {do: advance, waypoints_m: [[2150, 900]], halt_to_fire: false, start_on_taking: ford}
      carriers:
        unit: m113
        count: 4
        at_m: [780, 1650]
        spacing_m: 30
        orders:
          - {do: advance, route: northabout, halt_to_fire: false}
          - {do: withdraw, waypoints_m: [[500, 1900]], start_on_loss_share: 0.4}
      scouts:
        unit: btr60
        count: 2
        at_m: [800, 250]
        spacing_m: 30
        orders:
          - {do: advance, waypoints_m: [[2300, 380]], cross_country: false, fire: hold}
      foot:
        unit: rifle_squad
        count: 3
        at_m: [2000, 1600]
        spacing_m: 40
        orders: [{do: advance, waypoints_m: [[2400, 1600]], halt_to_fire: false}]
  east:
    call_for_fire_s: 20
    groups:
      trenches: {unit: rifle_squad, count: 4, at_m: [2500, 1630], facing_deg: 270}
      diggers:
        unit: machine_gun_team
        count: 2
        fire: return
        at_m: [2440, 1620]
        facing_deg: 270
        orders: [{do: dig_in}]
      garrison:
        unit: malyutka_team
        count: 2
        at_m: [2260, 1190]
        spacing_m: 40
        facing_deg: 270
        orders: [{do: advance, waypoints_m: [[2400, 1100]], start_on_losing: ford, start_s: 200}]
      sappers:
        unit: engineer_squad
        at_m: [1600, 460]
        remove: [rifle]
        orders: [{do: demolish, obstacle: old}]
      park: {unit: truck, count: 2, at_m: [2530, 1600], spacing_m: 30, facing_deg: 270}
      carrier: {unit: btr60, at_m: [2540, 1660], facing_deg: 270, fire: hold}
      tank: {unit: t62, count: 3, at_m: [2510, 1620], spacing_m: 15, facing_deg: 270, fire: hold}
      watch:
        {unit: observation_post, at_m: [2900, 1700], facing_deg: 260, add: {sensors: [thermal_sight]}}
      mortars: {unit: quick_mortar, count: 2, at_m: [3500, 1000], facing_deg: 270}
      radar: {unit: counter_battery_radar, at_m: [3800, 1500], facing_deg: 226}
      reserve:
        unit: t62
        arrives_s: 60
        at_m: [3600, 400]
        orders: [{do: advance, waypoints_m: [[2600, 400]]}]
