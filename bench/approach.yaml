about:
  title: 4,096 vehicles on the march in depth
  notes: Only the leading waves meet. It is imagined, and made for timing.

tick_s: 5
terrain:
  size_m: [60000, 12000]
  relief: {amplitude_m: 12, wavelength_m: 4000}
weather: {visibility_m: 10000}
end: {time_limit_s: 1500}

sides:
  west:
    groups:
      wave_1:
        {unit: m1a1, count: 256, polygon_m: [[23750, 500], [27000, 500], [27000, 11500], [23750, 11500]],
         orders: [{do: advance, waypoints_m: [[28625, 6000]], speed_m_s: 2}]}
      wave_2:
        {unit: m3a2, count: 256, polygon_m: [[20500, 500], [23750, 500], [23750, 11500], [20500, 11500]],
         orders: [{do: advance, waypoints_m: [[25375, 6000]], speed_m_s: 2}]}
      wave_3:
        {unit: m1a1, count: 256, polygon_m: [[17250, 500], [20500, 500], [20500, 11500], [17250, 11500]],
         orders: [{do: advance, waypoints_m: [[22125, 6000]], speed_m_s: 2}]}
      wave_4:
        {unit: m3a2, count: 256, polygon_m: [[14000, 500], [17250, 500], [17250, 11500], [14000, 11500]],
         orders: [{do: advance, waypoints_m: [[18875, 6000]], speed_m_s: 2}]}
      wave_5:
        {unit: m1a1, count: 256, polygon_m: [[10750, 500], [14000, 500], [14000, 11500], [10750, 11500]],
         orders: [{do: advance, waypoints_m: [[15625, 6000]], speed_m_s: 2}]}
      wave_6:
        {unit: m3a2, count: 256, polygon_m: [[7500, 500], [10750, 500], [10750, 11500], [7500, 11500]],
         orders: [{do: advance, waypoints_m: [[12375, 6000]], speed_m_s: 2}]}
      wave_7:
        {unit: m1a1, count: 256, polygon_m: [[4250, 500], [7500, 500], [7500, 11500], [4250, 11500]],
         orders: [{do: advance, waypoints_m: [[9125, 6000]], speed_m_s: 2}]}
      wave_8:
        {unit: m3a2, count: 256, polygon_m: [[1000, 500], [4250, 500], [4250, 11500], [1000, 11500]],
         orders: [{do: advance, waypoints_m: [[5875, 6000]], speed_m_s: 2}]}
  east:
    groups:
      wave_1:
        {unit: t72m, count: 256, polygon_m: [[33000, 500], [36250, 500], [36250, 11500], [33000, 11500]],
         orders: [{do: advance, waypoints_m: [[31375, 6000]], speed_m_s: 2}]}
      wave_2:
        {unit: bmp1, count: 256, polygon_m: [[36250, 500], [39500, 500], [39500, 11500], [36250, 11500]],
         orders: [{do: advance, waypoints_m: [[34625, 6000]], speed_m_s: 2}]}
      wave_3:
        {unit: t72m, count: 256, polygon_m: [[39500, 500], [42750, 500], [42750, 11500], [39500, 11500]],
         orders: [{do: advance, waypoints_m: [[37875, 6000]], speed_m_s: 2}]}
      wave_4:
        {unit: bmp1, count: 256, polygon_m: [[42750, 500], [46000, 500], [46000, 11500], [42750, 11500]],
         orders: [{do: advance, waypoints_m: [[41125, 6000]], speed_m_s: 2}]}
      wave_5:
        {unit: t72m, count: 256, polygon_m: [[46000, 500], [49250, 500], [49250, 11500], [46000, 11500]],
         orders: [{do: advance, waypoints_m: [[44375, 6000]], speed_m_s: 2}]}
      wave_6:
        {unit: bmp1, count: 256, polygon_m: [[49250, 500], [52500, 500], [52500, 11500], [49250, 11500]],
         orders: [{do: advance, waypoints_m: [[47625, 6000]], speed_m_s: 2}]}
      wave_7:
        {unit: t72m, count: 256, polygon_m: [[52500, 500], [55750, 500], [55750, 11500], [52500, 11500]],
         orders: [{do: advance, waypoints_m: [[50875, 6000]], speed_m_s: 2}]}
      wave_8:
        {unit: bmp1, count: 256, polygon_m: [[55750, 500], [59000, 500], [59000, 11500], [55750, 11500]],
         orders: [{do: advance, waypoints_m: [[54125, 6000]], speed_m_s: 2}]}
