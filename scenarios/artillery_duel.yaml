about:
  title: Artillery duel
  notes: |
    An imagined fight. Red's guns open with a planned bombardment of a trench line, and then answer
    their observers' calls. Blue's howitzers blind those observers with smoke, and fire back at
    what a weapon-locating radar finds.

tick_s: 5
terrain:
  size_m: [16000, 8000]
  relief: {amplitude_m: 4, wavelength_m: 3000}
  hills:
    lookout: {at_m: [8200, 4200], radius_m: 700, height_m: 45}
  trenches:
    line: {line_m: [[6600, 3400], [6700, 4000], [6600, 4600]], width_m: 40}
weather: {wind_m_s: 2, wind_from_deg: 200}
end: {time_limit_s: 2400, destroyed_share: 0.12}

sides:
  blue:
    call_for_fire_s: 45
    groups:
      howitzers:
        unit: m109
        count: 6
        at_m: [2000, 4500]
        spacing_m: 150
        orders:
          - {do: bombard, ammunition: smoke_155mm, target_m: [7950, 4200], radius_m: 120, shots: 3,
             start_s: 240}
      radar: {unit: counter_battery_radar, at_m: [3200, 2800], facing_deg: 85}
      trenches:
        {unit: rifle_squad, count: 8, line_m: [[6600, 3400], [6700, 4000], [6600, 4600]],
         facing_deg: 90}
      reserve: {unit: rifle_squad, count: 4, at_m: [6900, 4900], facing_deg: 90}
  red:
    call_for_fire_s: 90
    groups:
      guns:
        unit: d30
        count: 12
        at_m: [14000, 3800]
        spacing_m: 60
        orders:
          - {do: bombard, target_m: [6660, 4000], radius_m: 350, shots: 20}
      observers:
        {unit: observation_post, count: 2, at_m: [8100, 4200], facing_deg: 270,
         remove: [ground_surveillance_radar]}
