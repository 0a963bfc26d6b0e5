"""Reads and writes CSV files and spreadsheets."""
