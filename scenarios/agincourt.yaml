about:
  title: Agincourt, 25 October 1415
  notes: |
    The main action, from when the English had replanted their stakes within bowshot. The French
    horse charge the archers, and the first two battles follow on foot through the mud. When they
    reach the English line, the nearer archers fall on their flanks with hand weapons.

    The third French battle, the crossbowmen and the servants, who hardly fought, are left out, as is
    the killing of the prisoners. The width of the field is not verified. Stakes are ground that is
    very slow to cross, and the woods are left as slow ground too. The split of the French into
    bodies, the timing and the grades are model-estimated. Nothing here has been fitted.
  sources:
    - Wikipedia, Battle of Agincourt, for the forces, the ground and the losses
  historical_winner: english
  recorded: {lost_men.english: 112..1600}

men_per_body: 16
start_time: "11:00"
terrain:
  size_m: [1100, 1400]
  areas:
    ploughland: {polygon_m: [[150, 310], [950, 310], [950, 1400], [150, 1400]], going: 0.5}
    azincourt_wood:
      {polygon_m: [[0, 0], [150, 0], [150, 1400], [0, 1400]], going: 0.3, cover: 0.5, concealment: 0.6}
    tramecourt_wood:
      {polygon_m: [[950, 0], [1100, 0], [1100, 1400], [950, 1400]], going: 0.3, cover: 0.5,
       concealment: 0.6}
    left_stakes: {polygon_m: [[150, 306], [400, 306], [400, 314], [150, 314]], going: 0.12}
    right_stakes: {polygon_m: [[700, 306], [950, 306], [950, 314], [700, 314]], going: 0.12}
end: {time_limit_s: 5400}

sides:
  english:
    groups:
      men_at_arms:
        {unit: man_at_arms, count: 1280, ranks: 4, at_m: [550, 300], facing_deg: 0,
         training: veteran, cohesion: high}
      left_inner_archers:
        {unit: longbowman, count: 900, ranks: 12, at_m: [361, 297], facing_deg: 0,
         training: veteran, cohesion: high,
         orders: [{do: advance, waypoints_m: [[375, 345], [490, 325]], start_s: 640, pursue_within_m: 30}]}
      left_middle_archers:
        {unit: longbowman, count: 900, ranks: 12, at_m: [278, 297], facing_deg: 0,
         training: veteran, cohesion: high,
         orders: [{do: advance, waypoints_m: [[320, 400], [490, 370]], start_s: 640, pursue_within_m: 30}]}
      left_outer_archers:
        {unit: longbowman, count: 900, ranks: 12, at_m: [195, 297], facing_deg: 0,
         training: veteran, cohesion: high}
      right_inner_archers:
        {unit: longbowman, count: 900, ranks: 12, at_m: [739, 297], facing_deg: 0,
         training: veteran, cohesion: high,
         orders: [{do: advance, waypoints_m: [[725, 345], [610, 325]], start_s: 640, pursue_within_m: 30}]}
      right_middle_archers:
        {unit: longbowman, count: 900, ranks: 12, at_m: [822, 297], facing_deg: 0,
         training: veteran, cohesion: high,
         orders: [{do: advance, waypoints_m: [[780, 400], [610, 370]], start_s: 640, pursue_within_m: 30}]}
      right_outer_archers:
        {unit: longbowman, count: 900, ranks: 12, at_m: [905, 297], facing_deg: 0,
         training: veteran, cohesion: high}
  french:
    groups:
      right_horse:
        {unit: knight, count: 400, ranks: 4, at_m: [270, 560], training: veteran,
         orders: [{do: charge, waypoints_m: [[270, 240]]}]}
      left_horse:
        {unit: knight, count: 400, ranks: 4, at_m: [830, 560], training: veteran,
         orders: [{do: charge, waypoints_m: [[830, 240]]}]}
      vanguard:
        {unit: man_at_arms, count: 4800, ranks: 16, at_m: [550, 570], training: veteran,
         cohesion: high, orders: [{do: advance, waypoints_m: [[550, 240]], start_s: 60}]}
      main_battle:
        {unit: man_at_arms, count: 4000, ranks: 12, at_m: [550, 680], training: veteran,
         orders: [{do: advance, waypoints_m: [[550, 260]], start_s: 240}]}
