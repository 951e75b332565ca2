about:
  title: 73 Easting, Eagle Troop, 26 February 1991
  historical_winner: us
  recorded: {duration_s: 1380, losses.us: 0, lost_vehicles.iraq: 71..83}
  notes: |
    A US cavalry troop comes over a low rise in a sandstorm and meets part of a brigade of the
    Tawakalna Division in its positions. Recorded: 23 minutes; no US losses; by US counts, 25-28
    tanks, 16 personnel carriers and 30-39 trucks destroyed.

    From the sources: the US force, the ground, the weather, the hour, and the least number of
    Iraqi vehicles. Model-estimated: the Iraqi strength, all positions, the visibility and the
    grades. Left out: the mortars, minefields, and the troops on either flank.
  sources:
    - H. R. McMaster's account of the battle
    - arkansasonline.com, 12 March 2017
    - Fields of Armor (documentary, 1993)

tick_s: 2
start_time: "16:00"
terrain:
  size_m: [8000, 5000]
  relief: {amplitude_m: 0.6, wavelength_m: 2000}
  ridges:
    low_rise: {line_m: [[2700, 0], [2700, 5000]], width_m: 1600, height_m: 5}
  areas:
    village:
      polygon_m: [[1500, 3500], [1800, 3500], [1800, 3800], [1500, 3800]]
      cover: 0.5
      concealment: 0.5
      going: 0.5
weather:
  visibility_m: 1400
  sunrise: "06:20"
  sunset: "17:50"
objectives:
  73_easting: {at_m: [6500, 2500], radius_m: 700, held_by: iraq}
end:
  time_limit_s: 3600

sides:
  us:
    report_delay_s: 10
    groups:
      tanks:
        unit: m1a1
        count: 9
        training: veteran
        cohesion: high
        at_m: [1100, 2500]
        formation: wedge
        spacing_m: 110
        orders:
          - {do: attack, objective: 73_easting, speed_m_s: 5, halt_to_fire: false}
      scouts:
        unit: m3a2
        count: 12
        training: veteran
        cohesion: high
        at_m: [750, 2500]
        spacing_m: 140
        orders:
          - {do: attack, objective: 73_easting, speed_m_s: 5}
      mortars:
        unit: m106
        count: 2
        training: veteran
        cohesion: high
        at_m: [200, 2500]
        orders:
          - {do: advance, waypoints_m: [[2000, 2500]], speed_m_s: 4}

  iraq:
    report_delay_s: 60
    groups:
      forward_tanks:
        <<: &defender {training: green, readiness: relaxed, facing_deg: 270}
        unit: t72m
        count: 18
        posture: hull_down
        line_m: [[4000, 1500], [3900, 2500], [4100, 3500]]
      carriers:
        <<: *defender
        unit: bmp1
        count: 16
        posture: hull_down
        line_m: [[4400, 1400], [4350, 2500], [4500, 3600]]
      infantry:
        <<: *defender
        unit: rifle_squad
        count: 12
        posture: dug_in
        line_m: [[4200, 1600], [4250, 3400]]
      reserve_tanks:
        <<: *defender
        unit: t72m
        count: 14
        polygon_m: [[6100, 2100], [6800, 2100], [6800, 2900], [6100, 2900]]
      trucks:
        <<: *defender
        unit: truck
        count: 35
        polygon_m: [[4900, 1500], [6000, 1500], [6000, 3500], [4900, 3500]]
