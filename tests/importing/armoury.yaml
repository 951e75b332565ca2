# Invented entries in Stochastic Warfare's formats, by era. The tests spread them over its folders.
# A unit is [domain, speed, heads, weapons, sensors, other keys].
# A weapon is [display name, category, calibre, range, magazine, ammunition, other keys].
# A round is [type, penetration, other keys], and a sensor [display name, type, range].
modern:
  units:
    m1a1: [ground, 18, 4, [M256 120mm Smoothbore, M240 7.62mm Coaxial, M2HB .50 Cal],
           [Gunner Thermal Viewer], {armor_front: 600, ground_type: ARMOR, training_level: 0.9}]
    t62: [ground, 14, 4, [U-5TS 115mm Gun, PKT 7.62mm MG], [TSh Gunner Sight], {armor_front: 200}]
    t72: [ground, 16, 3, [2A46 125mm Smoothbore, Hotchkiss 8mm MG], [], {armor_front: 400}]
    ifv: [ground, 17, 9, [25mm Chain Gun, TOW Launcher (x2)], [], {armor_front: 30}]
    squad: [ground, 1.3, 9, [AK-47, RPG-7, Frag Grenade, Bayonet], [Naked Eye], {}]
    guns: [ground, 0, 8, [M198 155mm Howitzer], [], {ground_type: ARTILLERY_TOWED}]
    patriot: [ground, 10, 12, [Patriot Launcher], [MPQ Radar], {ad_type: SAM_LONG}]
    post: [ground, 20, 15, [], [], {support_type: HQ}]
    laser_truck: [ground, 20, 3, [50kW Laser], [], {ad_type: DEW}]
    jet: [aerial, 600, 1, [M61 20mm Vulcan, AIM-120 AMRAAM, Mk 82 Bomb, ALQ Jamming Pod, AGM-88 HARM],
          [APG Radar, Radar Warning Receiver], {aerial_type: FIGHTER}]
    gunship: [aerial, 80, 2, [Hellfire Missile, 30mm Chain Gun], [FLIR], {aerial_type: ATTACK_HELO}]
    destroyer: [naval, 15, 280, [Mk 45 5-inch Gun, Harpoon Launcher, Sea Dart, Phalanx CIWS,
                                 Torpedo Tubes, Flight Deck], [Search Radar, Hull Sonar],
                {naval_type: DESTROYER, displacement: 4800}]
    boat: [naval, 10, 60, [533mm Torpedo Tubes], [Towed Array], {naval_type: SSK}]
  weapons:
    m256: [M256 120mm Gun, CANNON, 120, 4000, 42, [sabot, heat, smoke],
           {rate_of_fire_rpm: 6, muzzle_velocity_mps: 1700, base_accuracy_mrad: 0.2}]
    u5ts: [U-5TS 115mm, CANNON, 115, 2500, 40, [old_sabot], {}]
    m242: [M242 Bushmaster 25mm, CANNON, 25, 2500, 300, [ap25, he], {rate_of_fire_rpm: 200}]
    m240: [M240 7.62mm Machine Gun, MACHINE_GUN, 7.62, 1800, 200, [ball], {}]
    m2hb: [M2HB .50 Cal, MACHINE_GUN, 12.7, 1800, 100, [ball], {}]
    m4: [M4 Carbine, RIFLE, 5.56, 500, 30, [ball], {}]
    rpg7: [RPG-7, ROCKET_LAUNCHER, 40, 500, 0, [heat], {}]
    frag: [Fragmentation Grenade, GRENADE, 60, 35, 2, [he], {}]
    tow: [TOW-2, MISSILE_LAUNCHER, 152, 3750, 7, [tow_round], {min_range_m: 65}]
    hellfire: [AGM-114 Hellfire, MISSILE_LAUNCHER, 178, 8000, 16, [tow_round], {}]
    m198: [M198 155mm, HOWITZER, 155, 22000, 1, [he], {rate_of_fire_rpm: 2}]
    sea_dart: [Sea Dart, MISSILE_LAUNCHER, 420, 70000, 22, [missile], {}]
    aim120: [AIM-120 AMRAAM, MISSILE_LAUNCHER, 178, 90000, 4, [missile], {}]
    harm: [AGM-88 HARM, MISSILE_LAUNCHER, 254, 100000, 2, [no_such_round], {}]
    harpoon: [RGM-84 Harpoon, MISSILE_LAUNCHER, 343, 120000, 8, [harpoon_round], {}]
    m61: [M61 Vulcan, AIRCRAFT_GUN, 20, 1500, 500, [he], {}]
    mk82: [Mk 82 Bomb, ROCKET_LAUNCHER, 273, 0, 6, [he], {}]
    mk45: [Mk 45 5-inch, NAVAL_GUN, 127, 24000, 600, [he], {rate_of_fire_rpm: 20}]
    phalanx: [Phalanx, CIWS, 20, 1500, 1550, [ap25], {}]
    mk48: [Mk 48 Torpedo Tube, TORPEDO_TUBE, 533, 38000, 20, [torpedo], {}]
    laser: [50kW Laser, DIRECTED_ENERGY, 0, 5000, 100, [], {}]
  ammunition:
    sabot: [AP, 750, {}]
    old_sabot: [AP, 280, {}]
    ap25: [AP, 60, {}]
    heat: [HEAT, 480, {}]
    he: [HE, 0, {}]
    smoke: [SMOKE, 0, {}]
    ball: [BALL, 4, {}]
    tow_round: [HEAT, 900, {max_speed_mps: 280}]
    missile: [MISSILE, 0, {max_speed_mps: 1200}]
    harpoon_round: [MISSILE, 0, {max_speed_mps: 240, explosive_fill_kg: 220}]
    torpedo: [TORPEDO, 0, {max_speed_mps: 28}]
  sensors:
    eye: [Naked Eye, VISUAL, 5000]
    thermal: [Thermal Viewer, THERMAL, 6000]
    radar: [Search Radar, RADAR, 200000]
    esm: [Warning Receiver, ESM, 0]
    sonar: [Hull Sonar, ACTIVE_SONAR, 10000]
    array: [Towed Array, PASSIVE_SONAR, 50000]
ancient_medieval:
  units:
    cohort: [ground, 1.3, 480, [Gladius, Pilum, Scutum], [], {}]
    phalanx: [ground, 1, 256, [Sarissa], [], {}]
    archers: [ground, 1.4, 100, [Longbow, Dagger], [], {}]
    riders: [ground, 8, 60, [Lance, Sword], [], {ground_type: CAVALRY}]
    trireme: [naval, 4, 200, [Bronze Ram, Longbow], [], {naval_type: GALLEY, displacement: 45}]
  weapons:
    gladius: [Gladius, MELEE, 0, 1, 0, [], {}]
    sarissa: [Sarissa, MELEE, 0, 5, 0, [], {}]
    lance: [Lance, MELEE, 0, 3, 0, [], {}]
    ram: [Naval Ram, MELEE, 0, 5, 0, [], {}]
    pilum: [Pilum, RIFLE, 0, 30, 2, [ball], {}]
    longbow: [English Longbow, RIFLE, 0, 250, 24, [ball], {rate_of_fire_rpm: 6}]
napoleonic:
  units:
    line: [ground, 1.2, 120, [Flintlock Musket, Bayonet], [], {}]
    battery: [ground, 1, 10, [12-pounder Cannon], [], {ground_type: ARTILLERY_TOWED}]
    ship_74: [naval, 4, 600, [32-pounder Cannon (x28)], [Telescope], {naval_type: SHIP_OF_LINE}]
  weapons:
    musket: [Flintlock Musket, RIFLE, 19, 200, 1, [ball], {rate_of_fire_rpm: 3}]
    bayonet: [Socket Bayonet, MELEE, 0, 2, 0, [], {}]
    12pdr: [12-pounder Cannon, CANNON, 121, 1200, 1, [ball], {rate_of_fire_rpm: 1}]
    32pdr: [32-pounder Cannon, NAVAL_GUN, 163, 1500, 1, [ball], {rate_of_fire_rpm: 0.5}]
