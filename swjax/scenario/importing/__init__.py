"""Converting the scenarios of Stochastic Warfare."""
