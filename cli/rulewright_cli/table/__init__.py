"""The full-screen table, and the drawing of pieces and boards."""
