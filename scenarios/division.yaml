about:
  title: 10,000 units, on a front of 100 km
  notes: >
    The battle of brigade, on twice the front. Blue, the stronger side, attacks in two echelons.
    Red holds two lines, and counter-attacks with its reserve. It is imagined, and made for
    timing.

tick_s: 5
start_time: "08:00"
terrain:
  size_m: [50000, 100000]
  relief: {amplitude_m: 12, wavelength_m: 4000}
  cell_m: 500
weather: {visibility_m: 5000}
end: {time_limit_s: 21600, destroyed_share: 0.5}
model:
  # Each group is spread along the whole front, so none of its units waits for another.
  movement: {formation_slack_m: 50000}
  sustainment: {reach_m: 1400}

sides:
  blue:
    order_delay_s: 60
    groups:
      first_tanks:
        {unit: centurion, count: 700, training: veteran,
         polygon_m: [[19000, 200], [20500, 200], [20500, 99800], [19000, 99800]],
         orders: [{do: advance, waypoints_m: [[27500, 50000]], speed_m_s: 1.2},
                  {do: advance, waypoints_m: [[38000, 50000]], speed_m_s: 2, start_s: 10800}]}
      first_carriers:
        {unit: m113, count: 400,
         polygon_m: [[18000, 200], [19000, 200], [19000, 99800], [18000, 99800]],
         orders: [{do: advance, waypoints_m: [[26700, 50000]], speed_m_s: 1.2},
                  {do: advance, waypoints_m: [[37200, 50000]], speed_m_s: 2, start_s: 10800}]}
      first_infantry:
        {unit: rifle_squad, count: 1000,
         polygon_m: [[20500, 200], [21500, 200], [21500, 99800], [20500, 99800]],
         orders: [{do: advance, waypoints_m: [[27500, 50000]]}]}
      second_tanks:
        {unit: m1a1, count: 500, training: veteran,
         polygon_m: [[9000, 200], [11000, 200], [11000, 99800], [9000, 99800]],
         orders: [{do: advance, waypoints_m: [[38000, 50000]], speed_m_s: 2.5, start_s: 3600}]}
      second_carriers:
        {unit: m3a2, count: 600,
         polygon_m: [[7500, 200], [9000, 200], [9000, 99800], [7500, 99800]],
         orders: [{do: advance, waypoints_m: [[37200, 50000]], speed_m_s: 2.5, start_s: 3600}]}
      reserve_infantry:
        {unit: rifle_squad, count: 700, facing_deg: 90,
         polygon_m: [[12000, 200], [15000, 200], [15000, 99800], [12000, 99800]]}
      howitzers: {unit: m109, count: 240, facing_deg: 90, line_m: [[16500, 99500], [16500, 500]]}
      mortars:
        {unit: mortar_team, count: 120, facing_deg: 90, line_m: [[21800, 99500], [21800, 500]]}
      observers:
        {unit: observation_post, count: 60, facing_deg: 90, line_m: [[22000, 99500], [22000, 500]]}
      locators:
        {unit: counter_battery_radar, count: 10, facing_deg: 90,
         line_m: [[17000, 95000], [17000, 5000]]}
      flak: {unit: zsu23, count: 80, facing_deg: 90, line_m: [[17500, 99500], [17500, 500]]}
      air_defence:
        {unit: strela_team, count: 120, facing_deg: 90, line_m: [[22100, 99500], [22100, 500]]}
      radars: {unit: search_radar, count: 10, facing_deg: 90, line_m: [[3000, 95000], [3000, 5000]]}
      staff:
        {unit: command_post, count: 50, headquarters: true, facing_deg: 90,
         line_m: [[15500, 99500], [15500, 500]]}
      airfields: {unit: airfield, count: 10, facing_deg: 90, line_m: [[2000, 95000], [2000, 5000]]}
      helicopters:
        {unit: ah64, count: 60, base: airfields, spacing_m: 1500,
         orders: [{do: advance, waypoints_m: [[24500, 50000]], start_s: 3600}]}
      bombers:
        {unit: f4_bomber, count: 60, base: airfields, spacing_m: 1500,
         orders: [{do: advance, waypoints_m: [[33000, 50000]], start_s: 1800, altitude_m: 600}]}
      fighters:
        {unit: f4_fighter, count: 20, facing_deg: 90, base: airfields, spacing_m: 4500,
         orders: [{do: hold, pursue_within_m: 25000}]}
      trucks:
        {unit: supply_truck, count: 220, line_m: [[5300, 99500], [5300, 500]],
         orders: [{do: supply, waypoints_m: [[16300, 50000]]}]}
      depots: {unit: depot, count: 40, facing_deg: 90, line_m: [[5000, 98750], [5000, 1250]]}
  red:
    order_delay_s: 120
    groups:
      first_infantry:
        {unit: rifle_squad, count: 900, posture: dug_in, facing_deg: 270,
         polygon_m: [[26500, 200], [27100, 200], [27100, 99800], [26500, 99800]]}
      missile_teams:
        {unit: malyutka_team, count: 300, posture: dug_in, facing_deg: 270,
         line_m: [[27100, 99500], [27100, 500]]}
      first_tanks:
        {unit: t62, count: 500, posture: hull_down, facing_deg: 270,
         polygon_m: [[27300, 200], [28000, 200], [28000, 99800], [27300, 99800]]}
      second_carriers:
        {unit: bmp1, count: 900, posture: hull_down, facing_deg: 270,
         polygon_m: [[32000, 200], [33000, 200], [33000, 99800], [32000, 99800]]}
      second_infantry:
        {unit: rifle_squad, count: 600, facing_deg: 270,
         polygon_m: [[31500, 200], [32300, 200], [32300, 99800], [31500, 99800]]}
      reserve_tanks:
        {unit: t72m, count: 800,
         polygon_m: [[42000, 200], [44000, 200], [44000, 99800], [42000, 99800]],
         orders: [{do: advance, waypoints_m: [[30000, 50000]], speed_m_s: 2, start_s: 7200}]}
      guns: {unit: d30, count: 240, facing_deg: 270, line_m: [[35000, 99500], [35000, 500]]}
      rockets: {unit: bm21, count: 20, facing_deg: 270, line_m: [[35700, 97500], [35700, 2500]]}
      mortars:
        {unit: mortar_team, count: 120, facing_deg: 270, line_m: [[28500, 99500], [28500, 500]]}
      observers:
        {unit: observation_post, count: 60, facing_deg: 270, line_m: [[26200, 99500], [26200, 500]]}
      missiles: {unit: sa6, count: 20, facing_deg: 270, line_m: [[36200, 97500], [36200, 2500]]}
      flak: {unit: zsu23, count: 80, facing_deg: 270, line_m: [[33300, 99500], [33300, 500]]}
      air_defence:
        {unit: strela_team, count: 110, facing_deg: 270, line_m: [[28200, 99500], [28200, 500]]}
      radars:
        {unit: search_radar, count: 10, facing_deg: 270, line_m: [[47500, 95000], [47500, 5000]]}
      staff:
        {unit: command_post, count: 50, headquarters: true, facing_deg: 270,
         line_m: [[35400, 99500], [35400, 500]]}
      airfields:
        {unit: airfield, count: 10, facing_deg: 270, line_m: [[48000, 95000], [48000, 5000]]}
      fighters:
        {unit: mig21, count: 20, facing_deg: 270, base: airfields, spacing_m: 4500,
         orders: [{do: hold, pursue_within_m: 15000}]}
      trucks:
        {unit: supply_truck, count: 220, line_m: [[45700, 99500], [45700, 500]],
         orders: [{do: supply, waypoints_m: [[35200, 50000]]}]}
      depots: {unit: depot, count: 40, facing_deg: 270, line_m: [[46000, 98750], [46000, 1250]]}
