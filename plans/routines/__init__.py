"""Standing wishes about weekdays, wishes for one day in a plan's notes, and copies of earlier weeks."""
