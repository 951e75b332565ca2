about:
  title: A thousand units, on a map 20 km square
  notes: >
    Blue, the stronger side, attacks in two echelons. Red holds two lines, and counter-attacks
    with its reserve. It is imagined, and made for timing.

tick_s: 5
start_time: "08:00"
terrain:
  size_m: [20000, 20000]
  relief: {amplitude_m: 12, wavelength_m: 4000}
weather: {visibility_m: 5000}
end: {time_limit_s: 21600, destroyed_share: 0.5}
model:
  # Each group is spread along the whole front, so none of its units waits for another.
  movement: {formation_slack_m: 50000}

sides:
  blue:
    order_delay_s: 60
    groups:
      first_tanks:
        {unit: centurion, count: 70, training: veteran,
         polygon_m: [[4500, 200], [5500, 200], [5500, 19800], [4500, 19800]],
         orders: [{do: advance, waypoints_m: [[12500, 10000]], speed_m_s: 1.2},
                  {do: advance, waypoints_m: [[18500, 10000]], speed_m_s: 2, start_s: 10800}]}
      first_carriers:
        {unit: m113, count: 40, polygon_m: [[3800, 200], [4500, 200], [4500, 19800], [3800, 19800]],
         orders: [{do: advance, waypoints_m: [[11700, 10000]], speed_m_s: 1.2},
                  {do: advance, waypoints_m: [[17700, 10000]], speed_m_s: 2, start_s: 10800}]}
      first_infantry:
        {unit: rifle_squad, count: 100,
         polygon_m: [[5500, 200], [6500, 200], [6500, 19800], [5500, 19800]],
         orders: [{do: advance, waypoints_m: [[12500, 10000]]}]}
      second_tanks:
        {unit: m1a1, count: 50, training: veteran,
         polygon_m: [[1200, 200], [2200, 200], [2200, 19800], [1200, 19800]],
         orders: [{do: advance, waypoints_m: [[18500, 10000]], speed_m_s: 1.5, start_s: 7200}]}
      second_carriers:
        {unit: m3a2, count: 60, polygon_m: [[400, 200], [1200, 200], [1200, 19800], [400, 19800]],
         orders: [{do: advance, waypoints_m: [[17700, 10000]], speed_m_s: 1.5, start_s: 7200}]}
      reserve_infantry:
        {unit: rifle_squad, count: 98, facing_deg: 90,
         polygon_m: [[2200, 200], [3400, 200], [3400, 19800], [2200, 19800]]}
      howitzers: {unit: m109, count: 24, facing_deg: 90, line_m: [[2500, 19500], [2500, 500]]}
      mortars: {unit: mortar_team, count: 12, facing_deg: 90, line_m: [[6800, 19500], [6800, 500]]}
      observers:
        {unit: observation_post, count: 6, facing_deg: 90, line_m: [[7000, 19500], [7000, 500]]}
      locators:
        {unit: counter_battery_radar, count: 1, facing_deg: 90,
         line_m: [[3000, 10000], [3000, 10000]]}
      flak: {unit: zsu23, count: 8, facing_deg: 90, line_m: [[3600, 19500], [3600, 500]]}
      air_defence:
        {unit: strela_team, count: 12, facing_deg: 90, line_m: [[7100, 19500], [7100, 500]]}
      radars: {unit: search_radar, count: 1, facing_deg: 90, line_m: [[1300, 10000], [1300, 10000]]}
      staff:
        {unit: command_post, count: 3, headquarters: true, facing_deg: 90,
         line_m: [[1500, 19500], [1500, 500]]}
      airfields: {unit: airfield, count: 1, facing_deg: 90, line_m: [[300, 10000], [300, 10000]]}
      helicopters:
        {unit: ah64, count: 6, base: airfields, spacing_m: 3000,
         orders: [{do: advance, waypoints_m: [[9500, 10000]], start_s: 7200}]}
      bombers:
        {unit: f4_bomber, count: 6, base: airfields, spacing_m: 3000,
         orders: [{do: advance, waypoints_m: [[15500, 10000]], start_s: 1800, altitude_m: 600}]}
      fighters:
        {unit: f4_fighter, count: 2, facing_deg: 90, base: airfields, spacing_m: 9000,
         orders: [{do: hold, pursue_within_m: 25000}]}
  red:
    order_delay_s: 120
    groups:
      first_infantry:
        {unit: rifle_squad, count: 90, posture: dug_in, facing_deg: 270,
         polygon_m: [[11500, 200], [12100, 200], [12100, 19800], [11500, 19800]]}
      missile_teams:
        {unit: malyutka_team, count: 30, posture: dug_in, facing_deg: 270,
         line_m: [[12100, 19500], [12100, 500]]}
      first_tanks:
        {unit: t62, count: 50, posture: hull_down, facing_deg: 270,
         polygon_m: [[12300, 200], [13000, 200], [13000, 19800], [12300, 19800]]}
      second_carriers:
        {unit: bmp1, count: 90, posture: hull_down, facing_deg: 270,
         polygon_m: [[15000, 200], [15800, 200], [15800, 19800], [15000, 19800]]}
      second_infantry:
        {unit: rifle_squad, count: 88, facing_deg: 270,
         polygon_m: [[14500, 200], [15200, 200], [15200, 19800], [14500, 19800]]}
      reserve_tanks:
        {unit: t72m, count: 80,
         polygon_m: [[18000, 200], [19000, 200], [19000, 19800], [18000, 19800]],
         orders: [{do: advance, waypoints_m: [[13000, 10000]], speed_m_s: 2, start_s: 10800}]}
      guns: {unit: d30, count: 24, facing_deg: 270, line_m: [[17000, 19500], [17000, 500]]}
      rockets: {unit: bm21, count: 2, facing_deg: 270, line_m: [[17700, 15000], [17700, 5000]]}
      mortars:
        {unit: mortar_team, count: 12, facing_deg: 270, line_m: [[13500, 19500], [13500, 500]]}
      observers:
        {unit: observation_post, count: 6, facing_deg: 270, line_m: [[11200, 19500], [11200, 500]]}
      missiles: {unit: sa6, count: 2, facing_deg: 270, line_m: [[18200, 15000], [18200, 5000]]}
      flak: {unit: zsu23, count: 8, facing_deg: 270, line_m: [[16100, 19500], [16100, 500]]}
      air_defence:
        {unit: strela_team, count: 11, facing_deg: 270, line_m: [[13200, 19500], [13200, 500]]}
      radars:
        {unit: search_radar, count: 1, facing_deg: 270, line_m: [[19100, 10000], [19100, 10000]]}
      staff:
        {unit: command_post, count: 3, headquarters: true, facing_deg: 270,
         line_m: [[17400, 19500], [17400, 500]]}
      airfields:
        {unit: airfield, count: 1, facing_deg: 270, line_m: [[19600, 10000], [19600, 10000]]}
      fighters:
        {unit: mig21, count: 2, facing_deg: 270, base: airfields, spacing_m: 9000,
         orders: [{do: hold, pursue_within_m: 15000}]}
