"""Measurements from the CSV files that health apps and spreadsheets export."""
