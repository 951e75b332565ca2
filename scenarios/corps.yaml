about:
  title: 100,000 units, on a front of 1,000 km
  notes: >
    The battle of division, on ten times the front, so that their costs compare. Blue, the
    stronger side, attacks in two echelons. Red holds two lines, and counter-attacks with its
    reserve. It is imagined, and made for timing.

tick_s: 5
start_time: "08:00"
terrain:
  size_m: [50000, 1000000]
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
        {unit: centurion, count: 7000, training: veteran,
         polygon_m: [[19000, 200], [20500, 200], [20500, 999800], [19000, 999800]],
         orders: [{do: advance, waypoints_m: [[27500, 500000]], speed_m_s: 1.2},
                  {do: advance, waypoints_m: [[38000, 500000]], speed_m_s: 2, start_s: 10800}]}
      first_carriers:
        {unit: m113, count: 4000,
         polygon_m: [[18000, 200], [19000, 200], [19000, 999800], [18000, 999800]],
         orders: [{do: advance, waypoints_m: [[26700, 500000]], speed_m_s: 1.2},
                  {do: advance, waypoints_m: [[37200, 500000]], speed_m_s: 2, start_s: 10800}]}
      first_infantry:
        {unit: rifle_squad, count: 10000,
         polygon_m: [[20500, 200], [21500, 200], [21500, 999800], [20500, 999800]],
         orders: [{do: advance, waypoints_m: [[27500, 500000]]}]}
      second_tanks:
        {unit: m1a1, count: 5000, training: veteran,
         polygon_m: [[9000, 200], [11000, 200], [11000, 999800], [9000, 999800]],
         orders: [{do: advance, waypoints_m: [[38000, 500000]], speed_m_s: 2.5, start_s: 3600}]}
      second_carriers:
        {unit: m3a2, count: 6000,
         polygon_m: [[7500, 200], [9000, 200], [9000, 999800], [7500, 999800]],
         orders: [{do: advance, waypoints_m: [[37200, 500000]], speed_m_s: 2.5, start_s: 3600}]}
      reserve_infantry:
        {unit: rifle_squad, count: 7000, facing_deg: 90,
         polygon_m: [[12000, 200], [15000, 200], [15000, 999800], [12000, 999800]]}
      howitzers: {unit: m109, count: 2400, facing_deg: 90, line_m: [[16500, 999500], [16500, 500]]}
      mortars:
        {unit: mortar_team, count: 1200, facing_deg: 90, line_m: [[21800, 999500], [21800, 500]]}
      observers:
        {unit: observation_post, count: 600, facing_deg: 90,
         line_m: [[22000, 999500], [22000, 500]]}
      locators:
        {unit: counter_battery_radar, count: 100, facing_deg: 90,
         line_m: [[17000, 995000], [17000, 5000]]}
      flak: {unit: zsu23, count: 800, facing_deg: 90, line_m: [[17500, 999500], [17500, 500]]}
      air_defence:
        {unit: strela_team, count: 1200, facing_deg: 90, line_m: [[22100, 999500], [22100, 500]]}
      radars:
        {unit: search_radar, count: 100, facing_deg: 90, line_m: [[3000, 995000], [3000, 5000]]}
      staff:
        {unit: command_post, count: 500, headquarters: true, facing_deg: 90,
         line_m: [[15500, 999500], [15500, 500]]}
      airfields:
        {unit: airfield, count: 100, facing_deg: 90, line_m: [[2000, 995000], [2000, 5000]]}
      helicopters:
        {unit: ah64, count: 600, base: airfields, spacing_m: 1500,
         orders: [{do: advance, waypoints_m: [[24500, 500000]], start_s: 3600}]}
      bombers:
        {unit: f4_bomber, count: 600, base: airfields, spacing_m: 1500,
         orders: [{do: advance, waypoints_m: [[33000, 500000]], start_s: 1800, altitude_m: 600}]}
      fighters:
        {unit: f4_fighter, count: 200, facing_deg: 90, base: airfields, spacing_m: 4500,
         orders: [{do: hold, pursue_within_m: 25000}]}
      trucks:
        {unit: supply_truck, count: 2200, line_m: [[5300, 999500], [5300, 500]],
         orders: [{do: supply, waypoints_m: [[16300, 500000]]}]}
      depots: {unit: depot, count: 400, facing_deg: 90, line_m: [[5000, 998750], [5000, 1250]]}
  red:
    order_delay_s: 120
    groups:
      first_infantry:
        {unit: rifle_squad, count: 9000, posture: dug_in, facing_deg: 270,
         polygon_m: [[26500, 200], [27100, 200], [27100, 999800], [26500, 999800]]}
      missile_teams:
        {unit: malyutka_team, count: 3000, posture: dug_in, facing_deg: 270,
         line_m: [[27100, 999500], [27100, 500]]}
      first_tanks:
        {unit: t62, count: 5000, posture: hull_down, facing_deg: 270,
         polygon_m: [[27300, 200], [28000, 200], [28000, 999800], [27300, 999800]]}
      second_carriers:
        {unit: bmp1, count: 9000, posture: hull_down, facing_deg: 270,
         polygon_m: [[32000, 200], [33000, 200], [33000, 999800], [32000, 999800]]}
      second_infantry:
        {unit: rifle_squad, count: 6000, facing_deg: 270,
         polygon_m: [[31500, 200], [32300, 200], [32300, 999800], [31500, 999800]]}
      reserve_tanks:
        {unit: t72m, count: 8000,
         polygon_m: [[42000, 200], [44000, 200], [44000, 999800], [42000, 999800]],
         orders: [{do: advance, waypoints_m: [[30000, 500000]], speed_m_s: 2, start_s: 7200}]}
      guns: {unit: d30, count: 2400, facing_deg: 270, line_m: [[35000, 999500], [35000, 500]]}
      rockets: {unit: bm21, count: 200, facing_deg: 270, line_m: [[35700, 997500], [35700, 2500]]}
      mortars:
        {unit: mortar_team, count: 1200, facing_deg: 270, line_m: [[28500, 999500], [28500, 500]]}
      observers:
        {unit: observation_post, count: 600, facing_deg: 270,
         line_m: [[26200, 999500], [26200, 500]]}
      missiles: {unit: sa6, count: 200, facing_deg: 270, line_m: [[36200, 997500], [36200, 2500]]}
      flak: {unit: zsu23, count: 800, facing_deg: 270, line_m: [[33300, 999500], [33300, 500]]}
      air_defence:
        {unit: strela_team, count: 1100, facing_deg: 270, line_m: [[28200, 999500], [28200, 500]]}
      radars:
        {unit: search_radar, count: 100, facing_deg: 270, line_m: [[47500, 995000], [47500, 5000]]}
      staff:
        {unit: command_post, count: 500, headquarters: true, facing_deg: 270,
         line_m: [[35400, 999500], [35400, 500]]}
      airfields:
        {unit: airfield, count: 100, facing_deg: 270, line_m: [[48000, 995000], [48000, 5000]]}
      fighters:
        {unit: mig21, count: 200, facing_deg: 270, base: airfields, spacing_m: 4500,
         orders: [{do: hold, pursue_within_m: 15000}]}
      trucks:
        {unit: supply_truck, count: 2200, line_m: [[45700, 999500], [45700, 500]],
         orders: [{do: supply, waypoints_m: [[35200, 500000]]}]}
      depots: {unit: depot, count: 400, facing_deg: 270, line_m: [[46000, 998750], [46000, 1250]]}
