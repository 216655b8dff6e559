"""Vaults with planted faults among look-alikes, and how well the curators tell them apart."""
