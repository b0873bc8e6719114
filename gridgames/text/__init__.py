"""Users' text, made safe for a terminal or a spreadsheet."""
