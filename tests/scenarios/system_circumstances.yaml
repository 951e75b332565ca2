# For each kind of number that a system reads, a variant of a drill in which its effect shows.

land:
  drill: land
  parameters:
  - catalogue.sensors.binoculars.bearing_error_mrad
  - catalogue.sensors.binoculars.range_error_share
  - catalogue.sensors.weapon_locator.field_of_view_deg
  - catalogue.units.engineer_squad.engineering
  - catalogue.weapons.mortar_120mm.salvo_shots
  - model.tracking.in_sights_error_m
  - model.tracking.manoeuvre_s
  - sides.west.call_for_fire_s
  - sides.west.groups.mortars.orders.0.shots
  - sides.west.groups.mortars.orders.0.target_m.1
  - terrain.bridges.old.line_m.0.0
  - terrain.buildings.farm.going
  - terrain.buildings.farm.height_m
  - terrain.buildings.farm.polygon_m.0.0
  - terrain.buildings.row.line_m.0.1
  - terrain.ditches.pit.polygon_m.2.0
  - terrain.minefields.belt.width_m
  - terrain.roads.lane.going
  - terrain.roads.lane.line_m.0.0
  - terrain.routes.northabout.0.1
  - terrain.trenches.line.line_m.1.1
  - terrain.trenches.redoubt.polygon_m.0.1
  - terrain.water.pond.polygon_m.0.1
  - terrain.wire.coil.polygon_m.0.0
  - terrain.wire.fence.line_m.0.0
  - utc_offset_h
  - weather.spells.squall.icing
  - weather.spells.squall.visibility_m
  - weather.spells.squall.wind_m_s

rear:
  drill: rear
  parameters:
  - catalogue.ammunition.he_155mm.packed_kg
  - catalogue.units.depot.stores_kg
  - catalogue.units.m109.fuel_kg
  - model.sustainment.reach_m
  - sides.west.groups.depot.stores_share
  - weather.wind_m_s

air:
  drill: air
  parameters:
  - catalogue.ammunition.3m9.floor_m
  - catalogue.ammunition.3m9.reliability
  - catalogue.ammunition.bomb_250kg.warhead_kg
  - catalogue.units.airfield.staying_power_kg
  - catalogue.units.decoy_drone.altitude_m
  - catalogue.units.decoy_drone.endurance_s
  - catalogue.units.f4_bomber.climb_m_s
  - catalogue.units.f4_bomber.turnaround_s
  - catalogue.weapons.kub_launcher.fire_channels
  - model.tracking.sidelobe_db
  - sides.east.groups.fighters.sorties
  - sides.west.groups.bombers.orders.0.altitude_m

sea:
  drill: sea
  parameters:
  - catalogue.units.frigate.decoy_share
  - model.sea.fluctuation_db
  - model.sea.noise_db_per_state
  - weather.spells.gale.sea_state

quiet:
  drill: land
  changes:
    end.time_limit_s: 160
    weather.turns_to_per_h: {}
    sides.east.groups.trenches.fire: hold
    sides.east.groups.garrison.fire: hold
    sides.east.groups.diggers.fire: hold
    sides.east.groups.mortars.fire: hold
    sides.east.groups.reserve.fire: hold
    sides.west.groups.tanks.fire: hold
    sides.west.groups.foot.fire: hold
    sides.west.groups.carriers.fire: hold
    sides.west.groups.pontoniers.fire: hold
    sides.west.groups.dozer.fire: hold
  parameters:
  - terrain.water.river.line_m.0.0
  - terrain.bridges.new.work_man_h
  - terrain.minefields.belt.work_man_h
  - terrain.wire.fence.width_m
  - terrain.ditches.cut.work_man_h
  - terrain.ditches.cut.line_m.0.0
  - sides.west.order_delay_s
  - sides.east.groups.reserve.arrives_s
  - model.works.wire_going
  - terrain.minefields.patch.polygon_m.0.0
  - terrain.minefields.patch.mines_per_m2
  - model.works.track_share
  - terrain.minefields.belt.line_m.0.0

smoke:
  like: quiet
  changes:
    end.time_limit_s: 60
    weather.wind_m_s: 1
    catalogue.ammunition.smoke_bomb.smoke_m2: 30000
    model.smoke.life_s: 60
    sides.west.groups.mortars.orders: [{do: bombard, ammunition: smoke_bomb, target_m: [2700, 1700], radius_m: 60,
        shots: 2}]
    sides.east.groups.watch.remove: [binoculars, image_intensifier, ground_surveillance_radar, listening_post]
    sides.east.groups.watch.count: 8
    sides.east.groups.watch.spacing_m: 5
    model.smoke.thermal_share: 0.03
    model.detection.search_time_s: 2
  parameters:
  - catalogue.ammunition.smoke_bomb.smoke_m2
  - model.smoke.life_s
  - sides.west.groups.mortars.orders.0.radius_m

barrage:
  like: quiet
  changes:
    end.time_limit_s: 80
    weather.wind_m_s: 20
    model.bursts:
      armour_share: 0.2
      light_armour_share: 0.2
    terrain.buildings.row.line_m: [[2480, 1500], [2480, 1750]]
    sides.west.groups.mortars.count: 6
    sides.west.groups.mortars.orders: [{do: bombard, target_m: [2480, 1620], radius_m: 80, shots: 7}]
    terrain.trenches: {}
    model.works.dig_in_s: 80
  parameters:
  - terrain.buildings.row.cover
  - terrain.buildings.row.width_m
  - model.bursts.suppression_reach
  - model.bursts.wind_error_share
  - weather.wind_from_deg

squall:
  like: quiet
  changes:
    end.time_limit_s: 100
    weather.timetable.0.start_s: 0
    weather.spells.squall.turns_to_per_h.opening: 0
    weather.spells.squall.radar_obscurant_per_km: 3
    sides.east.groups.watch.count: 6
    sides.east.groups.watch.spacing_m: 5
    start_time: '12:00'
    model.contacts.refresh_s: 0
    model.detection.search_time_s: 40
    weather.spells.squall.visibility_m: 100000.0
    weather.spells.squall.visual_obscurant_per_km: 1.5
    weather.spells.squall.rain_mm_h: 8
    sides.east.groups.watch.remove: [listening_post]
    weather.spells.squall.thermal_obscurant_per_km: 1.2
  parameters:
  - weather.spells.squall.rain_mm_h
  - weather.spells.squall.visual_obscurant_per_km
  - weather.spells.squall.thermal_obscurant_per_km
  - weather.spells.squall.radar_obscurant_per_km

digging:
  like: quiet
  changes:
    end.time_limit_s: 80
    weather.wind_m_s: 20
    model.bursts:
      armour_share: 0.2
      light_armour_share: 0.2
    sides.west.groups.mortars.count: 6
    sides.west.groups.mortars.orders: [{do: bombard, target_m: [2480, 1620], radius_m: 80, shots: 7}]
    terrain.trenches: {}
    model.works.dig_in_s: 80
    sides.east.groups.trenches.orders: [{do: dig_in}]
    terrain.buildings.row: null
    sides.east.groups.trenches.count: 8
    sides.east.groups.trenches.spacing_m: 10
  parameters:
  - model.works.dig_in_s

trench:
  like: quiet
  changes:
    end.time_limit_s: 80
    weather.wind_m_s: 20
    model.bursts:
      armour_share: 0.2
      light_armour_share: 0.2
    terrain.trenches.line.line_m: [[2510, 1500], [2510, 1650]]
    sides.west.groups.mortars.count: 6
    sides.west.groups.mortars.orders: [{do: bombard, target_m: [2480, 1620], radius_m: 80, shots: 7}]
    model.works.dig_in_s: 80
    terrain.trenches.line:
      line_m: [[2460, 1400], [2460, 1800]]
      width_m: 80
  parameters:
  - terrain.trenches.line.width_m

veil:
  like: quiet
  changes:
    end.time_limit_s: 100
    weather.wind_m_s: 1
    catalogue.ammunition.smoke_bomb.smoke_m2: 30000
    model.smoke.life_s: 30
    sides.west.groups.mortars.orders: [{do: bombard, ammunition: smoke_bomb, target_m: [2700, 1700], radius_m: 60,
        shots: 2}]
    sides.east.groups.watch.remove: [binoculars, image_intensifier, ground_surveillance_radar, listening_post]
    sides.east.groups.watch.count: 8
    sides.east.groups.watch.spacing_m: 5
    model.smoke.thermal_share: 0.3
    model.detection.search_time_s: 2
    weather.spells.squall.turns_to_per_h.opening: 0
    model.contacts.refresh_s: 0
    sides.east.groups.trenches.count: 0
    sides.east.groups.diggers.count: 0
    sides.east.groups.park.count: 0
    sides.east.groups.carrier.count: 0
    sides.east.groups.tank.count: 0
    sides.east.groups.garrison.count: 0
    sides.east.groups.sappers.count: 0
  parameters:
  - model.smoke.height_m
  - model.smoke.thermal_share

changeable:
  drill: land
  changes:
    end.time_limit_s: 96
    weather.turns_to_per_h.squall: 200
    weather.spells.squall.turns_to_per_h.opening: 200
  parameters:
  - weather.turns_to_per_h.squall
  - weather.spells.squall.turns_to_per_h.opening

dawn:
  like: quiet
  changes:
    end.time_limit_s: 60
    start_time: 01:20
    model.detection.darkness_exponent: 1
    model.detection.search_time_s: 3
    terrain.latitude_deg: 60
    date: '1985-06-21'
  parameters:
  - terrain.latitude_deg
  - terrain.longitude_deg

wire:
  like: quiet
  changes:
    sides.west.groups.dozer.at_m: [2040, 1800]
    sides.west.groups.dozer.orders: [{do: breach, obstacle: fence}]
  parameters:
  - terrain.wire.fence.work_man_h

wide_river:
  like: quiet
  changes:
    terrain.water.river.width_m: 70
    sides.west.groups.scouts.orders.0.waypoints_m: [[1900, 1200]]
    terrain.bridges.old.line_m: [[1440, 415], [1600, 410]]
    terrain.bridges.new.line_m: [[1460, 900], [1620, 900]]
  parameters:
  - terrain.water.river.width_m

in_the_farm:
  like: quiet
  changes:
    end.time_limit_s: 60
    start_time: '12:00'
    sides.east.groups.garrison.count: 10
    sides.east.groups.garrison.spacing_m: 10
    sides.east.groups.garrison.orders: []
    terrain.buildings.farm.height_m: 0.1
    terrain.buildings.farm.concealment: 0.8
  parameters:
  - terrain.buildings.farm.concealment

behind_the_copse:
  like: quiet
  changes:
    end.time_limit_s: 40
    start_time: '12:00'
    terrain.areas.copse.height_m: 2.0
    terrain.areas.copse.polygon_m: [[1850, 1000], [1950, 1000], [1950, 1990], [1850, 1990]]
    terrain.areas.copse.closed_to: [infantry]
  parameters:
  - terrain.areas.copse.height_m

losses:
  drill: land
  changes:
    sides.west.groups.carriers.count: 12
    sides.west.groups.carriers.spacing_m: 5
    sides.west.groups.carriers.orders.1.start_on_loss_share: 0.3
    terrain.minefields.patch.mines_per_m2: 0.002
    end.time_limit_s: 120
    sides.west.groups.foot.count: 0
    sides.west.order_delay_s: 0
  parameters:
  - sides.west.groups.carriers.orders.1.start_on_loss_share

headless:
  drill: land
  changes:
    sides.west.groups.staff.at_m: [2470, 1600]
    sides.east.groups.trenches.training: 1
    end.time_limit_s: 100
    model.sustainment.headless_delay_s: 200
  parameters:
  - model.sustainment.headless_delay_s

frail:
  drill: rear
  changes:
    catalogue.units.supply_truck.breakdown_every_m: 400
    sides.west.groups.trucks.count: 16
    sides.west.groups.trucks.spacing_m: 5
    end.time_limit_s: 200
  parameters:
  - catalogue.units.supply_truck.breakdown_every_m
  - catalogue.units.supply_truck.repair_s

first_issues:
  drill: rear
  changes:
    end.time_limit_s: 70
    sides.west.groups.depot.stores_share: 1
    sides.west.groups.trucks.stores_share: 0
    sides.west.groups.trucks.orders: []
    sides.west.groups.trucks.facing_deg: 90
    catalogue.units.depot.issue_kg_s: 10
  parameters:
  - catalogue.units.depot.issue_kg_s
  - model.sustainment.interval_s

unsupplied:
  drill: rear
  changes:
    sides.west.groups.trucks.count: 0
    end.exhausted_share: 0.5
    sides.west.groups.others:
      unit: t55
      count: 6
      at_m: [1000, 300]
      facing_deg: 90
  parameters:
  - end.exhausted_share

jammed:
  drill: air
  changes:
    catalogue.units.ea6b.jamming_w_per_mhz: 2000
    end.time_limit_s: 40
    sides.west.groups.decoys.count: 16
    sides.west.groups.decoys.spacing_m: 200
    model.contacts.refresh_s: 0
    sides.west.groups.escort.count: 0
    sides.west.groups.weasels.count: 0
  parameters:
  - catalogue.units.ea6b.jamming_w_per_mhz

turning:
  drill: air
  changes:
    end.time_limit_s: 40
    sides.west.groups.jammer.facing_deg: 0
  parameters:
  - catalogue.units.ea6b.turn_deg_s

scramble:
  drill: air
  changes:
    end.time_limit_s: 60
    sides.east.groups.fighters.orders.0.pursue_within_m: 20000
  parameters:
  - sides.east.groups.fighters.orders.0.pursue_within_m

short_of_fuel:
  drill: air
  changes:
    end.time_limit_s: 80
    model.sustainment.reserve_s: 60
  parameters:
  - model.sustainment.reserve_s

high:
  drill: air
  changes:
    end.time_limit_s: 80
    catalogue.ammunition.3m9.ceiling_m: 3000
  parameters:
  - catalogue.ammunition.3m9.ceiling_m

blind_missiles:
  drill: air
  changes:
    end.time_limit_s: 120
    catalogue.ammunition.standard_arm.seeker_range_m: 1200
    sides.west.groups.weasels.count: 12
    catalogue.sensors.direction_finder.range_error_share: 0.1
  parameters:
  - catalogue.ammunition.standard_arm.seeker_range_m

gunnery:
  drill: sea
  changes:
    end.time_limit_s: 100
    sides.east.groups.boats.at_m: [7000, 11000]
    sides.east.groups.boats.ammunition_share: 0
    sides.east.groups.boats.orders: []
    sides.east.groups.boats.facing_deg: 180
    model.sea.roll_mrad_per_state: 1.5
    catalogue.units.missile_boat.staying_power_kg: 30
    catalogue.weapons.naval_gun.arcs_deg: [[0, 360]]
  parameters:
  - model.sea.roll_mrad_per_state

end_on:
  drill: sea
  changes:
    end.time_limit_s: 100
    sides.east.groups.boats.at_m: [7000, 11000]
    sides.east.groups.boats.ammunition_share: 0
    sides.east.groups.boats.orders: []
    sides.east.groups.boats.facing_deg: 180
    model.sea.roll_mrad_per_state: 1.5
    catalogue.units.missile_boat.staying_power_kg: 30
    catalogue.weapons.naval_gun.arcs_deg: [[280, 90]]
    catalogue.units.frigate.speed_m_s: 1
  parameters:
  - catalogue.weapons.naval_gun.arcs_deg.0.0

under_way:
  drill: sea
  changes:
    end.time_limit_s: 60
    weather.timetable.0.start_s: 30
  parameters:
  - weather.sea_state
  - weather.timetable.0.start_s
  - model.sea.slowing_per_state

listening:
  drill: sea
  changes:
    end.time_limit_s: 60
    model.contacts.refresh_s: 0
    sides.west.groups.frigates.count: 12
    sides.west.groups.frigates.spacing_m: 100
    catalogue.sensors.bow_array.threshold_db: 0
    catalogue.sensors.bow_array.scan_interval_s: 100
    model.sea.fluctuation_db: 3
    catalogue.signatures.submarine.underwater_noise_db: 136
    sides.west.groups.frigates.remove: [missile_canister, naval_sam_launcher, close_in_gun, torpedo_tube]
    catalogue.weapons.close_in_gun: null
    catalogue.units.frigate.sensors: [bow_array, naval_radar]
    catalogue.sensors.hull_sonar: null
  parameters:
  - catalogue.signatures.submarine.underwater_noise_db
  - model.sea.calm_noise_db
  - model.sea.noise_db_per_m_s
  - model.sea.absorption_db_per_km

pinging:
  drill: sea
  changes:
    end.time_limit_s: 60
    model.contacts.refresh_s: 0
    model.sea.fluctuation_db: 2
    catalogue.sensors.hull_sonar.threshold_db: 16
    sides.west.groups.frigates.count: 8
    sides.west.groups.frigates.spacing_m: 50
    catalogue.sensors.hull_sonar.scan_interval_s: 100
    sides.west.groups.frigates.remove: [missile_canister, naval_sam_launcher, close_in_gun, torpedo_tube]
    catalogue.weapons.close_in_gun: null
  parameters:
  - catalogue.sensors.hull_sonar.source_db
  - catalogue.signatures.submarine.target_strength_db

horizon:
  drill: sea
  changes:
    end.time_limit_s: 40
    sides.east.groups.boats.at_m: [25000, 11000]
    sides.east.groups.submarine.count: 0
  parameters:
  - catalogue.signatures.boat.mast_m

receivers:
  drill: sea
  changes:
    end.time_limit_s: 20
    sides.east.groups.submarine.count: 0
    sides.east.groups.boats.remove: [naval_radar, binoculars]
    catalogue.sensors.warning_receiver.sensitivity_dbm: -16
    catalogue.signatures.boat.mast_m: 20
  parameters:
  - catalogue.sensors.warning_receiver.sensitivity_dbm

salvo:
  drill: sea
  changes:
    end.time_limit_s: 100
    sides.east.groups.submarine.count: 0
    sides.east.groups.boats.count: 8
    sides.east.groups.boats.spacing_m: 100
    catalogue.units.frigate.staying_power_kg: 2000
    catalogue.ammunition.styx.radar_cross_section_m2: 0.01
    sides.west.groups.frigates.count: 3
    sides.west.groups.frigates.spacing_m: 50
    catalogue.ammunition.styx.altitude_m: 200
    catalogue.weapons.naval_sam_launcher:
      fire_channels: 8
      aim_s: 1
    model.bursts.salvo_weight: 0.15
    catalogue.weapons.missile_canister.salvo_shots: 1
  parameters:
  - catalogue.ammunition.styx.radar_cross_section_m2
  - model.bursts.salvo_weight

skimming:
  drill: sea
  changes:
    end.time_limit_s: 40
    sides.east.groups.submarine.count: 0
    sides.east.groups.boats.count: 8
    sides.east.groups.boats.spacing_m: 100
    catalogue.units.frigate.staying_power_kg: 2000
    catalogue.ammunition.styx.radar_cross_section_m2: 100
    sides.west.groups.frigates.count: 3
    sides.west.groups.frigates.spacing_m: 50
    catalogue.ammunition.styx.altitude_m: 1
    catalogue.weapons.naval_sam_launcher:
      fire_channels: 8
      aim_s: 1
    model.bursts.salvo_weight: 12
    catalogue.weapons.missile_canister.salvo_shots: 1
  parameters:
  - catalogue.ammunition.styx.altitude_m

mined:
  drill: sea
  changes:
    end.time_limit_s: 100
    sides.east.groups.submarine.count: 0
    sides.east.groups.boats.ammunition_share: 0
    sides.west.groups.frigates.count: 12
    sides.west.groups.frigates.spacing_m: 50
    terrain.minefields.barrage.mines_per_m2: 0.002
    model.bursts.damage_spread: 0.8
    sides.west.groups.frigates.remove: [missile_canister, naval_sam_launcher, close_in_gun, torpedo_tube]
    catalogue.weapons.close_in_gun: null
  parameters:
  - model.works.mine_warhead_kg
  - model.bursts.damage_spread

shoal:
  drill: sea
  changes:
    end.time_limit_s: 200
    sides.east.groups.submarine.count: 0
    sides.east.groups.boats.ammunition_share: 0
    sides.west.groups.frigates.at_m: [7700, 6500]
    sides.west.groups.frigates.spacing_m: 10
    terrain.sea_level_m: 6
  parameters:
  - terrain.sea_level_m

vehicle_park:
  like: quiet
  changes:
    end.time_limit_s: 48
    weather.wind_m_s: 0
    model.bursts:
      armour_share: 0.5
      light_armour_share: 0.5
      soft_vehicle_share: 0.5
    terrain.buildings.row.line_m: [[2480, 1500], [2480, 1750]]
    sides.west.groups.mortars.count: 6
    sides.west.groups.mortars.orders: [{do: bombard, target_m: [2480, 1620], radius_m: 80, shots: 7}]
    terrain.trenches: {}
    model.works.dig_in_s: 80
    terrain.buildings.row.cover: 0
    sides.east.groups.park.count: 6
    sides.east.groups.park.spacing_m: 10
    sides.east.groups.carrier.count: 6
    sides.east.groups.carrier.spacing_m: 10
    sides.east.groups.tank.count: 6
    terrain.buildings.row.closed_to: [infantry]
    end.destroyed_share: 1
  parameters:
  - model.bursts.soft_vehicle_share
  - model.bursts.light_armour_share
  - model.bursts.armour_share

wide_ditch:
  like: quiet
  changes: {terrain.ditches.cut.width_m: 120, end.time_limit_s: 60}
  parameters: [terrain.ditches.cut.width_m]

gusts:
  like: barrage
  changes: {weather.timetable.0.start_s: 0, weather.spells.squall.turns_to_per_h.opening: 0}
  parameters: [weather.spells.squall.wind_from_deg]
