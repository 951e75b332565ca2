# Armour is the thickness of steel that would do as well, slope included. It is a model estimate
# throughout, as are cross-country speeds and the share of hits that are catastrophic.

m1a1:
  target_class: armour
  signature: m1_abrams
  men: 4
  speed_m_s: 11
  fuel_range_m: 300000
  fuel_kg: 1550
  front_armour_mm: 600
  side_armour_mm: 150
  rear_armour_mm: 40
  shaped_charge_factor: 1.8
  catastrophic_share: 0.25
  weapons:
    m256_120mm: {rounds: {m829a1: 28, m830: 12}}
    machine_gun: {rounds: {ball_7_62mm: 10000}}
  sensors: [modern_day_sight, thermal_sight]
  source: "Crew and total of 120 mm rounds: Wikipedia (mirror), M1 Abrams. The rest is
    model-estimated."

m3a2:
  target_class: light_armour
  signature: bradley
  men: 5
  speed_m_s: 10
  fuel_range_m: 300000
  fuel_kg: 550
  front_armour_mm: 70
  side_armour_mm: 45
  rear_armour_mm: 25
  weapons:
    m242_25mm: {rounds: {m791: 500, m792: 1000}}
    tow_launcher: {rounds: {tow2: 12}}
    machine_gun: {rounds: {ball_7_62mm: 4000}}
  sensors: [modern_day_sight, thermal_sight]
  source: "Crew with scouts: Wikipedia (mirror), M2/M3 Bradley Fighting Vehicle. Missiles carried:
    sofmag.com, Meet America's Infantry and Cavalry Fighting Vehicle. The rest is
    model-estimated."

m113:
  target_class: light_armour
  signature: m113
  men: 2
  speed_m_s: 9
  fuel_range_m: 330000
  fuel_kg: 300
  front_armour_mm: 20
  side_armour_mm: 14
  rear_armour_mm: 14
  weapons:
    heavy_machine_gun: {rounds: {ap_12_7mm: 2000}}
  sensors: [binoculars]
  source: "Crew and rounds carried: power-projection.com, M113 Armored Personnel Carrier Chassis.
    The rest is model-estimated."

m106:
  like: m113
  men: 6
  source: "Crew: Wikipedia, M106 mortar carrier. The rest is model-estimated. The mortar carrier,
    without its mortar, which is not a direct-fire weapon."

centurion:
  target_class: armour
  signature: centurion
  men: 4
  speed_m_s: 6
  fuel_range_m: 250000
  fuel_kg: 850
  front_armour_mm: 170
  side_armour_mm: 70
  rear_armour_mm: 38
  catastrophic_share: 0.4
  weapons:
    l7_105mm: {rounds: {apds_105mm: 48, hesh_105mm: 24}}
    machine_gun: {rounds: {ball_7_62mm: 4000}}
  sensors: [day_sight]
  source: "Crew: tractors.fandom.com, Centurion tank. The rest is model-estimated. The Israeli
    Sho't Kal, with a 105 mm gun and a diesel engine."

t55:
  target_class: armour
  signature: t55
  men: 4
  speed_m_s: 7
  fuel_range_m: 320000
  fuel_kg: 570
  front_armour_mm: 200
  side_armour_mm: 90
  rear_armour_mm: 50
  catastrophic_share: 0.65
  weapons:
    d10_100mm: {rounds: {bk5m: 6, br412d: 15, he_100mm: 22}}
    machine_gun: {rounds: {ball_7_62mm: 3500}}
  sensors: [day_sight, infrared_searchlight_sight]
  source: "Crew and total of 100 mm rounds: excitapolonia.pl, T-55. The rest is model-estimated."

t62:
  target_class: armour
  signature: t62
  men: 4
  speed_m_s: 7
  fuel_range_m: 320000
  fuel_kg: 570
  front_armour_mm: 215
  side_armour_mm: 90
  rear_armour_mm: 50
  catastrophic_share: 0.65
  weapons:
    u5ts_115mm: {rounds: {3bm6: 20, he_115mm: 20}}
    machine_gun: {rounds: {ball_7_62mm: 2500}}
  sensors: [day_sight, infrared_searchlight_sight]
  source: "Crew and total rounds for each gun: geekweek.interia.pl, article on the T-62 (May 2022,
    in Polish). The rest is model-estimated."

t72m:
  target_class: armour
  signature: t72
  men: 3
  speed_m_s: 9
  fuel_range_m: 320000
  fuel_kg: 830
  front_armour_mm: 360
  side_armour_mm: 90
  rear_armour_mm: 45
  shaped_charge_factor: 1.2
  catastrophic_share: 0.8
  weapons:
    2a46_125mm: {rounds: {3bm9: 22, he_125mm: 22}}
    machine_gun: {rounds: {ball_7_62mm: 2000}}
  sensors: [day_sight, infrared_searchlight_sight]
  source: "Crew: Simple English Wikipedia, T-72. The rest is model-estimated. The export model,
    with steel penetrators."

bmp1:
  target_class: light_armour
  signature: bmp
  men: 3
  speed_m_s: 10
  fuel_range_m: 400000
  fuel_kg: 380
  front_armour_mm: 33
  side_armour_mm: 18
  rear_armour_mm: 16
  catastrophic_share: 0.75
  weapons:
    2a28_73mm: {rounds: {pg15v: 40}}
    malyutka_launcher: {rounds: {malyutka: 4}}
    machine_gun: {rounds: {ball_7_62mm: 2000}}
  sensors: [day_sight]
  source: "Crew, rounds and missiles carried: Wikipedia (mirror), BMP-1. The rest is
    model-estimated. The crew alone; deploy its passengers as a squad."

btr60:
  target_class: light_armour
  signature: btr60
  men: 2
  speed_m_s: 7
  fuel_range_m: 350000
  fuel_kg: 215
  front_armour_mm: 12
  side_armour_mm: 8
  rear_armour_mm: 7
  weapons:
    heavy_machine_gun: {rounds: {ap_14_5mm: 500}}
    machine_gun: {rounds: {ball_7_62mm: 2000}}
  sensors: [binoculars]
  source: "Crew and 14.5 mm rounds: Wikipedia (mirror), BTR-60. The rest is model-estimated. The
    crew alone; deploy its passengers as a squad."

truck:
  target_class: soft_vehicle
  signature: truck
  men: 2
  speed_m_s: 6
  fuel_range_m: 400000
  fuel_kg: 140
  front_armour_mm: 3
  side_armour_mm: 3
  rear_armour_mm: 3
  sensors: [eyes]
  source: Model estimate. The armour stands for the engine and the load.

rifle_squad:
  target_class: infantry
  signature: soldier
  men: 9
  speed_m_s: 1.2
  weapons:
    rifle: {count: 8, rounds: {ball_rifle: 1400}}
    rpg7: {rounds: {pg7v: 5}}
  sensors: [eyes]
  source: Model estimate.

machine_gun_team:
  target_class: infantry
  signature: soldier
  men: 3
  speed_m_s: 1.1
  weapons:
    machine_gun: {rounds: {ball_7_62mm: 1500}}
  sensors: [binoculars]
  source: Model estimate.

malyutka_team:
  target_class: infantry
  signature: soldier
  men: 3
  speed_m_s: 1.0
  weapons:
    malyutka_launcher: {rounds: {malyutka: 4}}
  sensors: [binoculars]
  source: Model estimate.

observation_post:
  target_class: infantry
  signature: soldier
  men: 3
  speed_m_s: 1.1
  sensors: [binoculars, image_intensifier, ground_surveillance_radar, listening_post]
  source: Model estimate.

# Artillery.

m109:
  target_class: light_armour
  signature: bradley
  men: 6
  speed_m_s: 8
  fuel_range_m: 250000
  fuel_kg: 420
  front_armour_mm: 15
  side_armour_mm: 12
  rear_armour_mm: 10
  weapons:
    m185_155mm: {rounds: {he_155mm: 30, smoke_155mm: 6}}
  sensors: [binoculars]
  source: Model estimate.

d30:
  target_class: soft_vehicle
  signature: towed_gun
  men: 7
  speed_m_s: 4
  front_armour_mm: 4
  side_armour_mm: 2
  rear_armour_mm: 2
  weapons:
    d30_122mm: {rounds: {he_122mm: 80}}
  sensors: [binoculars]
  source: Model estimate. With its tractor.

bm21:
  like: truck
  men: 3
  weapons:
    grad_launcher: {rounds: {rocket_122mm: 40}}
  source: Model estimate.

mortar_team:
  target_class: infantry
  signature: soldier
  men: 5
  speed_m_s: 0.8
  weapons:
    mortar_120mm: {rounds: {mortar_bomb_120mm: 48}}
  sensors: [eyes]
  source: Model estimate.

counter_battery_radar:
  like: truck
  men: 4
  sensors: [eyes, weapon_locator]
  source: Model estimate.

# Aircraft. Speeds are those of cruising with a load.

f4_bomber:
  target_class: aircraft
  signature: fighter
  men: 2
  speed_m_s: 240
  altitude_m: 3000
  endurance_s: 4800
  turn_deg_s: 9
  climb_m_s: 60
  turnaround_s: 2700
  decoy_share: 0.3
  weapons:
    bomb_rack: {rounds: {bomb_250kg: 12}}
  sensors: [eyes, warning_receiver]
  source: Model estimate.

f4_fighter:
  like: f4_bomber
  speed_m_s: 270
  altitude_m: 6000
  turn_deg_s: 12
  weapons:
    bomb_rack: null
    radar_missile_rail: {rounds: {sparrow: 4}}
    missile_rail: {rounds: {sidewinder: 4}}
    aircraft_cannon: {rounds: {he_20mm: 640}}
  sensors: [eyes, fighter_radar]
  source: Model estimate.

f4_weasel:
  like: f4_bomber
  altitude_m: 5000
  weapons:
    bomb_rack: null
    missile_rail: {rounds: {standard_arm: 2}}
  sensors: [eyes, direction_finder]
  source: Model estimate.

mig21:
  like: f4_fighter
  men: 1
  endurance_s: 2400
  turn_deg_s: 14
  decoy_share: 0.1
  weapons:
    radar_missile_rail: null
    missile_rail: {rounds: {sidewinder: null, r3s: 4}}
    aircraft_cannon: {rounds: {he_20mm: 200}}
  source: Model estimate.

ea6b:
  like: f4_bomber
  men: 4
  speed_m_s: 210
  altitude_m: 7000
  endurance_s: 9000
  jamming_w_per_mhz: 20
  weapons:
    bomb_rack: null
  source: Model estimate.

decoy_drone:
  target_class: aircraft
  signature: decoy
  men: 1
  speed_m_s: 220
  altitude_m: 3000
  endurance_s: 1800
  turn_deg_s: 6
  climb_m_s: 30
  turnaround_s: 86400
  catastrophic_share: 1
  source: Model estimate. Its one man stands for the airframe.

ah64:
  target_class: helicopter
  signature: helicopter
  men: 2
  speed_m_s: 70
  altitude_m: 40
  endurance_s: 7200
  turn_deg_s: 30
  climb_m_s: 10
  turnaround_s: 1200
  front_armour_mm: 8
  side_armour_mm: 8
  rear_armour_mm: 5
  decoy_share: 0.4
  weapons:
    helicopter_launcher: {rounds: {hellfire: 8}}
  sensors: [modern_day_sight, thermal_sight]
  source: Model estimate.

sea_king:
  target_class: helicopter
  signature: helicopter
  men: 4
  speed_m_s: 55
  altitude_m: 60
  endurance_s: 12000
  turn_deg_s: 20
  climb_m_s: 8
  turnaround_s: 1800
  weapons:
    torpedo_tube: {rounds: {light_torpedo: 2}}
  sensors: [eyes, dipping_sonar]
  source: Model estimate.

airfield:
  target_class: soft_vehicle
  signature: installation
  men: 200
  speed_m_s: 0
  staying_power_kg: 2500
  sensors: [binoculars]
  source: Model estimate.

# Air defence.

sa6:
  target_class: light_armour
  signature: bmp
  men: 7
  speed_m_s: 7
  fuel_range_m: 260000
  fuel_kg: 400
  front_armour_mm: 9
  side_armour_mm: 9
  rear_armour_mm: 6
  weapons:
    kub_launcher: {rounds: {3m9: 6}}
  sensors: [eyes, fire_control_radar]
  source: Model estimate. Two launchers and their radar, as one unit.

zsu23:
  target_class: light_armour
  signature: bmp
  men: 4
  speed_m_s: 8
  fuel_range_m: 300000
  fuel_kg: 430
  front_armour_mm: 15
  side_armour_mm: 9
  rear_armour_mm: 9
  weapons:
    quad_23mm: {rounds: {he_23mm: 2000}}
  sensors: [day_sight, gun_radar]
  source: Model estimate.

strela_team:
  target_class: infantry
  signature: soldier
  men: 2
  speed_m_s: 1.1
  weapons:
    shoulder_launcher: {rounds: {strela: 3}}
  sensors: [binoculars]
  source: Model estimate.

search_radar:
  like: truck
  signature: radar_van
  men: 6
  sensors: [eyes, air_search_radar]
  source: Model estimate.

# Vessels. Staying power is the weight of warheads that puts one out of action.

frigate:
  target_class: ship
  signature: frigate
  men: 200
  speed_m_s: 15
  staying_power_kg: 300
  front_armour_mm: 8
  side_armour_mm: 8
  rear_armour_mm: 8
  decoy_share: 0.3
  weapons:
    naval_gun: {rounds: {he_114mm: 600}}
    missile_canister: {rounds: {exocet: 4}}
    naval_sam_launcher: {rounds: {sea_sparrow: 8}}
    close_in_gun: {rounds: {close_in_burst: 7}}
    torpedo_tube: {rounds: {light_torpedo: 6}}
  sensors: [binoculars, naval_radar, direction_finder, hull_sonar]
  source: Model estimate.

missile_boat:
  target_class: ship
  signature: boat
  men: 28
  speed_m_s: 19
  staying_power_kg: 80
  front_armour_mm: 4
  side_armour_mm: 4
  rear_armour_mm: 4
  weapons:
    missile_canister: {rounds: {styx: 4}}
  sensors: [binoculars, naval_radar, warning_receiver]
  source: Model estimate.

submarine:
  target_class: submarine
  signature: submarine
  men: 60
  speed_m_s: 8
  staying_power_kg: 60
  front_armour_mm: 25
  side_armour_mm: 25
  rear_armour_mm: 25
  decoy_share: 0.25
  weapons:
    torpedo_tube: {rounds: {heavy_torpedo: 14}}
  sensors: [periscope, bow_array]
  source: Model estimate. A diesel-electric boat, submerged.

merchant_ship:
  target_class: ship
  signature: merchant_ship
  men: 40
  speed_m_s: 8
  staying_power_kg: 450
  front_armour_mm: 12
  side_armour_mm: 12
  rear_armour_mm: 12
  sensors: [binoculars]
  source: Model estimate.

carrier:
  target_class: ship
  signature: carrier
  men: 2500
  speed_m_s: 15
  staying_power_kg: 1800
  front_armour_mm: 40
  side_armour_mm: 40
  rear_armour_mm: 40
  decoy_share: 0.2
  weapons:
    close_in_gun: {rounds: {close_in_burst: 20}}
  sensors: [binoculars, naval_radar]
  source: Model estimate.

# Engineers, supply and command.

engineer_squad:
  like: rifle_squad
  engineering: 1
  weapons:
    rpg7: null
  source: Model estimate.

engineer_vehicle:
  like: m113
  men: 6
  engineering: 4
  source: Model estimate. It stands for a dozer, a flail or a section of pontoons.

supply_truck:
  like: truck
  stores_kg: 5000
  issue_kg_s: 10
  breakdown_every_m: 400000
  repair_s: 1800
  source: Model estimate.

depot:
  target_class: soft_vehicle
  signature: installation
  men: 40
  speed_m_s: 0
  staying_power_kg: 600
  stores_kg: 500000
  issue_kg_s: 50
  sensors: [eyes]
  source: Model estimate.

command_post:
  like: m113
  men: 8
  source: Model estimate.

# Soldiers, who fight in ranks. Each entry is one man, one rider or one gun.
swordsman:
  target_class: infantry
  signature: man_on_foot
  men: 1
  speed_m_s: 1.2
  sensors: [eyes]
  soldier:
    armour: 0.3
    shield: 0.5
    bracing: 2
    ranks: 6
    melee: {sword: &sword {reach_m: 0.9, arc_deg: 100, interval_s: 3, damage: 1}}
  source: Model estimate.
spearman:
  like: swordsman
  soldier:
    bracing: 5
    ranks: 8
    melee: {spear: {reach_m: 1.7, min_range_m: 0.3, arc_deg: 50, interval_s: 3.5, damage: 1}}
  source: Model estimate.
pikeman:
  like: swordsman
  soldier:
    shield: 0
    bracing: 12
    ranks: 8
    melee: {pike: {reach_m: 4, min_range_m: 1, arc_deg: 20, interval_s: 5, damage: 1}}
  source: Model estimate.
man_at_arms:
  like: swordsman
  speed_m_s: 1
  soldier:
    mass_kg: 105
    run_m_s: 2.4
    armour: 0.9
    shield: 0
    bracing: 4
    burden: 2
    ranks: 4
    melee: {poleaxe: {reach_m: 1.5, arc_deg: 70, interval_s: 3, damage: 2}, sword: null}
  source: Model estimate.
longbowman:
  like: swordsman
  weapons: {longbow: {rounds: {arrow: 48}}}
  soldier: {mass_kg: 75, armour: 0.2, shield: 0, bracing: 1, burden: 0.7, spacing_m: 1.1}
  source: Model estimate.
crossbowman:
  like: longbowman
  weapons: {longbow: null, crossbow: {rounds: {bolt: 30}}}
  soldier: {armour: 0.4, ranks: 3, shooting_ranks: 2}
  source: Model estimate.
javelin_man:
  like: longbowman
  weapons: {longbow: null, throwing_arm: {rounds: {javelin: 5}}}
  soldier: {run_m_s: 3.8, armour: 0, shield: 0.3, ranks: 2}
  source: Model estimate.
musketeer:
  like: swordsman
  weapons: {musket: {rounds: {musket_ball: 60}}}
  soldier:
    armour: 0
    shield: 0
    bracing: 8
    spacing_m: 0.7
    ranks: 3
    shooting_ranks: 2
    melee: {bayonet: {reach_m: 1.3, arc_deg: 50, interval_s: 4, damage: 1}, sword: null}
  source: Model estimate.
horseman:
  target_class: infantry
  signature: horse_and_rider
  men: 1
  speed_m_s: 2
  sensors: [eyes]
  soldier:
    mass_kg: 550
    radius_m: 0.6
    run_m_s: 8
    health: 1.5
    armour: 0.2
    spacing_m: 1.7
    ranks: 2
    melee: {sword: *sword}
  source: Model estimate.
knight:
  like: horseman
  soldier:
    mass_kg: 650
    run_m_s: 7
    armour: 0.6
    burden: 1.5
    melee: {lance: {reach_m: 2.2, min_range_m: 0.8, arc_deg: 30, interval_s: 8, damage: 1.5}}
  source: Model estimate.
field_gun:
  target_class: infantry
  signature: gun_and_crew
  men: 8
  speed_m_s: 0.6
  sensors: [eyes]
  weapons: {smoothbore_gun: {rounds: {round_shot: 80}}}
  soldier:
    {mass_kg: 200, radius_m: 1.5, run_m_s: 1, spacing_m: 12, ranks: 1, shooting_ranks: 1,
     melee: {sword: *sword}}
  source: Model estimate.
