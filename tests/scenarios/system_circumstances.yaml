land: {drill: land, parameters: [tick_s]}
