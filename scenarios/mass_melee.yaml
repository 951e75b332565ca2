about:
  title: Thirty thousand men
  notes: |
    An imagined battle for timing: two armies of foot, eight deep on a front of 1.7 km, each with archers
    behind and horse on its left wing.

terrain: {size_m: [1000, 2000]}
end: {time_limit_s: 1200}
sides:
  west:
    groups:
      foot_1:
        {unit: swordsman, count: 960, ranks: 8, at_m: [470, 215],
         orders: [{do: advance, waypoints_m: [[700, 215]]}]}
      foot_2:
        {unit: spearman, count: 960, ranks: 8, at_m: [470, 327],
         orders: [{do: advance, waypoints_m: [[700, 327]]}]}
      foot_3:
        {unit: pikeman, count: 960, ranks: 8, at_m: [470, 439],
         orders: [{do: advance, waypoints_m: [[700, 439]]}]}
      foot_4:
        {unit: swordsman, count: 960, ranks: 8, at_m: [470, 551],
         orders: [{do: advance, waypoints_m: [[700, 551]]}]}
      foot_5:
        {unit: spearman, count: 960, ranks: 8, at_m: [470, 663],
         orders: [{do: advance, waypoints_m: [[700, 663]]}]}
      foot_6:
        {unit: pikeman, count: 960, ranks: 8, at_m: [470, 775],
         orders: [{do: advance, waypoints_m: [[700, 775]]}]}
      foot_7:
        {unit: swordsman, count: 960, ranks: 8, at_m: [470, 887],
         orders: [{do: advance, waypoints_m: [[700, 887]]}]}
      foot_8:
        {unit: spearman, count: 960, ranks: 8, at_m: [470, 999],
         orders: [{do: advance, waypoints_m: [[700, 999]]}]}
      foot_9:
        {unit: pikeman, count: 960, ranks: 8, at_m: [470, 1111],
         orders: [{do: advance, waypoints_m: [[700, 1111]]}]}
      foot_10:
        {unit: swordsman, count: 960, ranks: 8, at_m: [470, 1223],
         orders: [{do: advance, waypoints_m: [[700, 1223]]}]}
      foot_11:
        {unit: spearman, count: 960, ranks: 8, at_m: [470, 1335],
         orders: [{do: advance, waypoints_m: [[700, 1335]]}]}
      foot_12:
        {unit: pikeman, count: 960, ranks: 8, at_m: [470, 1447],
         orders: [{do: advance, waypoints_m: [[700, 1447]]}]}
      foot_13:
        {unit: swordsman, count: 960, ranks: 8, at_m: [470, 1559],
         orders: [{do: advance, waypoints_m: [[700, 1559]]}]}
      foot_14:
        {unit: spearman, count: 960, ranks: 8, at_m: [470, 1671],
         orders: [{do: advance, waypoints_m: [[700, 1671]]}]}
      foot_15:
        {unit: pikeman, count: 960, ranks: 8, at_m: [470, 1783],
         orders: [{do: advance, waypoints_m: [[700, 1783]]}]}
      archers: {unit: longbowman, count: 400, ranks: 2, at_m: [430, 1000], facing_deg: 90}
      horse:
        {unit: horseman, count: 200, ranks: 4, at_m: [470, 1930],
         orders: [{do: charge, waypoints_m: [[560, 1930], [520, 1730]], start_s: 30}]}
  east:
    groups:
      foot_1:
        {unit: spearman, count: 960, ranks: 8, at_m: [530, 215],
         orders: [{do: advance, waypoints_m: [[300, 215]]}]}
      foot_2:
        {unit: pikeman, count: 960, ranks: 8, at_m: [530, 327],
         orders: [{do: advance, waypoints_m: [[300, 327]]}]}
      foot_3:
        {unit: swordsman, count: 960, ranks: 8, at_m: [530, 439],
         orders: [{do: advance, waypoints_m: [[300, 439]]}]}
      foot_4:
        {unit: spearman, count: 960, ranks: 8, at_m: [530, 551],
         orders: [{do: advance, waypoints_m: [[300, 551]]}]}
      foot_5:
        {unit: pikeman, count: 960, ranks: 8, at_m: [530, 663],
         orders: [{do: advance, waypoints_m: [[300, 663]]}]}
      foot_6:
        {unit: swordsman, count: 960, ranks: 8, at_m: [530, 775],
         orders: [{do: advance, waypoints_m: [[300, 775]]}]}
      foot_7:
        {unit: spearman, count: 960, ranks: 8, at_m: [530, 887],
         orders: [{do: advance, waypoints_m: [[300, 887]]}]}
      foot_8:
        {unit: pikeman, count: 960, ranks: 8, at_m: [530, 999],
         orders: [{do: advance, waypoints_m: [[300, 999]]}]}
      foot_9:
        {unit: swordsman, count: 960, ranks: 8, at_m: [530, 1111],
         orders: [{do: advance, waypoints_m: [[300, 1111]]}]}
      foot_10:
        {unit: spearman, count: 960, ranks: 8, at_m: [530, 1223],
         orders: [{do: advance, waypoints_m: [[300, 1223]]}]}
      foot_11:
        {unit: pikeman, count: 960, ranks: 8, at_m: [530, 1335],
         orders: [{do: advance, waypoints_m: [[300, 1335]]}]}
      foot_12:
        {unit: swordsman, count: 960, ranks: 8, at_m: [530, 1447],
         orders: [{do: advance, waypoints_m: [[300, 1447]]}]}
      foot_13:
        {unit: spearman, count: 960, ranks: 8, at_m: [530, 1559],
         orders: [{do: advance, waypoints_m: [[300, 1559]]}]}
      foot_14:
        {unit: pikeman, count: 960, ranks: 8, at_m: [530, 1671],
         orders: [{do: advance, waypoints_m: [[300, 1671]]}]}
      foot_15:
        {unit: swordsman, count: 960, ranks: 8, at_m: [530, 1783],
         orders: [{do: advance, waypoints_m: [[300, 1783]]}]}
      archers: {unit: longbowman, count: 400, ranks: 2, at_m: [570, 1000], facing_deg: 270}
      horse:
        {unit: horseman, count: 200, ranks: 4, at_m: [530, 70],
         orders: [{do: charge, waypoints_m: [[440, 70], [480, 270]], start_s: 30}]}
