"""Measures the devices of a machine, and turns any set of results into one report."""
