"""Reading the maps that people bring: pictures, Universal VTT files and plans typed as text."""
