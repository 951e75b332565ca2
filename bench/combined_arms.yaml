about:
  title: A thousand units, with every system of land and air
  notes: An imagined assault across a river, for timing.

tick_s: 5
date: 1985-09-20
start_time: "06:00"
terrain:
  size_m: [20000, 20000]
  latitude_deg: 51
  longitude_deg: 10
  relief: {amplitude_m: 12, wavelength_m: 4000}
  water:
    river: {line_m: [[9000, 0], [9400, 7000], [8900, 13000], [9300, 20000]], width_m: 80}
  roads:
    south: {line_m: [[500, 5000], [9290, 5000], [19500, 6000]]}
    north: {line_m: [[500, 15000], [9010, 15000], [19500, 14000]]}
  bridges:
    south_bridge: {line_m: [[9200, 5000], [9400, 5000]]}
    north_bridge: {line_m: [[8900, 15000], [9120, 15000]]}
    pontoons: {line_m: [[9050, 10000], [9250, 10000]], standing: false, work_man_h: 20}
  minefields:
    belt: {line_m: [[10400, 8500], [10400, 11500]], width_m: 100, laid_by: red}
  wire:
    fence: {line_m: [[11700, 8000], [11700, 12000]], width_m: 20}
  ditches:
    cut: {line_m: [[11000, 5600], [11000, 7000]], width_m: 15}
  trenches:
    line: {line_m: [[12000, 4000], [12000, 16000]], width_m: 40}
  buildings:
    town: {polygon_m: [[13000, 9500], [13800, 9500], [13800, 10500], [13000, 10500]]}
  areas:
    wood:
      {polygon_m: [[6500, 11000], [8200, 11000], [8200, 13000], [6500, 13000]], cover: 0.3,
       concealment: 0.6, going: 0.5, height_m: 15}
weather:
  visibility_m: 5000
  wind_m_s: 3
  spells:
    showers: {visibility_m: 3000, rain_mm_h: 3, turns_to_per_h: {opening: 3}}
  turns_to_per_h: {showers: 2}
objectives:
  town: {at_m: [13400, 10000], radius_m: 1500, held_by: red}
end: {time_limit_s: 3600, exhausted_share: 0.9}

sides:
  blue:
    order_delay_s: 60
    groups:
      south_tanks:
        {unit: centurion, count: 50, at_m: [6500, 5000], formation: box,
         orders: [{do: attack, objective: town, waypoints_m: [[10400, 5000]], speed_m_s: 3}]}
      north_tanks:
        {unit: centurion, count: 50, at_m: [6000, 15000], formation: box,
         orders: [{do: attack, objective: town, waypoints_m: [[10400, 15000]], speed_m_s: 3}]}
      second_wave:
        {unit: m1a1, count: 40, at_m: [5000, 10000], formation: box, arrives_s: 600,
         orders: [{do: attack, objective: town, start_s: 900}]}
      carriers:
        unit: m3a2
        count: 90
        polygon_m: [[6500, 7000], [7500, 7000], [7500, 10500], [6500, 10500]]
        orders:
          - {do: attack, objective: town, speed_m_s: 3, start_s: 600}
          - {do: withdraw, waypoints_m: [[5000, 9000]], start_on_loss_share: 0.6}
      infantry:
        unit: rifle_squad
        count: 140
        polygon_m: [[9900, 3000], [10300, 3000], [10200, 17000], [9800, 17000]]
        orders: [{do: advance, waypoints_m: [[12500, 10000]]}]
      engineers:
        {unit: engineer_vehicle, count: 8, at_m: [8000, 10000],
         orders: [{do: breach, obstacle: pontoons}, {do: breach, obstacle: belt}]}
      howitzers:
        unit: m109
        count: 24
        line_m: [[3500, 9200], [3500, 10800]]
        orders:
          - {do: bombard, target_m: [12000, 10000], radius_m: 500, shots: 8}
          - {do: bombard, target_m: [11500, 10000], radius_m: 400, shots: 4, ammunition: smoke_155mm,
             start_s: 900}
      mortars: {unit: mortar_team, count: 12, line_m: [[8400, 5500], [8400, 10500]], facing_deg: 90}
      observers:
        {unit: observation_post, count: 10, line_m: [[8600, 3000], [8500, 17000]], facing_deg: 90}
      locators: {unit: counter_battery_radar, count: 2, at_m: [4500, 8000], facing_deg: 85}
      trucks:
        {unit: supply_truck, count: 16, at_m: [1000, 10000], formation: box, spacing_m: 30,
         orders: [{do: supply, waypoints_m: [[3400, 10000]]}]}
      depots: {unit: depot, count: 2, at_m: [800, 10000], spacing_m: 300}
      staff: {unit: command_post, count: 3, headquarters: true, at_m: [4000, 12500]}
      radars: {unit: search_radar, count: 2, line_m: [[2000, 6000], [2000, 14000]]}
      guns: {unit: zsu23, count: 8, line_m: [[6000, 4000], [5600, 16000]], facing_deg: 90}
      missiles: {unit: strela_team, count: 11, line_m: [[8000, 4000], [8000, 16000]], facing_deg: 90}
      airfield: {unit: airfield, at_m: [1000, 2000]}
      helicopters:
        {unit: ah64, count: 8, base: airfield, spacing_m: 300,
         orders: [{do: attack, objective: town, start_s: 1200}]}
      bombers:
        {unit: f4_bomber, count: 8, base: airfield, spacing_m: 300,
         orders: [{do: attack, objective: town, altitude_m: 600, start_s: 700}]}
      fighters:
        {unit: f4_fighter, count: 4, base: airfield, spacing_m: 500,
         orders: [{do: patrol, waypoints_m: [[4000, 5000], [4000, 15000]], pursue_within_m: 15000}]}
      weasels:
        {unit: f4_weasel, count: 4, base: airfield, spacing_m: 500,
         orders: [{do: patrol, waypoints_m: [[6000, 6000], [3000, 14000]], start_s: 60}]}
      decoys:
        {unit: decoy_drone, count: 6, base: airfield,
         orders: [{do: search, target_m: [12000, 10000], radius_m: 5000}]}
      jammer:
        {unit: ea6b, base: airfield,
         orders: [{do: patrol, waypoints_m: [[2500, 6000], [2500, 14000]]}]}
  red:
    order_delay_s: 120
    groups:
      tanks:
        {<<: &facing {facing_deg: 270}, unit: t62, count: 90, posture: hull_down,
         polygon_m: [[12300, 3500], [12900, 3500], [12900, 16500], [12300, 16500]]}
      reserve:
        {unit: t72m, count: 50, at_m: [17500, 11000], formation: box,
         orders: [{do: attack, objective: town, start_s: 1500}]}
      carriers:
        {<<: *facing, unit: bmp1, count: 90,
         polygon_m: [[13900, 4000], [14600, 4000], [14600, 16000], [13900, 16000]]}
      infantry:
        {<<: *facing, unit: rifle_squad, count: 130, fire: return,
         line_m: [[12000, 4000], [12000, 16000]]}
      missile_teams:
        {<<: *facing, unit: malyutka_team, count: 30, line_m: [[12150, 4000], [12150, 16000]],
         orders: [{do: dig_in}]}
      guns: {<<: *facing, unit: d30, count: 24, line_m: [[17000, 7200], [17000, 8400]]}
      rockets: {<<: *facing, unit: bm21, count: 6, at_m: [18000, 13000]}
      mortars: {<<: *facing, unit: mortar_team, count: 12, line_m: [[14800, 5000], [14800, 15000]]}
      observers:
        {<<: *facing, unit: observation_post, count: 10, line_m: [[11300, 3000], [11300, 17000]]}
      trucks:
        {unit: supply_truck, count: 16, at_m: [19000, 7800], formation: box, spacing_m: 30,
         orders: [{do: supply, waypoints_m: [[17100, 7800]]}]}
      depots: {<<: *facing, unit: depot, count: 2, at_m: [19300, 7800], spacing_m: 300}
      staff: {<<: *facing, unit: command_post, count: 3, headquarters: true, at_m: [16000, 10000]}
      radars: {<<: *facing, unit: search_radar, count: 2, line_m: [[18500, 5000], [18500, 15000]]}
      missiles: {<<: *facing, unit: sa6, count: 6, line_m: [[17800, 3000], [17800, 17000]]}
      flak: {<<: *facing, unit: zsu23, count: 10, line_m: [[15000, 4000], [15000, 16000]]}
      launchers: {<<: *facing, unit: strela_team, count: 10, line_m: [[12950, 4000], [12950, 16000]]}
      airfield: {<<: *facing, unit: airfield, at_m: [19000, 18500]}
      fighters:
        {<<: *facing, unit: mig21, count: 8, base: airfield, spacing_m: 400,
         orders: [{do: hold, pursue_within_m: 12000}]}
