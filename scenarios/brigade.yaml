about:
  title: 5,000 units with their supply, on a front of 50 km
  notes: >
    Blue, the stronger side, attacks in two echelons. Red holds two lines, and counter-attacks
    with its reserve. It is imagined, and made for timing.

tick_s: 5
start_time: "08:00"
terrain:
  size_m: [50000, 50000]
  relief: {amplitude_m: 12, wavelength_m: 4000}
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
        {unit: centurion, count: 350, training: veteran,
         polygon_m: [[19000, 200], [20500, 200], [20500, 49800], [19000, 49800]],
         orders: [{do: advance, waypoints_m: [[27500, 25000]], speed_m_s: 1.2},
                  {do: advance, waypoints_m: [[38000, 25000]], speed_m_s: 2, start_s: 10800}]}
      first_carriers:
        {unit: m113, count: 200,
         polygon_m: [[18000, 200], [19000, 200], [19000, 49800], [18000, 49800]],
         orders: [{do: advance, waypoints_m: [[26700, 25000]], speed_m_s: 1.2},
                  {do: advance, waypoints_m: [[37200, 25000]], speed_m_s: 2, start_s: 10800}]}
      first_infantry:
        {unit: rifle_squad, count: 500,
         polygon_m: [[20500, 200], [21500, 200], [21500, 49800], [20500, 49800]],
         orders: [{do: advance, waypoints_m: [[27500, 25000]]}]}
      second_tanks:
        {unit: m1a1, count: 250, training: veteran,
         polygon_m: [[9000, 200], [11000, 200], [11000, 49800], [9000, 49800]],
         orders: [{do: advance, waypoints_m: [[38000, 25000]], speed_m_s: 2.5, start_s: 3600}]}
      second_carriers:
        {unit: m3a2, count: 300,
         polygon_m: [[7500, 200], [9000, 200], [9000, 49800], [7500, 49800]],
         orders: [{do: advance, waypoints_m: [[37200, 25000]], speed_m_s: 2.5, start_s: 3600}]}
      reserve_infantry:
        {unit: rifle_squad, count: 350, facing_deg: 90,
         polygon_m: [[12000, 200], [15000, 200], [15000, 49800], [12000, 49800]]}
      howitzers: {unit: m109, count: 120, facing_deg: 90, line_m: [[16500, 49500], [16500, 500]]}
      mortars:
        {unit: mortar_team, count: 60, facing_deg: 90, line_m: [[21800, 49500], [21800, 500]]}
      observers:
        {unit: observation_post, count: 30, facing_deg: 90, line_m: [[22000, 49500], [22000, 500]]}
      locators:
        {unit: counter_battery_radar, count: 5, facing_deg: 90,
         line_m: [[17000, 45000], [17000, 5000]]}
      flak: {unit: zsu23, count: 40, facing_deg: 90, line_m: [[17500, 49500], [17500, 500]]}
      air_defence:
        {unit: strela_team, count: 60, facing_deg: 90, line_m: [[22100, 49500], [22100, 500]]}
      radars: {unit: search_radar, count: 5, facing_deg: 90, line_m: [[3000, 45000], [3000, 5000]]}
      staff:
        {unit: command_post, count: 25, headquarters: true, facing_deg: 90,
         line_m: [[15500, 49500], [15500, 500]]}
      airfields: {unit: airfield, count: 5, facing_deg: 90, line_m: [[2000, 45000], [2000, 5000]]}
      helicopters:
        {unit: ah64, count: 30, base: airfields, spacing_m: 1500,
         orders: [{do: advance, waypoints_m: [[24500, 25000]], start_s: 3600}]}
      bombers:
        {unit: f4_bomber, count: 30, base: airfields, spacing_m: 1500,
         orders: [{do: advance, waypoints_m: [[33000, 25000]], start_s: 1800, altitude_m: 600}]}
      fighters:
        {unit: f4_fighter, count: 10, facing_deg: 90, base: airfields, spacing_m: 4500,
         orders: [{do: hold, pursue_within_m: 25000}]}
      trucks:
        {unit: supply_truck, count: 110, line_m: [[5300, 49500], [5300, 500]],
         orders: [{do: supply, waypoints_m: [[16300, 25000]]}]}
      depots: {unit: depot, count: 20, facing_deg: 90, line_m: [[5000, 48750], [5000, 1250]]}
  red:
    order_delay_s: 120
    groups:
      first_infantry:
        {unit: rifle_squad, count: 450, posture: dug_in, facing_deg: 270,
         polygon_m: [[26500, 200], [27100, 200], [27100, 49800], [26500, 49800]]}
      missile_teams:
        {unit: malyutka_team, count: 150, posture: dug_in, facing_deg: 270,
         line_m: [[27100, 49500], [27100, 500]]}
      first_tanks:
        {unit: t62, count: 250, posture: hull_down, facing_deg: 270,
         polygon_m: [[27300, 200], [28000, 200], [28000, 49800], [27300, 49800]]}
      second_carriers:
        {unit: bmp1, count: 450, posture: hull_down, facing_deg: 270,
         polygon_m: [[32000, 200], [33000, 200], [33000, 49800], [32000, 49800]]}
      second_infantry:
        {unit: rifle_squad, count: 300, facing_deg: 270,
         polygon_m: [[31500, 200], [32300, 200], [32300, 49800], [31500, 49800]]}
      reserve_tanks:
        {unit: t72m, count: 400,
         polygon_m: [[42000, 200], [44000, 200], [44000, 49800], [42000, 49800]],
         orders: [{do: advance, waypoints_m: [[30000, 25000]], speed_m_s: 2, start_s: 7200}]}
      guns: {unit: d30, count: 120, facing_deg: 270, line_m: [[35000, 49500], [35000, 500]]}
      rockets: {unit: bm21, count: 10, facing_deg: 270, line_m: [[35700, 47500], [35700, 2500]]}
      mortars:
        {unit: mortar_team, count: 60, facing_deg: 270, line_m: [[28500, 49500], [28500, 500]]}
      observers:
        {unit: observation_post, count: 30, facing_deg: 270, line_m: [[26200, 49500], [26200, 500]]}
      missiles: {unit: sa6, count: 10, facing_deg: 270, line_m: [[36200, 47500], [36200, 2500]]}
      flak: {unit: zsu23, count: 40, facing_deg: 270, line_m: [[33300, 49500], [33300, 500]]}
      air_defence:
        {unit: strela_team, count: 55, facing_deg: 270, line_m: [[28200, 49500], [28200, 500]]}
      radars:
        {unit: search_radar, count: 5, facing_deg: 270, line_m: [[47500, 45000], [47500, 5000]]}
      staff:
        {unit: command_post, count: 25, headquarters: true, facing_deg: 270,
         line_m: [[35400, 49500], [35400, 500]]}
      airfields:
        {unit: airfield, count: 5, facing_deg: 270, line_m: [[48000, 45000], [48000, 5000]]}
      fighters:
        {unit: mig21, count: 10, facing_deg: 270, base: airfields, spacing_m: 4500,
         orders: [{do: hold, pursue_within_m: 15000}]}
      trucks:
        {unit: supply_truck, count: 110, line_m: [[45700, 49500], [45700, 500]],
         orders: [{do: supply, waypoints_m: [[35200, 25000]]}]}
      depots: {unit: depot, count: 20, facing_deg: 270, line_m: [[46000, 48750], [46000, 1250]]}
