about:
  title: River crossing
  notes: |
    An imagined assault at dawn. The defenders blow the road bridge once they meet the enemy.
    Engineers bridge the river upstream under smoke and clear the minefield beyond it, and the tanks
    follow. The mist lifts on the way, and a reserve comes up at an uncertain time.

tick_s: 4
date: "1985-09-20"
start_time: "05:30"
terrain:
  size_m: [8000, 6000]
  latitude_deg: 51
  longitude_deg: 10
  relief: {amplitude_m: 3, wavelength_m: 2500}
  water:
    river: {line_m: [[3900, 0], [4100, 1800], [3900, 3200], [4200, 4500], [4100, 6000]], width_m: 70}
  roads:
    highway: {line_m: [[0, 2400], [3500, 2000], [4600, 2000], [6400, 3000], [8000, 3100]]}
  bridges:
    road_bridge: {line_m: [[3980, 2000], [4160, 2000]], work_man_h: 0.5}
    pontoons: {line_m: [[4030, 4220], [4230, 4180]], standing: false, work_man_h: 30}
  minefields:
    meadow:
      {line_m: [[4700, 3500], [4800, 4900]], width_m: 100, mines_per_m2: 0.004, laid_by: red,
       work_man_h: 12}
  wire:
    fence: {line_m: [[5900, 2600], [5900, 3500]], width_m: 15}
  ditches:
    tank_ditch: {line_m: [[5600, 2750], [5600, 3600]], width_m: 15}
  trenches:
    edge_of_town: {line_m: [[6050, 2700], [6050, 3400]], width_m: 30}
  buildings:
    town: {polygon_m: [[6250, 2800], [6650, 2800], [6650, 3300], [6250, 3300]]}
  areas:
    wood:
      {polygon_m: [[2300, 3600], [3300, 3700], [3400, 4900], [2400, 5000]], cover: 0.3,
       concealment: 0.6, going: 0.5, height_m: 15}
weather:
  visibility_m: 900
  wind_m_s: 1
  spells:
    clear: {visibility_m: 6000, wind_m_s: 3}
  timetable: [{start_s: 1800, spell: clear}]
objectives:
  town: {at_m: [6300, 3050], radius_m: 550, held_by: red}
end: {time_limit_s: 7200, destroyed_share: 0.6}

sides:
  blue:
    order_delay_s: 60
    groups:
      headquarters: {unit: command_post, headquarters: true, at_m: [900, 3300], facing_deg: 90}
      engineers:
        unit: engineer_vehicle
        count: 4
        at_m: [2000, 4100]
        orders: [{do: breach, obstacle: pontoons}, {do: breach, obstacle: meadow}]
      guns:
        unit: m109
        count: 4
        at_m: [400, 4500]
        orders:
          - {do: bombard, ammunition: smoke_155mm, target_m: [5500, 4100], radius_m: 200, shots: 6,
             start_s: 2000}
      tanks:
        unit: centurion
        count: 14
        at_m: [1200, 2400]
        formation: box
        orders:
          - {do: advance, waypoints_m: [[3550, 4150]], start_s: 600}
          - {do: attack, objective: town, waypoints_m: [[5200, 4300]], start_s: 1500}
  red:
    groups:
      sappers:
        unit: engineer_squad
        at_m: [4250, 2050]
        facing_deg: 270
        orders:
          - {do: demolish, obstacle: road_bridge, start_on: report}
          - {do: withdraw, waypoints_m: [[6400, 2900]]}
      outpost: {unit: observation_post, at_m: [4550, 4100], facing_deg: 270}
      infantry:
        {unit: rifle_squad, count: 6, line_m: [[6050, 2700], [6050, 3400]], facing_deg: 280}
      missiles:
        unit: malyutka_team
        count: 4
        at_m: [6100, 3750]
        facing_deg: 285
        orders: [{do: dig_in}]
      mortars: {unit: mortar_team, count: 2, at_m: [6900, 3500], facing_deg: 280}
      reserve:
        unit: t62
        count: 7
        arrives_s: 1800..4200
        at_m: [7800, 3100]
        formation: box
        spacing_m: 50
        orders: [{do: advance, waypoints_m: [[6500, 3750]]}]
