"""What every layer needs and no layer owns: errors, limits, and careful reading and writing of files."""
