"""Battles of soldiers in formation: bodies, frames, close combat and volleys."""
