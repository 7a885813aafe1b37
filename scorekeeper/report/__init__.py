"""What every front end and export shows, as plain data: JSON shapes, sentences and tables."""
