about:
  title: Supply, in ten minutes
tick_s: 10
terrain: {size_m: [4000, 2000]}
end: {time_limit_s: 600, exhausted_share: 0.55}
catalogue:
  units:
    supply_truck: {stores_kg: 900, issue_kg_s: 15, breakdown_every_m: 3000, repair_s: 90}
sides:
  west:
    groups:
      depot: {unit: depot, stores_share: 0.01, at_m: [300, 1000], facing_deg: 90}
      trucks:
        unit: supply_truck
        count: 3
        stores_share: 0.5
        fuel_share: 0.5
        at_m: [700, 1000]
        orders: [{do: supply, waypoints_m: [[1500, 1000]]}]
      guns:
        unit: m109
        count: 4
        ammunition_share: 0.3
        fuel_share: 0.8
        remove: [smoke_155mm]
        at_m: [1900, 1000]
        spacing_m: 200
        orders: [{do: bombard, target_m: [3800, 200], shots: 100}]
  east:
    groups:
      post: {unit: rifle_squad, at_m: [3900, 1900], facing_deg: 270}
