catalogue.ammunition.shot.lethality: 0.170039
