"""The pay-table analysis as a workbook, as CSV and as JSON."""
