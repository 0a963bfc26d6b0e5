"""Where an exam folder keeps its pile. These stand apart, so that a folder with no scans loads no database library."""

READINGS_FILE = "readings.csv"
SCANS_FOLDER = "scans"
DATABASE = f"{SCANS_FOLDER}/scans.db"
ORIGINALS_FOLDER = "originals"
"""It lies within the folder of scans."""
PROBLEMS_FOLDER = f"{SCANS_FOLDER}/problems"
SCAN_SUFFIXES = (".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff")
