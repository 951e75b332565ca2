terrain: {size_m: [2000, 2000]}
end: {time_limit_s: 800}
sides:
  blue: {groups: {guns: {unit: gun, count: 3, at_m: [800, 1000], spacing_m: 10}}}
  red: {groups: {guns: {unit: gun, count: 2, at_m: [1200, 1000], spacing_m: 10}}}
catalogue:
  bundled: false
  signatures: {cube: {length_m: 2.3, width_m: 2.3, height_m: 2.3}}
  sensors: {sight: {kind: visual, cycles_per_mrad: 5}}
  weapons: {gun: {aim_s: 2, shot_interval_s: 5}}
  ammunition:
    shot:
      {kind: explosive, against: [soft_vehicle], max_range_m: 2000, muzzle_m_s: 1000,
       penetration_mm: 100, lethality: 0.2}
  units:
    gun:
      {target_class: soft_vehicle, signature: cube, men: 1, speed_m_s: 0, catastrophic_share: 1,
       sensors: [sight], weapons: {gun: {rounds: {shot: 1000}}}}
